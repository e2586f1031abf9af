"""The parts of the Forecast screen."""
