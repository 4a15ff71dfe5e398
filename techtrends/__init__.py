"""Search and trends for Hacker News, Reddit and tech blogs."""
