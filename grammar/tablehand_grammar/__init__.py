"""Grammars for what people type: rolls and stat blocks."""
