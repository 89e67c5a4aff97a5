"""Experience, study and the calendar."""
