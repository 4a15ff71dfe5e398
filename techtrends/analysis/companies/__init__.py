"""The company base and the linker that finds its companies in text."""
