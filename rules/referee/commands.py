"""All that a GM can tell the referee. Saved fights hold these: keep each `do`, and give new fields a default.

Fighters go by id.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.core.codes import NOBODY, UNSET, Outcome, Roll, Side
from rules.core.state import Action, Fighter
from rules.moved import member_now
from rules.plan.abilities import Modifiers
from rules.plan.limits import MAX_CM, MAX_ROUNDS, MAX_SLOTS, MAX_STAT, MAX_WOUND
from rules.plan.model import Model, Modifier, Name, Notes

APP_ROLLS = 0
Face = Annotated[int, Field(ge=APP_ROLLS, le=6)]
Coordinate = Annotated[float, Field(ge=-MAX_CM, le=MAX_CM)]
SetUpValue = Literal["visibility", "weather", "hide_difficulty", "spot_difficulty", "evade_difficulty"]


class Proceed(Model):
    """Finish this step of the opening as planned, or all of its steps. After the last, the turns begin."""

    do: Literal["proceed"] = "proceed"
    to_turns: bool = False


class Call(Model):
    """Call for a roll outside any action. With no `face`, it is typed or rolled as that side's dice are.

    Initiative that is already entered stays, unless `override` is set. In the opening, a second roll for the
    step under way replaces the first.
    """

    do: Literal["call"] = "call"
    roll: Literal[Roll.INITIATIVE, Roll.CONCEALMENT, Roll.DETECTION, Roll.DEATH_SAVE]
    who: Annotated[tuple[int, ...], Field(min_length=1)]
    face: Face | None = None
    override: bool = False


class OwnDie(Model):
    """A player's die for a step of the opening. It counts when that step comes, if it does.

    With no `face` for concealment, the doll stays in the open.
    """

    do: Literal["own_die"] = "own_die"
    who: int
    roll: Literal[Roll.INITIATIVE, Roll.CONCEALMENT, Roll.DETECTION]
    face: Face | None


class Decline(Model):
    """Leave a fighter out of this step of the opening, whatever the plan says, or out of `only` a part."""

    do: Literal["decline"] = "decline"
    who: int
    only: Literal["jammer", "opening"] | None = None


class Open(Model):
    """A fighter's opening abilities, now. `override` allows them to one who is ambushed."""

    do: Literal["open"] = "open"
    who: int
    override: bool = False


class Jam(Model):
    do: Literal["jam"] = "jam"
    who: int
    override: bool = False


class Study(Model):
    """The cognition check that reveals an enemy's evasion penalty and abilities."""

    do: Literal["study"] = "study"
    who: int
    whom: int


class Take(Model):
    """An action of whoever is up.

    With a tape measure, `beside` names those adjacent to the target, and `spread` has a burst ask for
    each shot's target. A search may bring its `face`: to be asked for one tells that someone is hiding.
    The tactics bring `guesses`: the cm from whoever acts to others, after a move or before another action.
    """

    do: Literal["take"] = "take"
    action: Action
    override: bool = False
    spread: bool = False
    beside: tuple[int, ...] = ()
    face: Face | None = None
    guesses: tuple[tuple[int, Annotated[float, Field(ge=0, le=MAX_CM)]], ...] | None = None


class NextTurn(Model):
    do: Literal["next_turn"] = "next_turn"


class Answer(Model):
    """A face, an option's value or a distance. With none, the app rolls or takes the usual.

    With `rest`, the app also rolls every later die of the same command. Asked who is caught, give them
    as `caught`.
    """

    do: Literal["answer"] = "answer"
    value: float | None = None
    rest: bool = False
    caught: tuple[int, ...] | None = None


class Skip(Model):
    """Play the latest command again without a trigger that it set off: one of `State.firings`, by index.

    The dice before it stand, and so do later ones that are asked for again.
    """

    do: Literal["skip"] = "skip"
    firing: Annotated[int, Field(ge=0)]


class Fire(Model):
    """One of a fighter's abilities, by index, with no cost, condition or die. It spends a use."""

    do: Literal["fire"] = "fire"
    who: int
    ability: int
    target: int = NOBODY


class Nudge(Model):
    """A one-off modifier on the roll now asked for, and on that alone."""

    do: Literal["nudge"] = "nudge"
    by: Modifier


class EndFight(Model):
    """With no `outcome`, as the rules see it."""

    do: Literal["end_fight"] = "end_fight"
    outcome: Outcome | None = None


class Treat(Model):
    """Healing after the fight, from the slots of `who`. The rules say who rolls."""

    do: Literal["treat"] = "treat"
    who: int
    whom: int
    override: bool = False


class SetValue(Model):
    """`field` is one of `rules.referee.edits.LIMITS`. Flags are 0 or 1, and codes go by number."""

    do: Literal["set_value"] = "set_value"
    who: int
    field: Annotated[str, AfterValidator(member_now)]
    value: float


class ChangeSetUp(Model):
    do: Literal["set_scene"] = "set_scene"
    field: SetUpValue
    value: Annotated[int, Field(ge=-MAX_STAT, le=MAX_STAT)]


