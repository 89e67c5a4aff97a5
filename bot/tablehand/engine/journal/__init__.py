"""The record of what was done: entries, rolls, answers, DR, undo and erasure."""
