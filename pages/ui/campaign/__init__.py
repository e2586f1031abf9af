"""The parts of the Campaign page."""
