"""Exact chances, as fractions. They come from playing the core's own rules down every branch of the dice."""
