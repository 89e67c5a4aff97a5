"""Commands for RuneQuest 3."""
