"""Scenarios between groups: codes, merging, the players' copy and the schema."""
