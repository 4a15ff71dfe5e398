"""The SQLite databases: schema, migrations and every SQL statement."""
