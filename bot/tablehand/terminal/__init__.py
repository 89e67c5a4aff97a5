"""The same commands in a terminal, with no Discord."""
