"""Commands for Tri-Stat dX."""
