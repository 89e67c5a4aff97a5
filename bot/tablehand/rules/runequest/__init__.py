"""RuneQuest 3 with its house rules."""
