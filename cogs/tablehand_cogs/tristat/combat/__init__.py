"""Attacks, damage and healing."""
