"""What a GM writes down, as frozen models, and what can be wrong with it."""
