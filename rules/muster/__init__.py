"""Turns sheets and a plan into a `Battle`. It copies everything in, so later edits do not reach it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from rules.core.codes import UNSET, Cover, Goal, Kind, Layout, Refill, Side, Stat, Status, Tactic
from rules.core.conditions import recount
from rules.core.ending import wear_down
from rules.core.state import Arm, Battle, Fighter, Rules, SetUp, has_heavy, has_medical_gear
from rules.core.weapons import is_gun
from rules.maps.ground import lay_terrain, line_up, mark_place, take_places
from rules.muster.abilities import abilities_of, code_of, take_in
from rules.muster.scenes import AMBUSHED
from rules.plan.limits import MAX_RATE
from rules.plan.plans import Fight, Group, Scenario, Sides
from rules.plan.rulings import Rulings
from rules.plan.sheets import STATS, Character, Doll, Enemy, Gear, Weapon
from rules.plan.underway import WornDoll


def rules_of(rulings: Rulings) -> Rules:
    values: dict[str, Any] = {
        **dict(rulings),
        "meeting_beats": rulings.beat == "meet",
        "even_melee": rulings.melee == "even",
        "commander_aids_initiative_only": rulings.commander_bonus == "initiative",
        "evasion_refill": Refill[rulings.evasion_refill.upper()],
        "evasion_penalty_ends_with_turn": rulings.evasion_penalty_lasts == "turn",
    }
    return Rules(**{field.name: values[field.name] for field in fields(Rules)})


def _amount(written: int | str) -> tuple[int, bool]:
    """The number, and whether brute is added to it."""
    return (written, False) if isinstance(written, int) else (int(written[1:] or 0), True)


def arm(weapon: Weapon, gear: Iterable[Gear] = ()) -> Arm:
    """A weapon with every modification in `gear` that fits it."""
    fitted = [item.modification for item in gear if weapon.kind in item.modification.fits]
    damage, damage_adds_brute = _amount(weapon.damage)
    penetration, penetration_adds_brute = _amount(weapon.penetration)
    armed = Arm(
        name=weapon.name,
        kind=Kind[weapon.kind.upper()],
        damage=damage + sum(change.damage for change in fitted),
        damage_adds_brute=damage_adds_brute,
        penetration=penetration + sum(change.penetration for change in fitted),
        penetration_adds_brute=penetration_adds_brute,
        accuracy=weapon.accuracy + sum(change.accuracy for change in fitted),
        evasion_penalty=weapon.evasion_penalty,
    )
    if weapon.range is not None:
        armed.range = float(max(weapon.range + sum(change.range for change in fitted), 0))
        armed.rate = min(max(weapon.rate + sum(change.rate for change in fitted), 1), MAX_RATE)
    return armed


def bare_hands() -> Arm:
    """Ours: damage 1, penetration 0. It has no name; screens word it."""
    return Arm(name="", kind=Kind.MELEE, unarmed=True)


def natural_tactic(fighter: Fighter) -> Tactic:
    """The tactic that follows from a fighter's gear."""
    guns = any(is_gun(weapon) for weapon in fighter.weapons)
    blade = any(not is_gun(weapon) and not weapon.unarmed for weapon in fighter.weapons)
    if has_medical_gear(fighter):
        return Tactic.SUPPORT
    if not guns or (blade and fighter.brute > fighter.precision):
        return Tactic.RUSH
    return Tactic.GUARD if has_heavy(fighter) else Tactic.ADVANCE


def equip(
    scenario: Scenario, sheet: Character, group: Group | None = None, *, as_ally: bool = False
) -> Fighter:
    """A fighter with its gear counted in. A group's tiers replace the sheet's, before gear.

    What its abilities add counts once it is in a battle.
    """
    is_foe = not (as_ally or isinstance(sheet, Doll))
    weapons = {weapon.name: weapon for weapon in scenario.weapons}
    armoury = {item.name: item for item in scenario.gear}
    gear = [armoury[name] for name in sheet.gear]
    stats = {}
    for stat in STATS:
        tier = getattr(group, stat, None)
        bonus = sum(getattr(item.bonus, stat) for item in gear)
        stats[stat] = max(
            (getattr(sheet, stat) if tier is None else tier) + bonus, 1 if stat == "wound" else 0
        )
    evasion_slots = sum(item.evasion_slots for item in gear)
    medical_slots = sum(item.medical_slots for item in gear)
    fighter = Fighter(
        id=0,
        side=Side.ENEMIES if is_foe else Side.PARTY,
        name=sheet.name,
        sheet=sheet.name,
        max_wound=stats["wound"],
        wound=stats["wound"],
        cognition=stats["cognition"],
        precision=stats["precision"],
        toughness=stats["toughness"],
        brute=stats["brute"],
        grace=stats["grace"],
        weapons=[*(arm(weapons[name], gear) for name in sheet.weapons), bare_hands()],
        evasion_bonus=sum(item.bonus.evasion for item in gear),
        max_evasion_slots=evasion_slots,
        evasion_slots=evasion_slots,
        max_medical_slots=medical_slots,
        medical_slots=medical_slots,
        has_jammer=any(item.jammer for item in gear),
        commander=isinstance(sheet, Doll) and sheet.commander,
        falls_like_doll=not isinstance(sheet, Enemy) or sheet.falls_like_doll,
        penalty_revealed=not is_foe,
        is_ally=as_ally,
        sheet_code=code_of(sheet.name),
        abilities=abilities_of(scenario, sheet, is_foe=is_foe),
    )
    if isinstance(sheet, WornDoll):
        wear = sheet.wear
        lost = wear.wounds, wear.medical_slots, wear.evasion_slots
        wear_down(rules_of(scenario.rulings), fighter, *lost, wear.is_down)
    tactic = (group.tactic if group else None) or sheet.tactic
    fighter.tactic = Tactic[tactic.upper()] if tactic else natural_tactic(fighter)
    return fighter


