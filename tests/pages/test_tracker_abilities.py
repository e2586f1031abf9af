"""Abilities, conditions, allies and objectives on the Tracker page, without a browser."""

from rules.core.codes import Act, Outcome
from scenarios.playing.messages import read_message
from tests.pages.driver import text_of
from tests.pages.test_tracker_page import Tab, browserless, state  # noqa: F401
from tests.rules.core.able import has, written_out
from tests.rules.play import cast, doll, enemy
from tests.rules.referee.test_chains import FLARE, GRENADE


def tab_of(language="en", **given):
    return Tab(cast(**written_out(given)), language=language)


def hana(**abilities):
    """She goes first."""
    return has(doll("Rifle", cognition=12), **abilities)


def test_a_plain_fight_shows_none_of_it():
    tab = tab_of(hana=hana(), drone=enemy()).open()
    assert not any(f'id="{part}"' in tab.html() for part in ("goal", "abilities", "fired", "on-call"))
    assert "Operate" not in tab.text() and "Objective" not in tab.text()


def test_a_grenade_is_offered_thrown_and_its_chain_skipped():
    bang = {"when": "falls", "who": "foes", "effect": "wound", "notes": "Sparks <b>fly</b>"}
    tab = tab_of(hana=hana(Grenade=GRENADE), imp=has(enemy(wound=1), Bang=bang), distance=4).open()
    assert "Grenade → imp · 1 of 1 left Ours ▮▮ ⇧1 Catches: imp Own side: hana" in tab.text()
    assert "Whom does Grenade catch around imp?" in tab.send("take", kind=Act.ABILITY, ability=0).text()
    tab.play("answer", caught=[])
    assert "Sparks <b>fly</b>" in tab.text() and "<b>fly" not in tab.html()
    assert "hana takes 1 wound" in tab.text("log")
    assert ["play", {"do": "skip", "firing": 1}] in tab.controls()
    assert "hana takes" not in tab.play("skip", firing=1).text("log") and "No use left" not in tab.text("log")
    assert "hana takes 1 wound" in tab.send("undo").text("log")


def test_conditions_are_picked_or_made_up_and_show_their_turns():
    tab = tab_of(hana=hana(), imp=has(enemy(), Daze={**FLARE, "when": "falls", "turns": 2})).open()
    tab.send("give_condition", who=0, name="Daze", turns=-1)
    tab.send("make_up_condition", who=1, name="<i>Wet", turns=None, cover=2, move=None)
    assert "Daze · 2 turns left" in tab.text("order") and "&lt;i&gt;Wet" in tab.html("order")
    assert "Daze −1, <i>Wet −2" in tab.text()
    assert "from -20 to 20" in text_of(tab.send("make_up_condition", who=1, name="X", shot=21).page)


def test_an_objective_shows_its_progress_and_why_it_ends():
    objective = {"kind": "reach", "distance": 12, "protect": "vip", "limit": 1}
    tab = tab_of(hana=hana(), imp=enemy(), vip=enemy(), allies=["vip"], objective=objective).open()
    assert "Last round Protect vip: wound 1/1 Arrived 0/2 hana: 12 cm to go" in tab.text()
    assert "hana: 6 cm to go" in tab.send("select", cm=6).send("take", kind=Act.MOVE).text()
    assert "had to protect has fallen" in tab.play("set_value", who=2, field="wound", value=0).text()
    tab.send("undo").play("next_turn").play("next_turn").play("next_turn")
    assert "Time has run out" in tab.text()
    tab.play("end_fight")
    assert state().outcome == Outcome.LOSS


def test_every_view_draws_in_korean_and_sends_what_can_be_read():
    tab = tab_of(
        "ko",
        hana=hana(Grenade={**GRENADE, "radius": 7}, Flare=FLARE),
        imp=has(
            enemy("Jammer"), Dazzle=FLARE, Jab={"when": "takes_wound", "who": "other", "effect": "wound"}
        ),
        pup=enemy(),
        groups={"imp": {"label": "Shape", "count": 2}, "pup": {"on_call": True}},
        objective={"kind": "operate", "rout_at": 1},
        group_initiative=True,
        map={"width": 90, "height": 60},
    ).play("set_dice", typed=[])
    for _ in range(3):
        for view in ("fighter", "fight"):
            tab.send("select", view=view, editing=1)
            for ask, values in tab.buttons():
                read_message({"id": 1, "seen": [1, 1], "ask": ask, "values": values})
        tab.play("proceed")
    assert "범위 안: Shape 1 (imp), Shape 2 (imp)" in tab.text()
    assert "성공 0/" in tab.text() and "Shape 2 (imp)" in tab.text("order")
    assert "목표 지점이 아님" in tab.text() and ["play", {"do": "bring_in", "who": 3}] in tab.controls()


def test_the_desk_reminds_of_standing_notes_and_says_when_whoever_is_up_has_fallen():
    note = {"when": "always", "effect": "note", "notes": "Pistols do nothing"}
    imp = has(enemy(wound=1), Plating=note, Burn={"when": "turn_start", "effect": "wound"})
    tab = tab_of(hana=hana(), imp=imp, objective={"kind": "other", "text": "Talk it down"}).open()
    assert "imp · Plating Pistols do nothing" in tab.text() and "Talk it down It is met" in tab.text()
    assert "Dead. It can do nothing more this turn." in tab.play("next_turn").text()
    assert "You say whether" in tab.text() and ["play", {"do": "end_fight"}] not in tab.controls()
