"""/downtime."""
