"""The parts of the Odds and Checks pages."""
