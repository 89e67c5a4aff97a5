"""A table's own rules in play: /check, /draw and /rulebook, and the games that are only a rulebook."""
