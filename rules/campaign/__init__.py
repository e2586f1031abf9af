"""From one fight to the next: which is due, and what is left of the party."""
