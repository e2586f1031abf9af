"""The desk after the fight: treatment, how it compares with the forecast, and the way on."""

from typing import Any

from pages.ui import forecasts, session
from pages.ui.tracker.story import slot_of
from pages.ui.words import plain, whole_percent
from rules.campaign.sequel import following
from rules.core.codes import Outcome, Refusal, Side
from rules.core.dice import Check
from rules.core.ending import afterwards_refusal, rounds_fought, steadiest_hand
from rules.core.injuries import is_dead, treatment_check
from rules.core.state import Battle, Fighter, is_doll
from rules.forecast.grades import grade_of
from rules.forecast.summary import FightForecast
from rules.referee.state import State
from scenarios.storage.journal import Saved


def summary_view(saved: Saved, forecast: FightForecast | None) -> dict[str, Any]:
    state, opened = saved.state, session.stored()
    party = [one for one in state.battle.fighters if is_doll(one)]
    wounds = sum(doll.wounds_taken for doll in party)
    return {
        "party": [(doll, _treatments(state.battle, party, doll)) for doll in party],
        "onward": following(slot_of(saved.origin, opened), len(opened.scenario.cycles)),
        "comparison": _comparison(state, party, wounds, forecast),
        "verdict": _verdict(forecast, wounds) if forecast else "",
    }


def _treatments(
    battle: Battle, party: list[Fighter], patient: Fighter
) -> list[tuple[Fighter, Fighter, Check]]:
    """Whose slots could be spent, who would roll, and the roll."""
    carriers = [one for one in party if afterwards_refusal(battle, one, patient) == Refusal.ALLOWED]
    medic = battle.fighters[steadiest_hand(battle, Side.PARTY)]
    return [(carrier, medic, treatment_check(medic, patient)) for carrier in carriers]


def _comparison(
    state: State, party: list[Fighter], wounds: int, forecast: FightForecast | None
) -> list[tuple[str, object, str]]:
    toll = wounds / max(sum(doll.max_wound for doll in party), 1)
    played = {
        "result": plain(f"tracker.outcome.{state.outcome.name.lower()}"),
        "grade": plain(f"terms.grade.{grade_of(toll, float(state.outcome != Outcome.LOSS))}"),
        "rounds": rounds_fought(state.battle),
        "wounds": wounds,
        "downs": sum(doll.times_down > 0 for doll in party),
        "deaths": sum(is_dead(doll) and doll.times_down > 0 for doll in party),
    }
    expected = _expected(forecast) if forecast else {}
    return [(label, value, expected.get(label, "")) for label, value in played.items()]


def _expected(forecast: FightForecast) -> dict[str, str]:
    def sampled(key: str, share: float) -> str:
        return plain(f"tracker.summary.{key}", chance=forecasts.share(share, forecast.runs))

    return {
        "result": sampled("to_win", forecast.win),
        "grade": plain(f"terms.grade.{forecast.grade}"),
        "rounds": plain("tracker.summary.mean", mean=forecast.rounds),
        "wounds": plain("tracker.summary.mean", mean=forecast.wounds_taken),
        "downs": sampled("any", forecast.any_down),
        "deaths": sampled("any", forecast.any_death),
    }


def _verdict(forecast: FightForecast, wounds: int) -> str:
    fewer = forecast.mean(lambda ending: ending.wounds < wounds)
    more = forecast.mean(lambda ending: ending.wounds > wounds)
    luck = "harder" if fewer > 0.7 else "easier" if more > 0.7 else "as_expected"
    return plain(f"tracker.summary.{luck}", fewer=whole_percent(fewer), more=whole_percent(more))