def set_up_of(fight: Fight) -> SetUp:
    """Unless the plan says otherwise, the side that springs an ambush hides and jams, and nobody else."""
    hiding: Sides = fight.hiding or fight.ambush
    jamming: Sides = fight.jamming or fight.ambush
    objective = fight.objective
    return SetUp(
        distance=float(fight.distance),
        visibility=fight.visibility,
        weather=fight.weather,
        hide_difficulty=fight.hide_difficulty,
        spot_difficulty=fight.spot_difficulty,
        evade_difficulty=fight.evade_difficulty,
        ambushed=AMBUSHED[fight.ambush],
        party_hides=hiding in ("party", "both"),
        enemies_hide=hiding in ("enemies", "both"),
        party_jams=jamming in ("party", "both"),
        enemies_jam=jamming in ("enemies", "both"),
        goal=Goal[objective.kind.upper()],
        goal_rounds=objective.rounds,
        focus_fire=fight.focus_fire,
        finish_downed=fight.finish_downed,
        goal_cm=float(fight.distance if objective.distance is None else objective.distance),
        goal_successes=objective.successes,
        goal_stat=Stat[objective.stat.upper()],
        goal_difficulty=objective.difficulty,
        goal_text=objective.text,
        protects=any(group.name == objective.protect for group in fight.allies),
        round_limit=objective.limit or 0,
        rout_at=objective.rout_at,
        ambushers_hide=fight.hiding is None,
        ambushers_jam=fight.jamming is None,
    )


def enlist(battle: Battle, fighter: Fighter) -> None:
    """Give a fighter its id and the last place in the order."""
    _join(battle, fighter)
    recount(battle)


def _join(battle: Battle, fighter: Fighter) -> None:
    fighter.id = len(battle.fighters)
    fighter.spotted_by = [False] * fighter.id
    battle.fighters.append(fighter)
    battle.order.append(fighter.id)
    for other in battle.fighters:
        other.spotted_by.append(False)
    take_in(battle, fighter)


def assemble(rulings: Rulings, fighters: Iterable[Fighter], fight: Fight | None = None) -> Battle:
    """A battle of exactly these fighters, played with a tape measure in the setting of `fight`."""
    battle = Battle(rules_of(rulings), set_up_of(fight or Fight()), [], [])
    for fighter in fighters:
        _join(battle, fighter)
    recount(battle)
    return battle


def number_copies(fighters: Sequence[Fighter]) -> None:
    """Number the fighters that share a name, passing over any name that is in use. The rest keep theirs."""
    copies = Counter(fighter.name for fighter in fighters)
    numbers: Counter[str] = Counter()
    for fighter in fighters:
        if copies[name := fighter.name] > 1:
            numbers[name] += 1
            while f"{name} {numbers[name]}" in copies:
                numbers[name] += 1
            fighter.name = f"{name} {numbers[name]}"


def _copies(scenario: Scenario, fight: Fight, *, as_allies: bool) -> Iterator[Fighter]:
    sheets = {enemy.name: enemy for enemy in scenario.enemies}
    for index, group in enumerate(fight.allies if as_allies else fight.enemies):
        for _ in range(group.count):
            fighter = equip(scenario, sheets[group.name], group, as_ally=as_allies)
            fighter.group, fighter.arrives, fighter.on_call = index, group.arrives, group.on_call
            fighter.status = Status.WAITING if group.arrives > 1 or group.on_call else Status.STANDING
            fighter.is_objective = not as_allies and group.name == fight.objective.target
            fighter.is_protected = as_allies and group.name == fight.objective.protect
            fighter.hides = UNSET if group.hides is None else int(group.hides)
            fighter.label = group.label
            cover = fight.cover.party if as_allies else fight.cover.enemies
            fighter.cover = Cover[(group.cover or cover).upper()]
            if group.distance is not None and fight.map is None:
                fighter.ahead = float(fight.distance - group.distance)
                fighter.advance = fighter.ahead if as_allies else 0.0
            yield fighter


def muster(scenario: Scenario, fight: Fight, without_map: Layout = Layout.TAPE) -> Battle:
    """The party, each group of enemies, then the allies, before the opening rolls.

    A fight's map is always used if it has one. To leave out the absent, pass `scenario.attending(cycle)`.
    """
    fighters = [equip(scenario, doll) for doll in scenario.party]
    for doll in fighters:
        doll.cover = Cover[fight.cover.party.upper()]
    fighters += [*_copies(scenario, fight, as_allies=False), *_copies(scenario, fight, as_allies=True)]
    number_copies(fighters)
    battle = assemble(scenario.rulings, fighters, fight)
    if fight.map is not None:
        lay_terrain(battle, fight.map)
        line_up(battle, fight.distance)
        take_places(battle, fight.map)
    elif without_map == Layout.LINES:
        battle.set_up.layout = Layout.LINES
        line_up(battle, fight.distance)
    mark_place(battle, fight.objective.zone)
    return battle
