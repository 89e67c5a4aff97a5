"""Characters: their sheets, who plays them, their counters and the library."""
