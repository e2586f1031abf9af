from xml.etree.ElementTree import fromstring, tostring

import pytest

from rules.core.codes import Status
from rules.muster import muster
from scenarios.editing.layouts import lay_out
from scenarios.handouts.map_svg import map_svg
from scenarios.handouts.map_tokens import tags


@pytest.fixture
def battle(reference):
    fight = reference.cycles[0].large
    return muster(reference, fight.but(map=lay_out("relay", reference, fight)))


def styled(svg, style):
    return [element for element in fromstring(svg).findall("*") if style in element.get("class", "").split()]


def test_it_draws_every_piece_and_fighter_in_centimetres(battle):
    svg = map_svg(battle, "en")
    assert len(styled(svg, "token")) == 12
    assert [float(wall.get("x")) for wall in styled(svg, "wall")] == [wall.left for wall in battle.walls]
    assert styled(svg, "token")[0].get("transform") == "translate(27.00 23.00)"


@pytest.mark.parametrize(("language", "words"), [("en", {"Wall", "Party"}), ("ko", {"벽", "파티"})])
def test_the_key_gives_the_scale_and_spells_out_the_tags(battle, language, words):
    [legend] = styled(map_svg(battle, language), "legend")
    assert {"10 cm", "S1 = Sentry 1", "Wa = Warden", *words} <= set(legend.itertext())


def test_names_stay_text(battle):
    battle.fighters[0].name = '<script>"&\x00'
    svg = map_svg(battle, "en")
    assert "<script" not in svg
    assert styled(svg, "token")[0].get("aria-label") == '<script>"&  · Party · Wound 3/3'


def test_each_state_is_drawn_and_worded_differently(battle):
    faces, labels = set(), set()
    for status in (Status.STANDING, Status.DOWN, Status.STABLE, Status.DEAD, Status.WAITING):
        battle.fighters[0].status = status
        token = next(one for one in styled(map_svg(battle, "en"), "token") if "Hana" in one.get("aria-label"))
        faces.add(tostring(token[1]))
        labels.add(token.get("aria-label"))
    assert len(faces) == len(labels) == 5


def test_different_names_get_different_tags():
    names = ["Hana", "Hauler", "Sentry 1", "Sentry 12", "Sniper 1", "Snow Wolf", "하나", "드론 2", "A", "A 1"]
    assert list(tags(names).values()) == ["Ha", "Hu", "S1", "S12", "Sn1", "SW", "하나", "드2", "A", "A1"]
    assert len(set(tags(["A", "AA", "AAA", "AAAA", "A1", "A 2", "S1", "Sentry 1"]).values())) == 8
