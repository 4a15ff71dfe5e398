"""Data in, data out: nothing here knows of SQL, the web or the network."""
