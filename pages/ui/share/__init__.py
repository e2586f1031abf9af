"""The tabs of the Share page."""
