"""The words and phrases of titles: rising and popular terms, completions, corrections."""
