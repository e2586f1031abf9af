"""The weights of the tactics' judgement. None is a rule.

They were found by self-play on random rosters: each side kept what did best against the other, with a small
charge for each round that a fight took. Those of the targets were then set by the edits that they turned
round (`tests.benchmarks.sense`). A pair is for the party, then for the enemies.
"""

# --- What a target is worth
# The part of a wound's price that is the wound itself; the rest is the harm that the fall takes away.
WOUND_SHARE = (0.08, 0.5)
# How many wounds of effort an evasion slot adds, if it is sure to work.
SLOT_WEIGHT = 1.4
OBJECTIVE_WEIGHT = 8.0
# How much an enemy that is not yet found draws a fighter.
UNSEEN_WEIGHT = 0.62
# How far a fighter's menace goes by where it stands, not by what it could do.
PLACE_SHARE = 0.45
# Before its first turn, each move that it has to make takes this much off its menace.
OPENING_DELAY = 2.0
LEAST_MENACE = 0.02
# How much of the harm that suppression could stop is no reason to kill.
PINNABLE = (0.2, 0.0)
# Wounds take no harm away until the last one, so each further wound to go takes this much off.
BULK = (0.1, 0.0)

# --- What an attack is worth
# The share of the attacks left over when a target falls that find another.
SHOT_SPILL = 0.49
BLOW_SPILL = 0.19
BLADE_WEIGHT = 0.9
# Harm done this turn, against the prospect of it.
NOW = (1.8, 2.8)
# Moving first is weighed only if it makes the attack this many times better.
LUNGE_GAIN = 1.04
# Under this share of its threat, a heavy gun or a blade thinks of giving the attack up to move.
FEEBLE = 0.54
# Harm put off by suppression, against harm ended. It is set low, since suppression drags a fight out.
PIN = (0.62, 0.4)
# What points that no attack wants could do instead, as a share of the fighter's menace.
SPARE_POINTS = 0.077

# --- What a treatment is worth, in wounds
# For each failed death save of the dying, and the one to come.
LIFE = 0.15
# An ally who gets up takes a hit.
SOAK = 1.0
# And it fights for so many turns.
RESCUE_TURNS = 0.3

# --- The outlook on one foe
# The share of turns after the next.
MY_LATER_TURNS = 0.59
THEIR_LATER_TURNS = 0.071
# What each turn of walking takes off later harm.
DELAY = 0.64
# The last move of the walk comes with an attack, so it counts only this much.
LAST_MOVE = 0.14
# How sure it is that a foe beyond its best range will come nearer.
DRIFT = 0.39
# The chance that half a move gets round a wall.
BLIND = 0.41
# The share of its harm that is left to a gun that must first leave melee.
BREAKING_AWAY = 0.9
# How far a poor mark is passed over for an ally.
CONSPICUOUS = 0.17
# The share of a foe's best harm that a wary fighter puts up with for a shot.
WARY = 0.15
# A keen one puts up with this many times more.
KEEN = 25.0
# A longer move must be this much better.
WORTHWHILE = 0.01

# --- What a place is worth
# Harm that it may take, against harm that it may do.
CAUTION = (1.7, 0.42)
# How much each ally takes of the enemy's fire.
CROWD = 1.5
# How far its own price adds to its caution.
FRAIL = 0.7
# What is left of that with no attack in reach.
IDLE_CAUTION = 0.45
# And what each round takes off it.
FADING = 0.02
# After so many rounds in which nobody is hurt, nobody holds back.
CALM_ROUNDS = 3
# The share of its harm that counts, from a foe who has not found it.
HIDDEN_DANGER = 0.71
FREE_ATTACK = 2.6
# As shares of a turn's harm: the gain for which it thinks of moving, and what a move and each point cost.
LEAST_GAIN = 0.01
MOVE_PRICE = 0.01
POINT_PRICE = 0.028

# --- What an ability is worth
# The most turns that anyone looks ahead, and what the gain of such a turn counts for.
HORIZON = 3.0
LATER = 0.8
# The chance a round of a wound or a fall that sets an ability off, or that an action is taken.
SET_OFF = 0.5
# A wound restored to one who is not about to fall.
MENDING = 0.5
# A wound done to its own side.
OWN_GOAL = 1.5
# A further turn of a condition that has not run out.
RENEWAL = 0.1
# As shares of its threat: a scarce use kept for later, and a point on a roll that is no attack's.
SCARCE = 0.4
SMALL_BOOST = 0.01
# The share of the hits on a fighter for which it has an evasion slot.
EVADED = 0.5
# What is left of healing and shielding once the fight has to be ended.
IMPATIENT_CARE = 0.1
LEAST_USE = 0.005

# --- Objectives
# The party plays for the place if that draws no more than this share of the fire that fighting on would.
RUNNING = 1.0
WORKING = 1.3
# How much more that fire counts if it is as much as the wounds of those whom the objective needs.
VITAL = 2.0
# It allows this many times the rounds that a device should take, and so many cm for mishaps on the way.
BAD_LUCK = 1.4
SPARE_CM = 2.0
# What the fire of enemies yet to come counts for, against fighting on.
COMING = 0.8
# A doll helps at the device if it has more than this share of the quickest one's skill.
HELPER = 0.2
# It stops holding back when it has less than this many times the rounds that it expects to need.
TIME_IN_HAND = 2.0
# How much more careful enemies are when time is on their side.
STALLING = 2.0
# The enemies' price of a runner, an operator and the protected ally, against any other.
RUNNER_WEIGHT = 1.5
OPERATOR_WEIGHT = 3.0
WARD_WEIGHT = 4.0
# What harm to the protected ally counts for, to the dolls and to itself.
GUARDING = 2.0
WARD_CAUTION = 20.0
