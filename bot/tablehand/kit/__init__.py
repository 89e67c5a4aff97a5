"""What the games' commands have in common: options, wording and the steps of a contest."""
