"""Tri-Stat dX with its house rules."""
