"""Rolls with no fight running: non-combat checks, detection, concealment and initiative."""

from pages.ui import session
from pages.ui.odds import occasion, rolling
from pages.ui.odds.pickers import require

scenario = session.scenario()
require(bool(scenario.party or scenario.enemies), "checks.empty")
rolling.draw(occasion.ask(scenario))
