"""Sheets and pure rule functions, one folder for each system."""
