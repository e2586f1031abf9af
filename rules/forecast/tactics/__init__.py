"""How simulated fighters spend their turns. Compiled with `rules.core`, and held to the same plain Python."""
