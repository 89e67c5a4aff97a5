"""/magic."""
