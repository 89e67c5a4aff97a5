"""The Special Attack builder."""
