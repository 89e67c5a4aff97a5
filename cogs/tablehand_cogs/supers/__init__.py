"""Commands for the supers dice-pool game."""
