"""SQLite through aiosqlite: the only code that holds SQL."""
