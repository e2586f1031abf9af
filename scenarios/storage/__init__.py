"""What a GM keeps, in one SQLite file."""
