"""/help and /rule."""
