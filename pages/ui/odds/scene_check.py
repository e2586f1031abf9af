"""A planned scene's check, rolled on the Checks page. Nothing is recorded."""

import streamlit as st

from pages.ui import shell
from pages.ui.odds import pickers, rolling
from pages.ui.words import language, md, plain, t
from rules.core.codes import Roll
from rules.core.scenes import is_passed_by, may_roll
from rules.forecast.scene_figures import places_in
from rules.odds.branching import chance
from rules.odds.occasions import Gathering, Occasion
from rules.odds.scenes import party_alone, scene_odds
from rules.plan.plans import Cycle, Scenario
from rules.plan.scenes import Scene, SceneCheck
from scenarios.text import rolls
from scenarios.text.scenes import check_text, consequence_text, scene_lines, scene_title


def checks_of(cycle: Cycle) -> dict[int, tuple[Scene, SceneCheck]]:
    """By place among its scenes, in the order of play."""
    return {at: (scene, scene.check) for at, scene in cycle.scenes_in_order() if scene.check}


def draw(scenario: Scenario, planned: Cycle, index: int) -> None:
    checks, party = checks_of(planned), party_alone(scenario.attending(scenario.cycles[index]))
    able = {doll.name: doll for doll in party.fighters if may_roll(doll)}
    if not able:
        st.info(t("checks.scene.nobody"))
        return
    ahead = places_in(planned, scenario.cycles[index])
    due = next((at for at in checks if at in ahead), None)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        names = {
            at: f"{scene_title(language(), scene, at)} · {plain(f'scenes.at.{scene.at}')}"
            for at, (scene, _) in checks.items()
        }
        at = pickers.choose("scenes.scene", f"checks.scene.{index}", names, start=due, width=380)
        (scene, check), tag = checks[at], f"scene.{index}.{at}"
        rollers = [doll for doll, _ in scene_odds(party, scene).rolls]
        if check.who == "best":
            everyone = dict(zip(able, able, strict=True))
            name = pickers.choose(
                "checks.who", f"checks.who.{tag}", everyone, start=rollers[0].name, width=200
            )
            rollers = [able[name]]
        one_off = pickers.whole("checks.one_off", f"checks.one_off.{tag}", width=170)
    for doll in rollers:
        doll.one_off = one_off
    occasion = Occasion(Roll.NON_COMBAT, check.stat, check.difficulty, one_off, tag=tag)
    met = Gathering(occasion, party, rollers, [])
    share = chance(met.checks(rollers[0])[0]) if check.who == "best" else scene_odds(party, scene).chance
    st.markdown(md(check_text(language(), check)))
    passes = rolling.draw_checks(met, {t("checks.scene.chance"): rolls.percent(share)})
    if len(passes) == len(rollers):
        passed = is_passed_by(sum(passes), len(rollers))
        follows = consequence_text(language(), scene, passed) or plain("scenes.nothing")
        verdict = t("checks.scene.passed" if passed else "checks.scene.failed", follows=follows)
        (st.info if passed else st.warning)(verdict)
    elif results := scene_lines(language(), scene)[1:]:
        st.caption(md("\n".join(results)))
    st.page_link(shell.script("tracker"), label=t("checks.scene.unrecorded"), icon=":material/arrow_forward:")
