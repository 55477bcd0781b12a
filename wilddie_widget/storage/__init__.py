"""A campaign in SQLite, in memory or in a file. All the SQL is here, and none of the game."""
