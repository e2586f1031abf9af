"""Scenarios and sheets on their way in from other people's tools, and out to them."""
