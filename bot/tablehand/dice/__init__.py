"""Rolls parsed expressions, and supplies the faces for every other roll."""
