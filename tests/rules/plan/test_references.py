import pytest

from rules.plan.plans import BattleMap, Group, Objective, Place
from rules.plan.references import Spelling, rename, rename_all, uses
from rules.plan.soundness import broken_references, loose_ends
from scenarios.editing.paths import with_value

LARGE = ("cycles", 0, "large")


def found(problems):
    return [(problem.code.removeprefix("problem."), problem.path) for problem in problems]


@pytest.fixture
def mapped(reference):
    places = {"party": [Place(name="Hana", x=1, y=1)], "enemies": [Place(name="Warden", x=80, y=50)]}
    scenario = with_value(reference, (*LARGE, "map"), BattleMap(**places))
    return with_value(scenario, (*LARGE, "objective"), Objective(kind="defeat_target", target="Warden"))


def test_a_sound_scenario_has_no_problems(mapped):
    assert broken_references(mapped) == loose_ends(mapped) == []


def test_an_unknown_name_comes_with_the_one_meant(reference):
    [problem] = broken_references(with_value(reference, ("party", 1, "weapons"), ["rifel"]))
    assert (problem.path, problem.values) == (
        ("party", 1, "weapons", 0),
        {"name": "rifel", "suggestion": "Rifle"},
    )


def test_spelling_sees_inside_hangul_and_does_not_guess_wildly():
    assert Spelling(["소총", "권총"]).hint("소촘") == {"suggestion": "소총"}
    assert Spelling(["Rifle"]).hint("Teapot") == {}


def test_names_are_unique_within_a_list_and_one_doll_commands(reference):
    twins = reference.but(party=[*reference.party, reference.party[0]])
    assert found(broken_references(twins)) == [
        ("duplicate_name", ("party", 4, "name")),
        ("two_commanders", ("party", 4, "commander")),
    ]


@pytest.mark.parametrize(("drones", "expected"), [(196, []), (197, [("limit.fighters", LARGE)])])
def test_the_party_counts_towards_the_fighters(reference, drones, expected):
    crowd = with_value(reference, (*LARGE, "enemies"), [Group(name="Drone", count=drones)])
    assert found(broken_references(crowd)) == expected


def test_removing_a_group_leaves_only_loose_ends(mapped):
    edited = with_value(mapped, (*LARGE, "enemies"), [Group(name="Drone")])
    assert broken_references(edited) == []
    assert found(loose_ends(edited)) == [
        ("absent_target", (*LARGE, "objective", "target")),
        ("spare_place", (*LARGE, "map", "enemies", 0)),
    ]


def test_shrinking_the_table_leaves_a_loose_end(mapped):
    edited = with_value(mapped, (*LARGE, "map", "width"), 60)
    assert found(loose_ends(edited)) == [("off_table", (*LARGE, "map", "enemies", 0))]


def test_uses_are_what_deleting_would_break(mapped):
    assert uses(mapped, "enemies", "Warden") == [
        (*LARGE, "enemies", 2, "name"),
        (*LARGE, "objective", "target"),
    ]
    assert uses(mapped, "gear", "Jammer") == [("enemies", 3, "gear", 0)]
    assert uses(mapped, "party", "Hana") == []


@pytest.mark.parametrize(
    ("list_name", "old"),
    [("weapons", "Carbine"), ("gear", "Supercharger"), ("party", "Hana"), ("enemies", "Warden")],
)
def test_renaming_reaches_every_reference(mapped, list_name, old):
    renamed = rename(mapped, list_name, old, "새 이름")
    assert renamed.model_dump_json() == mapped.model_dump_json().replace(f'"{old}"', '"새 이름"')


def test_two_names_can_be_swapped(reference):
    swapped = rename_all(reference, {("weapons", "Rifle"): "Pistol", ("weapons", "Pistol"): "Rifle"})
    assert swapped.party[0].weapons == ("Pistol", "Rifle")
    assert swapped.weapons[0].name == "Rifle"
