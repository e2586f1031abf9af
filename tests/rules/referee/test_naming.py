from rules.core.codes import Layout
from rules.maps.lettering import tags
from rules.referee import commands as do
from rules.referee.naming import aliases, lettered_board, public_names
from rules.seats.known import known_fight
from tests.rules.play import doll, enemy
from tests.rules.referee.table import Table


def drones(hidden=(), count=4, **group):
    table = Table(
        typed=(), hana=doll(cognition=0), drone=enemy(), groups={"drone": {"count": count, **group}}
    )
    table.do(do.ChangeSetUp(field="spot_difficulty", value=20))
    for id in hidden:
        table.do(do.SetHidden(who=id, hidden=True))
    return table.open()


def test_a_copy_has_a_letter_until_it_is_seen_and_then_keeps_its_number():
    table = drones(hidden=(1, 2, 4))
    assert table.names[1:] == ["drone ?A", "drone ?B", "drone", "drone ?D"]
    table.do(do.SetHidden(who=4, hidden=False)).do(do.SetHidden(who=1, hidden=False))
    table.do(do.SetHidden(who=3, hidden=True))
    assert table.names[1:] == ["drone 3", "drone ?B", "drone 1", "drone 2"]
    assert public_names(table.state) == {id: table.names[id] for id in (0, 1, 3, 4)}
    assert list(map(tags(table.names).get, table.names[1:])) == ["d3", "d?B", "d1", "d2"]


def test_tokens_have_the_same_letters_on_every_map_and_the_unseen_take_none():
    groups = {"sentry": {"count": 2}, "sniper": {"count": 2}, "drone": {"label": "hulk"}}
    table = Table(
        typed=(), hana=doll(cognition=0), sentry=enemy(), sniper=enemy(), drone=enemy(), groups=groups
    )
    table.do(do.ChangeSetUp(field="spot_difficulty", value=20))
    table.do(do.SetHidden(who=1, hidden=True)).do(do.SetHidden(who=2, hidden=True)).open()
    table.state.battle.set_up.layout = Layout.MAP

    def letters(unseen=()):
        known = known_fight(table.state, (), frozenset(unseen))
        theirs = {known.ids[token.id]: token.tag for token in known.view.board.tokens}
        assert theirs.items() <= {one.id: one.tag for one in lettered_board(table.state).tokens}.items()
        return list(theirs.values())

    assert letters() == ["ha", "s1", "s2", "hu"]
    table.do(do.SetHidden(who=1, hidden=False)).do(do.SetHidden(who=2, hidden=False))
    assert letters(unseen=(3, 4)) == ["ha", "hu", "se1", "se2"]
    table.do(do.SetHidden(who=3, hidden=True)).do(do.SetHidden(who=4, hidden=True))
    assert letters() == ["ha", "hu", "se1", "se2"]


def test_the_gms_own_name_holds_for_both_and_moves_no_other_number():
    table = drones().do(do.Rename(who=1, name="Rusty")).do(do.Rename(who=3, name="drone 9"))
    assert table.names[1:] == ["Rusty", "drone 2", "drone 9", "drone 4"]
    assert list(public_names(table.state).values()) == table.names


def test_no_name_of_an_unseen_one_makes_a_gap():
    table = (
        drones(hidden=(2, 3, 4)).do(do.Rename(who=4, name="drone 1")).do(do.SetHidden(who=2, hidden=False))
    )
    assert table.names[1:] == ["drone 1", "drone 2", "drone ?C", "drone ?D"]


def test_under_a_label_the_gm_reads_the_players_name_first():
    table = drones(hidden=(1,), count=3, label="shape")
    assert table.names[1:] == ["drone ?A", "shape 1 (drone)", "shape 2 (drone)"]
    assert tags(table.names)["shape 2 (drone)"] == "s2"
    assert table.do(do.RevealName(who=2)).names[1:] == ["drone ?A", "drone 1", "drone 2"]


def test_a_fight_numbered_by_the_first_release_takes_the_players_numbers_at_its_next_step():
    table = drones(hidden=(1,), count=3)
    for number, fighter in enumerate(table.state.battle.fighters[1:], 1):
        fighter.name = f"drone {number}"
    assert aliases(table.state) == {2: "drone 1", 3: "drone 2"}
    assert table.next().names[1:] == ["drone ?A", "drone 1", "drone 2"]
