"""Settings: techtrends.toml in the data folder, overridden by TECHTRENDS_SECTION__KEY."""
