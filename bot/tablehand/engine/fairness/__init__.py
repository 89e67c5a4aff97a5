"""Shares one process among many tables, so that none can stall another or swell the process."""
