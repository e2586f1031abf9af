"""Every rule of the game, once. The referee, the exact odds and the simulator all run these functions.

Numba compiles this package as it stands, so it keeps to plain scalar Python: records from `state`, numbers,
named tuples and `for` loops; no `None`, no new lists, no exceptions. § numbers are the rulebook's sections,
and "ours" marks a reading that we chose or a gap that we filled.
"""
