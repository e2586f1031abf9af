"""The scenario on paper, and its characters on Cocofolia."""

import json
from functools import partial

import streamlit as st

from pages.ui import basis, session
from pages.ui.odds import party, pickers
from pages.ui.pickers import choose
from pages.ui.words import language, md, plain, t
from rules.plan.plans import Scenario
from rules.plan.sheets import Doll, Enemy
from scenarios.file import file_name
from scenarios.handouts.cocofolia import secrets_of, write_cocofolia
from scenarios.handouts.guises import Guise, guises
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.handouts.print_sheet.leaves import has_pages
from scenarios.handouts.scene_piece import has_scene_piece, write_scene_piece
from scenarios.text.problems import place


def draw(scenario: Scenario) -> None:
    now = party.usual_cycle()
    if now is not None:
        basis.draw(now, latest=True)
    paper, online = st.columns(2, border=True)
    with paper:
        _print_sheet(scenario)
    with online:
        _cocofolia(scenario if now is None else basis.of(now, latest=True).scenario, scenario)


def _print_sheet(scenario: Scenario) -> None:
    st.subheader(t("print.page.title"), anchor=False)
    st.markdown(t("print.page.about"))
    planned = [at for at, cycle in enumerate(scenario.cycles) if has_pages(cycle)]
    choices: dict[str, list[int] | None] = {"all": None, **{str(at): [at] for at in planned}, "none": []}
    names = {
        "all": plain("print.page.all_cycles"),
        **{str(at): place(language(), ("cycles", at), scenario) for at in planned},
        "none": plain("print.page.no_cycles"),
    }
    chosen = choose(
        st.selectbox, t("print.page.fights"), names, key="print.cycles", owner=session.stored().id
    )
    cycles = choices[chosen]
    title = plain("send.players.file", title=scenario.title) if chosen == "none" else scenario.title
    with st.container(horizontal=True):
        dolls = pickers.switch("print.page.dolls", "print.dolls", True)
        rules = pickers.switch("print.page.rules", "print.rules", True)
    if not ((planned and chosen != "none") or rules or (dolls and scenario.party)):
        st.info(t("print.page.nothing"))
        return
    campaign = None if basis.is_switched_back() else session.campaign()
    st.download_button(
        t("print.page.download_players" if chosen == "none" else "print.page.download"),
        partial(
            write_print_sheet,
            language(),
            scenario,
            cycles,
            dolls=dolls,
            rules=rules,
            campaign=campaign,
            pictures=session.library().pictures.get,
        ),  # made on the click
        file_name(title, "html"),
        "text/html",
        key="print.download.players" if chosen == "none" else "print.download",
        on_click="ignore",
        icon=":material/print:",
        type="primary",
    )


def _pieces(scenario: Scenario) -> tuple[dict[str, Guise], dict[str, str]]:
    """Everyone, then each enemy at the tiers and under the labels that fights give it; and their names."""
    sheets = pickers.characters(scenario)
    pieces, names = {key: Guise(sheet) for key, sheet in sheets.items()}, pickers.labels(sheets)
    for guise in guises(scenario):
        sheet, label = guise
        key, name = f"{sheet.wound}.{sheet.toughness}:{sheet.name}\n{label}".strip(), sheet.name
        if sheet not in scenario.enemies:
            name = plain("print.page.variant", name=name, wound=sheet.wound, toughness=sheet.toughness)
        pieces[key], names[key] = (
            guise,
            plain("print.page.labelled", name=name, label=label) if label else name,
        )
    return pieces, names


def _cocofolia(scenario: Scenario, plan: Scenario) -> None:
    st.subheader(t("print.page.piece_title"), anchor=False)
    sheets, names = _pieces(scenario)
    if not sheets:
        st.info(t("print.page.nobody"))
        return
    st.markdown(t("print.page.piece_about"))
    cycles = {f"scenes.{at}": at for at, cycle in enumerate(plan.cycles) if has_scene_piece(cycle)}
    for key, at in cycles.items():
        names[key] = plain("print.page.scenes", cycle=place(language(), ("cycles", at), plan))
    key = choose(st.selectbox, t("print.page.character"), names, key="print.character")
    if key in cycles:
        piece = write_scene_piece(language(), plan, cycles[key], basis.of(cycles[key], latest=True).scenario)
        st.code(piece, language=None, wrap_lines=True, height=130)
        st.caption(t("print.page.scenes_note"))
    else:
        piece = _character(scenario, *sheets[key])
    with st.expander(t("print.page.palette")):
        st.text(json.loads(piece)["data"]["commands"])


def _character(scenario: Scenario, sheet: Doll | Enemy, label: str) -> str:
    piece = write_cocofolia(language(), scenario, sheet, label)
    st.code(piece, language=None, wrap_lines=True, height=130)
    if isinstance(sheet, Enemy):
        st.caption(t("print.page.enemy_note"))
    if secrets := secrets_of(language(), scenario, sheet):
        with st.expander(t("print.page.secrets"), icon=":material/visibility_off:"):
            st.markdown("\n".join(f"- {md(line)}" for line in secrets))
    return piece
