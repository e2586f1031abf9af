"""The table: its ground, and what a drawing of it shows."""
