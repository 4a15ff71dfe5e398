"""Reading a comment: its words, and the topics, companies and sites that it names."""
