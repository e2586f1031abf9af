from hypothesis import given, settings
from hypothesis import strategies as st

from rules.plan.plans import Cycle, Group
from rules.plan.succession import successors

NAMES = st.lists(st.sampled_from(["", "Drone", "Warden"]), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None)
@given(NAMES, st.data())
def test_one_edit_is_followed_exactly_whatever_the_names(titles, data):
    before = [Cycle(title=title, notes=str(number)) for number, title in enumerate(titles)]
    after = list(before)
    at, to = (data.draw(st.integers(0, len(before) - 1)) for _ in "ab")
    edit = data.draw(st.sampled_from(["add", "remove", "move", "change", "rename"]))
    if edit == "add":
        after.insert(to, before[at].but(notes="new"))
    elif edit == "remove":
        del after[at]
    elif edit == "move":
        after.insert(to, after.pop(at))
    else:
        after[at] = after[at].but(**{"title": titles[to]} if edit == "rename" else {"small": {"distance": 1}})
    notes = [cycle.notes for cycle in after]
    assert successors(before, after) == [notes.index(c.notes) if c.notes in notes else None for c in before]


def test_groups_that_all_change_at_once_keep_their_places():
    before, after = ([Group(name="Drone", count=count) for count in counts] for counts in ((1, 2), (2, 3)))
    assert successors(before, after) == [0, 1]


def test_the_original_comes_before_its_copy():
    assert successors([Cycle(), Cycle(title="B")], [Cycle(), Cycle(), Cycle(title="B")]) == [0, 2]
