"""What a GM keeps and shares: scenario files, storage, wording and the command line."""

from rules import moved

moved.install()
