"""The desk after the fight: treatment, how it compares with the forecast, and the way on."""

from dataclasses import dataclass

from pages.ui import forecasts
from pages.ui.tracker import onward
from pages.ui.tracker.counting import counts
from pages.ui.tracker.view import View
from pages.ui.words import plain, whole_percent
from rules.campaign.aftermath import Decider, Tally, Treatment, decider, is_plain, tally, treatments
from rules.campaign.progress import is_done
from rules.campaign.record import Part
from rules.core.codes import Outcome, Status
from rules.core.ending import rounds_fought
from rules.core.state import Battle, Fighter, is_doll
from rules.forecast.grades import grade_of
from rules.forecast.summary import FightForecast
from scenarios.playing import Slot
from scenarios.storage.journal import Saved


@dataclass(frozen=True)
class SummaryView(View):
    template = "summary"
    party: tuple[tuple[Fighter, tuple[Treatment, ...]], ...]
    onward: str  # what its button says
    is_next: bool  # something is left to play
    carried: str  # what the party takes with it
    counts: bool
    has_rival: bool  # another play of this fight counts
    large: Slot | None  # to try next, after a trial of the small fight
    comparison: tuple[tuple[str, str | int, str], ...]  # each figure's name, as played and as forecast
    verdict: str
    how: str  # it was won or lost; empty where that goes without saying
    allies: tuple[Fighter, ...]


def summary_view(saved: Saved, forecast: FightForecast | None) -> SummaryView:
    battle = saved.state.battle
    cost = tally(battle)
    is_failure = saved.state.outcome == Outcome.LOSS and not is_plain(battle.set_up)
    (campaign, here, to), is_counted = onward.way_from(saved), counts(saved)
    is_small = here is not None and here.part == Part.SMALL
    is_carried = to is not None and (is_small or (here is not None and to.cycle != here.cycle))
    return SummaryView(
        party=tuple((doll, treatments(battle, doll)) for doll in filter(is_doll, battle.fighters)),
        onward=onward.label_of(campaign, to, here.cycle if here else 0),
        is_next=to is not None,
        carried=plain(f"tracker.summary.carried_{'large' if is_small else 'small'}") if is_carried else "",
        counts=is_counted,
        has_rival=not is_counted and here is not None and is_done(campaign, here),
        large=Slot(here.cycle, "large") if here and is_small and not is_counted else None,
        comparison=tuple(_comparison(saved.state.outcome, cost, forecast)),
        verdict=_verdict(forecast, cost.wounds, is_failure) if forecast else "",
        how=_how(battle, saved.state.outcome),
        allies=tuple(one for one in battle.fighters if one.is_ally and one.status != Status.WAITING),
    )


def _how(battle: Battle, outcome: Outcome) -> str:
    if is_plain(battle.set_up) or outcome == Outcome.UNFINISHED:
        return ""
    reason = decider(battle, outcome)
    kind = f".{battle.set_up.goal.name.lower()}" if reason == Decider.OBJECTIVE else ""
    fallen = (one.name for one in battle.fighters if one.is_protected and one.wound == 0)
    return plain(f"party.ended.{reason}{kind}", round=rounds_fought(battle), names=", ".join(fallen))


def _comparison(
    outcome: Outcome, cost: Tally, forecast: FightForecast | None
) -> list[tuple[str, str | int, str]]:
    grade = grade_of(cost.toll, float(outcome != Outcome.LOSS), float(cost.deaths > 0))
    played: dict[str, str | int] = {
        "result": plain(f"tracker.outcome.{outcome.name.lower()}"),
        "grade": plain(f"terms.grade.{grade}"),
        "rounds": cost.rounds,
        "wounds": cost.wounds,
        "downs": cost.downs,
        "deaths": cost.deaths,
    }
    expected = _expected(forecast) if forecast else {}
    return [(label, value, expected.get(label, "")) for label, value in played.items()]


def _expected(forecast: FightForecast) -> dict[str, str]:
    def sampled(key: str, share: float) -> str:
        return plain(f"tracker.summary.{key}", chance=forecasts.share(share, forecast.runs))

    return {
        "result": sampled("to_win", forecast.win),
        "grade": forecasts.grade_words(forecast.verdict),
        "rounds": plain("tracker.summary.mean", mean=forecast.rounds),
        "wounds": plain("tracker.summary.mean", mean=forecast.wounds_taken),
        "downs": sampled("any", forecast.any_down),
        "deaths": sampled("any", forecast.any_death),
    }


def _verdict(forecast: FightForecast, wounds: int, is_failure: bool) -> str:
    """An objective can be lost at little cost, and that is no easy fight."""
    fewer = forecast.mean(lambda ending: ending.wounds < wounds)
    more = forecast.mean(lambda ending: ending.wounds > wounds)
    luck = "harder" if fewer > 0.7 else "easier" if more > 0.7 else "as_expected"
    key = "party.lost_cheaply" if is_failure and luck != "harder" else f"tracker.summary.{luck}"
    return plain(key, fewer=whole_percent(fewer), more=whole_percent(more))
