"""Import and export of characters and of whole tables."""
