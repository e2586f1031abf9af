"""What the screens share: the shell, widgets, charts and the map."""
