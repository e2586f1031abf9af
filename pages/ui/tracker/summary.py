"""The desk after the fight: treatment, how it compares with the forecast, and the way on."""

from typing import Any, NamedTuple

from pages.ui import forecasts, session
from pages.ui.words import percent, plain
from rules.core.codes import Outcome, Refusal, Side, Status
from rules.core.dice import Check
from rules.core.ending import rounds_fought
from rules.core.injuries import treatment_check, treatment_refusal
from rules.core.state import Fighter, is_standing
from rules.forecast.summary import FightForecast
from rules.grades import grade_of
from rules.plans import FightSize
from rules.referee.state import State
from scenarios.storage.journal import Origin, Saved


class Onward(NamedTuple):
    cycle: int
    size: FightSize


def summary_view(saved: Saved, forecast: FightForecast | None) -> dict[str, Any]:
    state = saved.state
    party = [one for one in state.battle.fighters if one.side == Side.PARTY]
    wounds = sum(doll.wounds_taken for doll in party)
    return {
        "party": [(doll, _medics(party, doll)) for doll in party],
        "onward": _onward(saved.origin),
        "comparison": _comparison(state, party, wounds, forecast),
        "verdict": _verdict(forecast, wounds) if forecast else "",
    }


def _medics(party: list[Fighter], patient: Fighter) -> list[tuple[Fighter, Check]]:
    return [
        (medic, treatment_check(medic, patient))
        for medic in party
        if is_standing(medic) and treatment_refusal(medic, patient, True) == Refusal.ALLOWED
    ]


def _onward(origin: Origin) -> Onward | None:
    if origin.cycle is None:
        return None
    onward = Onward(origin.cycle, "large") if origin.size == "small" else Onward(origin.cycle + 1, "small")
    return onward if onward.cycle < len(session.scenario().cycles) else None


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
        "deaths": sum(doll.status == Status.DEAD and doll.times_down > 0 for doll in party),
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
    return plain(f"tracker.summary.{luck}", fewer=percent(fewer), more=percent(more))
