"""Runs commands: options, state, replies, contests, DR and undo. It knows no system and no front end."""
