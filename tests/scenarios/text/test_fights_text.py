from typing import get_args

import pytest

from rules.muster import muster
from rules.plan.plans import Fight, ObjectiveKind, Scenario
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.fights import battle_objective_sentences, objective_sentences, objective_summary

CAST = Scenario(party=[{"name": "Hana"}], enemies=[{"name": "Warden"}, {"name": "Medic"}])
VAULT = {"zones": [{"name": "Vault", "x": 70, "y": 5, "width": 9, "height": 9, "secret": True}]}


def fight(battle_map=None, warden=(), **objective):
    return Fight(
        enemies=[{"name": "Warden", "label": "Shadow", **dict(warden)}],
        allies=[{"name": "Medic", "count": 2, "label": "Stranger"}],
        objective=objective,
        map=battle_map,
    )


def test_an_objective_reads_as_sentences():
    planned = fight(VAULT, kind="operate", zone="Vault", successes=2, protect="Medic", limit=6, rout_at=1)
    assert objective_sentences("en", planned) == [
        "Operate the device at Vault.",
        "It takes 2 passed Precision checks at difficulty 7, and each try is a main action.",
        "The fight is lost if Medic falls.",
        "The fight is lost unless it is won by the end of round 6.",
        "The enemies give up once no more than 1 of them is left.",
    ]
    assert objective_summary("en", planned) == (
        "Operate a device at Vault · protect Medic · by round 6 · they give up with 1 left"
    )
    assert objective_summary("en", fight(kind="reach", zone="Vault")) == "Advance 40 cm"
    assert objective_sentences("en", fight(kind="other", text="Talk {it} down")) == ["Talk {it} down"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", get_args(ObjectiveKind))
def test_plan_and_battle_agree(language, kind):
    for battle_map, warden in ((None, {}), (VAULT, {}), (VAULT, {"on_call": True})):
        planned = fight(battle_map, warden, kind=kind, zone="Vault", target="Warden", protect="Medic")
        battle = muster(CAST, planned)
        assert battle_objective_sentences(language, battle) == objective_sentences(language, planned)
        assert objective_summary(language, planned)
