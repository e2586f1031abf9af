"""Two maps that differ only under a cover are played side by side."""

import pytest

from rules.core.codes import Act, Side
from rules.maps.board import Piece, Region
from rules.muster import muster
from rules.plan.walls import Wall
from rules.referee import begin
from rules.referee import commands as do
from rules.referee.player_view import player_view
from rules.referee.refusals import BadCommand
from rules.referee.snapshot import read_state, write_state
from rules.seats.messages import Do, Pick
from scenarios.text.narration import narrate
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table
from tests.rules.seats.seat import Seat


def box(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


VAULT = box(20, 10, 20, 20, name="Vault", covered=True)
FRONT = [{"points": [(20, 10), (20, 19)]}, {"points": [(20, 19), (20, 22)], "door": "closed"}]
SECRETS = {
    "walls": [{"points": [(21, 24), (24, 26)], "door": "closed"}, {"points": [(20, 13), (30, 29), (35, 12)]}],
    "terrain": [
        box(22, 12, 4, 4, kind="heavy"),
        box(30, 20, 3, 3, kind="gap"),
        box(21, 27, 1, 1, kind="wall"),
    ],
    "zones": [box(25, 15, 5, 5, name="Safe")],
}


def fight(*, has_secrets, objective=None, zones=(VAULT,)):
    secrets = SECRETS if has_secrets else dict.fromkeys(SECRETS, ())
    table = Table(
        hana=doll("Rifle"),
        **({"lurker": enemy("Pistol")} if has_secrets else {}),
        drone=enemy("Pistol"),
        objective=objective or {},
        map={
            "walls": [*secrets["walls"], *FRONT, {"points": [(30, 2), (30, 14 if has_secrets else 11)]}],
            "terrain": [*secrets["terrain"], box(38, 12, 6, 2, kind="light")],
            "zones": [*zones, *secrets["zones"]],
            "party": [{"name": "hana", "x": 18, "y": 21}],
            "enemies": [
                {"name": "drone", "x": 45, "y": 25},
                *[{"name": "lurker", "x": 37, "y": 18}] * has_secrets,
            ],
        },
    )
    table.state = begin(muster(table.scenario, table.scenario.cycles[0].large), 1, tuple(Side))
    return table.open(6, *[1] * (1 + has_secrets))


def view(table):
    return player_view(table.state, table.entries)


def test_nothing_under_a_cover_reaches_the_screen_or_a_seat():
    plain, secretive = fight(has_secrets=False), fight(has_secrets=True)
    secretive.do(do.SetDoor(door=0, shut=False))
    seats = [Seat(table, "hana") for table in (plain, secretive)]
    for seat in seats:
        seat.do(Act.DOOR)
    assert secretive.state.battle.shut == [False, False]
    assert view(plain) == view(secretive)
    for to in [(x, y) for x in (17, 21.5, 25, 42) for y in (9, 21, 24, 26, 31)]:
        pick = {"heading": "elsewhere", "to": to}
        assert seats[0].picking(**pick) == seats[1].picking(**pick)
        said = Do(token=seats[0].view.turn.token, kind=Act.MOVE, pick=Pick(**pick))
        assert seats[0].verdict(said) == seats[1].verdict(said)
    board = view(secretive).board
    assert (board.covers, board.regions) == ((Region("", 20, 10, 20, 20),), ())
    assert board.pieces == (Piece("light", 40, 12, 4, 2),)
    assert [wall.points for wall in board.walls] == [
        ((20, 10), (20, 19)),
        ((20, 19), (20, 22)),
        ((30, 2), (30, 10)),
    ]


def test_a_wall_between_two_covers_shows_only_once_one_is_lifted():
    table = fight(has_secrets=False, zones=(VAULT, box(19, 10, 1, 20, name="Porch", covered=True)))
    assert len(view(table).board.walls) == 1
    assert Wall(**FRONT[1]) in view(table.do(do.Uncover(zone="Porch"))).board.walls


@pytest.mark.parametrize(("zone", "told"), [("Vault", "Vault"), ("Safe", "")])
def test_the_objective_names_a_cover_but_no_zone_under_it(zone, told):
    seen = view(fight(has_secrets=True, objective={"kind": "reach", "zone": zone}))
    assert (seen.mission.zone, "".join(region.name for region in seen.board.regions)) == (told, told)


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (do.Uncover(zone="Vault"), "The GM reveals a zone to the players: Vault."),
        (do.PlaceToken(who=0, x=21, y=20), "hana enters a covered zone, and the players now see it: Vault."),
    ],
)
def test_the_gm_or_a_doll_inside_reveals_it(command, line):
    table = fight(has_secrets=True)
    before = read_state(write_state(table.state))
    seen = view(table.do(command))
    assert narrate("en", table.entries[-1], table.names) == line
    assert (seen.names, seen.board.covers, len(seen.board.walls)) == (("hana", "drone", "lurker"), (), 5)
    assert [region.covered for region in seen.board.regions] == [False, False]
    assert table.refusal(do.Uncover(zone="Vault")) == BadCommand.ALREADY_KNOWN
    assert before.covers == ("Vault",)
