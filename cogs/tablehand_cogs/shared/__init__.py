"""Commands that every table has."""
