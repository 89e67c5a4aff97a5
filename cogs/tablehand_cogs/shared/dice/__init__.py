"""Rolling, odds, luck and macros."""
