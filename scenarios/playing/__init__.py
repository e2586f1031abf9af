"""Starts and plays stored fights, with no screen.

fights = Fights(Database(folder))
id = fights.library.add(scenario)
fight = fights.start(id, fights.due(id))
fight = fights.play(fight.mark, Proceed(to_turns=True))
fight = fights.undo(fight.mark)
"""

from rules.campaign.starting import Slot
from scenarios.playing.fights import Fights

__all__ = ["Fights", "Slot"]
