"""A table's own rules: the file's format, its checks on loading, and working out what it says."""
