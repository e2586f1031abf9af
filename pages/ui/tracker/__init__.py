"""The parts of the Tracker page."""
