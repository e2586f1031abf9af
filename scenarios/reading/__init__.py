"""Bytes, as people save them, become models or problems."""