class SetMeasure(Model):
    """The GM's word on a pair; `cover` is what `whom` has. None changes nothing, and UNSET takes it back."""

    do: Literal["set_measure"] = "set_measure"
    who: int
    whom: int
    distance: Annotated[float, Field(ge=0, le=MAX_CM)] | Literal[-1] | None = None
    cover: Annotated[int, Field(ge=UNSET, le=2)] | None = None
    sight: Annotated[int, Field(ge=UNSET, le=1)] | None = None


class SetHidden(Model):
    """Hide or reveal with no roll, for the whole other side or for one `observer`."""

    do: Literal["set_hidden"] = "set_hidden"
    who: int
    hidden: bool
    observer: int = NOBODY


class EditSeveral(Model):
    """`by` is the wounds to take or give back. Those whom it cannot change are passed over."""

    do: Literal["edit_several"] = "edit_several"
    who: Annotated[tuple[int, ...], Field(min_length=1)]
    change: Literal["wound", "heal", "hide", "reveal", "remove"]
    by: Annotated[int, Field(ge=1, le=MAX_WOUND)] = 1


class PlaceToken(Model):
    """Put a token anywhere on the map. It is not a move, and draws no attack."""

    do: Literal["place_token"] = "place_token"
    who: int
    x: Coordinate
    y: Coordinate
    with_group: bool = False


class SetDoor(Model):
    """`door` is an index into `Battle.shut`. It costs nobody anything."""

    do: Literal["set_door"] = "set_door"
    door: int
    shut: bool


class Reorder(Model):
    """`place` is an index into `Battle.order`."""

    do: Literal["reorder"] = "reorder"
    who: int
    place: Annotated[int, Field(ge=0)]


class Rename(Model):
    do: Literal["rename"] = "rename"
    who: int
    name: Name


class Add(Model):
    """Copies of a fighter from `rules.muster.equip`. To remove one, set its status to ABSENT."""

    do: Literal["add"] = "add"
    fighter: Fighter
    count: Annotated[int, Field(ge=1)] = 1
    hidden: bool = False


class BringIn(Model):
    """A waiting fighter enters now, with all who wait in its group."""

    do: Literal["bring_in"] = "bring_in"
    who: int


class PutOn(Model):
    """A condition, in place of any of that name. `turns` is as in an ability."""

    do: Literal["put_on"] = "put_on"
    who: int
    name: Name
    modifiers: Modifiers = Modifiers()
    turns: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] | None = None
    notes: Notes = ""


class TakeOff(Model):
    """`condition` is an index into `Battle.conditions`."""

    do: Literal["take_off"] = "take_off"
    who: int
    condition: int


class SetUses(Model):
    do: Literal["set_uses"] = "set_uses"
    who: int
    ability: int
    left: Annotated[int, Field(ge=0, le=MAX_SLOTS)]


class SetSuccesses(Model):
    """At operating."""

    do: Literal["set_successes"] = "set_successes"
    value: Annotated[int, Field(ge=0, le=MAX_SLOTS)]


class RevealAbility(Model):
    """The players learn of it, on every copy of that fighter."""

    do: Literal["reveal_ability"] = "reveal_ability"
    who: int
    ability: int


class RevealName(Model):
    """The players learn the true name of a labelled fighter, and of its copies under that label."""

    do: Literal["reveal_name"] = "reveal_name"
    who: int


class Uncover(Model):
    """The players see what lies in a covered zone."""

    do: Literal["uncover"] = "uncover"
    zone: Name


class SetDice(Model):
    """The sides whose dice are typed from the table. The app rolls the others. Allies go with the enemies."""

    do: Literal["set_dice"] = "set_dice"
    typed: tuple[Side, ...]


class ShowWounds(Model):
    """Whether the players' screen shows enemies' wounds."""

    do: Literal["show_wounds"] = "show_wounds"
    shown: bool


class ShowBriefing(Model):
    """What the players' screen shows until the first round. With no text, nothing."""

    do: Literal["show_briefing"] = "show_briefing"
    text: Notes


class FromSeat(Model):
    """What the player of the doll `who` has entered. The log says so."""

    do: Literal["from_seat"] = "from_seat"
    who: int
    command: Annotated[OwnDie | Answer | Take | SetMeasure | NextTurn, Field(discriminator="do")]


_Ours = (
    BringIn | PutOn | TakeOff | SetUses | SetSuccesses | RevealAbility | RevealName | EditSeveral | Uncover
)
Edit = SetValue | ChangeSetUp | SetMeasure | SetHidden | PlaceToken | SetDoor | Reorder | Rename | Add | _Ours
Play = Proceed | Call | OwnDie | Decline | Jam | Open | Study | Take | Fire | NextTurn | EndFight | Treat
Option = SetDice | ShowWounds | ShowBriefing
Command = Annotated[Play | Edit | Answer | Nudge | Skip | Option | FromSeat, Field(discriminator="do")]
