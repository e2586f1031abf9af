"""The parts of the Roster page."""
