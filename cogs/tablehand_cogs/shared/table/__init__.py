"""Setting up a table, its channels, settings and sessions."""
