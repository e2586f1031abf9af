"""Finds enemies, weapons and dolls in spreadsheets as people lay them out."""
