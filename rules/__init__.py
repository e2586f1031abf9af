"""The game: its sheets, rules, odds and forecasts. No files, no screens, no wording."""

from rules import moved

moved.install()
