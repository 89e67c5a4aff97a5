"""What has happened, and changing it: history, DR, undo, reveal and the inbox."""
