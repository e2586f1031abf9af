"""The rules' vocabulary. Saved fights hold these numbers: add members at the end, and never renumber."""

from enum import IntEnum, auto

NOBODY = -1
NO_WEAPON = -1
UNSET = -1


class Side(IntEnum):
    PARTY = 0
    ENEMIES = 1


class Status(IntEnum):
    STANDING = 0
    DOWN = auto()
    STABLE = auto()
    DEAD = auto()
    WAITING = auto()  # a reinforcement before its round, or its call
    ABSENT = auto()  # sits this fight out, or was taken off the table


class Kind(IntEnum):
    PISTOL = 0
    ASSAULT = auto()
    HEAVY = auto()
    MELEE = auto()


class Cover(IntEnum):
    NONE = 0
    LIGHT = auto()
    HEAVY = auto()


class Layout(IntEnum):
    """Where distances come from."""

    TAPE = 0  # the GM measures them; there are no coordinates
    LINES = auto()  # a forecast with no map: open ground, and each side keeps its cover
    MAP = auto()


class Goal(IntEnum):
    DEFEAT_ALL = 0
    DEFEAT_TARGET = auto()
    HOLD_OUT = auto()
    REACH = auto()
    OPERATE = auto()
    OTHER = auto()  # the GM says when it is met


class Stat(IntEnum):
    WOUND = 0
    COGNITION = auto()
    PRECISION = auto()
    TOUGHNESS = auto()
    BRUTE = auto()
    GRACE = auto()


class When(IntEnum):
    ALWAYS = 0
    ACTION = auto()
    OPENING = auto()
    TURN_START = auto()
    DEALS_WOUND = auto()
    TAKES_WOUND = auto()
    FALLS = auto()


class Who(IntEnum):
    SELF = 0
    OTHER = auto()  # the one aimed at, wounded or wounding
    FOES = auto()
    ALLIES = auto()  # less the carrier
    EVERYONE = auto()  # the carrier too


class Effect(IntEnum):
    NOTE = 0
    HEAL = auto()
    WOUND = auto()
    BLAST = auto()
    MODIFY = auto()
    CALL = auto()


class Outcome(IntEnum):
    UNFINISHED = 0
    WIN = auto()
    LOSS = auto()


class Refill(IntEnum):
    FIGHT = 0
    ROUND = auto()
    CYCLE = auto()


class Tactic(IntEnum):
    HOLD = 0
    ADVANCE = auto()
    RUSH = auto()
    SUPPORT = auto()
    GUARD = auto()
    SUPPRESS = auto()


class Difficulty(IntEnum):
    NORMAL = 5
    HARD = 7
    EXPERT = 9


class Act(IntEnum):
    MOVE = 0
    AIMED = auto()
    SPRINT = auto()
    MELEE = auto()
    SUPPRESS = auto()
    FULL_EVASION = auto()
    OVERWATCH = auto()
    STEP = auto()
    SNAPSHOT = auto()
    DISENGAGE = auto()
    MOUNT = auto()
    DETECT = auto()
    HEAL = auto()
    STABILISE = auto()
    ABILITY = auto()
    OPERATE = auto()
    DOOR = auto()


class Shot(IntEnum):
    AIMED = 0
    SNAPSHOT = auto()
    OVERWATCH = auto()


class Roll(IntEnum):
    INITIATIVE = 0
    DETECTION = auto()
    CONCEALMENT = auto()
    SHOT = auto()
    MELEE = auto()
    EVASION = auto()
    PENETRATION = auto()
    NON_COMBAT = auto()
    TREATMENT = auto()
    DEATH_SAVE = auto()
    ABILITY = auto()


class Choice(IntEnum):
    """What `who` decides about `whom`, and the answers."""

    EVADE = 0  # whom: the attacker. 1 or 0
    OVERWATCH = auto()  # whom: the mover. 1 or 0
    FREE_ATTACK = auto()  # whom: the mover. A melee weapon's index, or NO_WEAPON
    NEXT_TARGET = auto()  # whom: the burst's first target. A fighter's id, or NOBODY to stop
    TRIGGER = auto()  # the GM's: whether the ability just told to be due goes ahead. whom: its other. 1 or 0
    CAUGHT = auto()  # the GM's: whether the radius of the ability just fired takes in whom. 1 or 0
    ROLLER = auto()  # the party's: which doll rolls a scene's check. who: the likeliest. A doll's id


class Event(IntEnum):
    """What happened to `who`. `whom` and `amount` mean nothing unless noted."""

    ROUND = 0  # amount: its number; who: nobody
    TURN = auto()
    ARRIVED = auto()
    INITIATIVE = auto()  # amount: the total
    MOVED = auto()  # amount: cm
    FREE_ATTACK = auto()  # whom: the mover; amount: the weapon's index
    OVERWATCH_SHOT = auto()  # whom: the mover; amount: the weapon's index
    WOUNDED = auto()  # whom: the attacker; amount: wounds lost
    DOWNED = auto()
    FAILED_SAVE = auto()  # amount: failures so far
    DIED = auto()
    STABILISED = auto()
    HEALED = auto()  # whom: the medic; amount: wounds restored
    HID = auto()
    SPOTTED = auto()  # whom: the observer
    SUPPRESSED = auto()  # whom: the suppressor
    JAMMER_ON = auto()
    PENALTY_REVEALED = auto()  # whom: the doll who noticed
    ABILITY_DUE = auto()  # whom: its other, if any; amount: its index
    ABILITY_FIRED = auto()  # likewise
    CONDITION_ON = auto()  # whom: whose ability it was, if anyone's; amount: its index in the battle
    CONDITION_OFF = auto()  # amount: likewise
    OPERATED = auto()  # amount: successes so far
    ABILITY_LEARNT = auto()  # whom: the doll who noticed, if any; amount: its index
    DOOR_OPENED = auto()  # who: nobody, if it was the GM; amount: its index
    DOOR_SHUT = auto()  # likewise


class Refusal(IntEnum):
    ALLOWED = 0
    NOT_STANDING = auto()
    NO_POINTS = auto()
    ALREADY_MOVED = auto()
    TOO_FAR = auto()
    NO_ROUTE = auto()
    OFF_TABLE = auto()
    HEAVY_FIRED = auto()
    HEAVY_MOVED = auto()
    NEEDS_GUN = auto()
    NEEDS_PISTOL = auto()
    NEEDS_MELEE_WEAPON = auto()
    NEEDS_HEAVY = auto()
    NEEDS_SUPERCHARGER = auto()
    NEEDS_MEDICAL_GEAR = auto()
    NO_MEDICAL_SLOT = auto()
    SNAPSHOT_LIMIT = auto()
    ENGAGED = auto()
    NO_TARGET = auto()
    TARGET_GONE = auto()
    NOT_AN_ENEMY = auto()
    NOT_AN_ALLY = auto()
    UNDETECTED = auto()
    NO_SIGHT = auto()
    OUT_OF_RANGE = auto()
    NOT_ADJACENT = auto()
    UNHURT = auto()
    NOT_DOWN = auto()
    NO_SUCH_ABILITY = auto()
    NOT_HURT_ENOUGH = auto()
    WRONG_ROUND = auto()
    NO_USE_LEFT = auto()
    AIMED_AT_SELF = auto()
    NOTHING_TO_OPERATE = auto()
    NOT_AT_PLACE = auto()
    NO_DOOR = auto()
    NOT_AT_DOOR = auto()
    IN_DOORWAY = auto()
