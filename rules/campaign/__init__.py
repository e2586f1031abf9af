"""A plan and one group's record of it: what is next, and the party at any point."""
