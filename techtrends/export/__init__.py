"""Writing what is stored, or a part of it, as JSON Lines or as a folder of Parquet tables."""
