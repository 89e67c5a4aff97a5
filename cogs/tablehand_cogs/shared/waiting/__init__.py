"""What a table waits for: defences, called rolls and deadlines."""
