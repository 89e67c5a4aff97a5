"""The supers dice-pool game."""
