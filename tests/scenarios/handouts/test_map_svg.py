from dataclasses import replace
from xml.etree.ElementTree import fromstring, tostring

import pytest

from rules.core.codes import NOBODY, Status
from rules.maps.board import Region, board_of, catchment_of, public_board
from rules.maps.lettering import tags
from rules.muster import muster
from rules.plan.plans import Fight, Scenario
from scenarios.editing.layouts import lay_out
from scenarios.handouts.map_svg import board_svg, map_svg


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


@pytest.mark.parametrize(
    ("language", "words"), [("en", {"10 cm", "Wall", "Party"}), ("ko", {"10cm", "벽", "파티"})]
)
def test_the_key_gives_the_scale_and_spells_out_the_tags(battle, language, words):
    [legend] = styled(map_svg(battle, language), "legend")
    assert {"S1 = Sentry 1", "Wa = Warden", *words} <= set(legend.itertext())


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


@pytest.fixture
def escort():
    def zone(name, x, secret):
        return {"name": name, "x": x, "y": 5, "width": 20, "height": 10, "secret": secret}

    fight = Fight(
        enemies=[{"name": "Drone", "count": 3}, {"name": "Warden", "on_call": True}],
        allies=[{"name": "Medic"}],
        objective={"kind": "reach", "zone": "Vault"},
        map={
            "zones": [zone("<Gate>", 5, False), zone("Vault", 80, True)],
            "terrain": [{"kind": "wall", "x": 52, "y": 20, "width": 1, "height": 20}],
            "enemies": [{"name": "Drone", "x": x, "y": 30} for x in (50, 55, 45)],
        },
    )
    grenade = {"name": "Grenade", "when": "action", "range": 60, "who": "everyone", "radius": 6}
    scenario = Scenario(
        abilities=[{**grenade, "effect": "blast"}],
        party=[{"name": "Hana", "abilities": ["Grenade"]}],
        enemies=[{"name": name} for name in ("Drone", "Warden", "Medic")],
    )
    return scenario, fight


def test_zones_allies_and_groups_on_call_are_drawn_and_keyed(escort):
    svg = map_svg(muster(*escort), "en")
    zones = [(zone.get("aria-label"), zone.get("width")) for zone in styled(svg, "zone")]
    assert zones == [("<Gate> · Zone", "20"), ("Vault · Objective · Secret zone", "10")]
    tokens = {token.get("aria-label").split()[0]: token for token in styled(svg, "token")}
    shapes = [tokens[name].find(".//*[@class='shape']").tag for name in ("Hana", "Drone", "Medic")]
    assert len(set(shapes)) == 3
    assert "On call" in tokens["Warden"].get("aria-label")
    assert {"Ally", "On call", "Secret zone", "★ Objective"} <= set(styled(svg, "legend")[0].itertext())


def test_a_zones_name_steps_out_from_under_a_token(escort):
    def height_of_name():
        return float(
            next(one for one in fromstring(map_svg(battle, "en")).iter() if one.text == "<Gate>").get("y")
        )

    battle = muster(*escort)
    battle.fighters[0].x, battle.fighters[0].y = 8, height_of_name()
    assert height_of_name() > battle.fighters[0].y + 3


def test_the_players_board_has_no_secret_zone_and_nobody_who_waits(escort):
    battle = muster(*escort)
    svg = board_svg(public_board(battle, board_of(battle).tokens), "en")
    assert [zone.get("aria-label") for zone in styled(svg, "zone")] == ["<Gate> · Zone"]
    assert not any(secret in svg for secret in ("Vault", "Warden", "Objective", "On call"))


def test_with_no_zone_the_objective_is_the_ground_ahead(escort):
    scenario, fight = escort
    battle = muster(scenario, fight.but(objective={"kind": "operate", "distance": 30}))
    assert board_of(battle).regions[-1] == Region("", 55, 0, 35, 60, is_goal=True)
    assert len(board_of(muster(scenario, fight.but(objective={"zone": "Vault"}))).regions) == 2


def test_an_area_stops_at_a_wall(escort):
    battle = muster(*escort)
    hana = battle.fighters[0]
    assert catchment_of(battle, hana, hana.abilities[0], NOBODY) is None
    area = catchment_of(battle, hana, hana.abilities[0], 1)
    assert (area.centre, area.radius, area.caught) == ((50, 30), 6, (1, 3))
    xs = [point.x for point in area.outline]
    assert (min(xs), max(xs)) == pytest.approx((44, 52), abs=0.1)


def test_groups_on_call_move_nothing_that_the_players_see(escort):
    def seen(fight):
        battle = muster(scenario, fight)
        return public_board(battle, [replace(token, id=0, name="") for token in board_of(battle).tokens])

    scenario, _ = escort
    fight = Fight(enemies=[{"name": "Warden", "count": 3}], objective={"kind": "reach"}, map={})
    lurkers = {"name": "Drone", "count": 4, "on_call": True}
    assert seen(fight.but(enemies=[lurkers, *fight.enemies])) == seen(fight)
    behind = {"enemies": [{"name": "Drone", "x": 1, "y": 55}] * 4}
    assert seen(fight.but(enemies=[lurkers, *fight.enemies], map=behind)) == seen(fight)
