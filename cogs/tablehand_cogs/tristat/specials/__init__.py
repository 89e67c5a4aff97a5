"""/special: building special attacks, and readying them."""
