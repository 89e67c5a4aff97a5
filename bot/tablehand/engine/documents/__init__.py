"""Stored state: what a request can reach, what it read and changed, and what it changed in secret."""
