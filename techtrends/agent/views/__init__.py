"""Each view asks the library a tool's question, and gives the short form of the reply."""
