"""The parts of the players' screen. Only `feed` touches a fight; the rest is given a `PlayerView`."""
