"""The database: engines, schema, migration, backups, and the queries that all games share."""
