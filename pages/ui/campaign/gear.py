"""Buying, selling, swapping and upgrading, and the party's stash."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import streamlit as st

from pages.ui import pickers, widgets
from pages.ui.campaign.desk import Desk, attempt, say_done
from pages.ui.campaign.dolls import carried, means
from pages.ui.words import md, plain, show_problems, t
from rules.campaign import trading
from rules.campaign.party import Member, armoury
from rules.campaign.record import Known, Traded
from rules.campaign.trading import Holder
from rules.plan.limits import MAX_PRICE
from scenarios.text.scenes import money

# Makes the trade when it is called, since a price may be typed and the button pressed in one move.
_Offer = Callable[[], Traded]


def draw(desk: Desk) -> None:
    form, stash = st.columns([3, 2], border=True)
    with form:
        _form(desk)
    with stash:
        _stash(desk)


def _living(desk: Desk) -> list[Member]:
    """One who is yet to join may shop beforehand."""
    return [one for one in desk.party.members if not one.is_former]


def _form(desk: Desk) -> None:
    acts = {name: t(f"campaign.act.{name}") for name in _ACTS}
    with st.container(horizontal=True, vertical_alignment="center"):
        act = pickers.choose(
            st.segmented_control,
            t("campaign.trade.act"),
            acts,
            key="campaign.act",
            required=True,
            label_visibility="collapsed",
        )
        st.badge(t("terms.source.ours"), help=t("campaign.trade.ours"))
    holders: list[Holder] = [one.known for one in _living(desk)]
    if act in ("sell", "swap"):
        holders += ["stash"] * bool(desk.party.stash)
    if act == "swap":  # what the dead and the retired have left
        holders += [
            one.known for one in desk.party.members if one.known not in holders and _held(desk, one.known)
        ]
    if not holders:
        st.info(t("campaign.trade.nobody"))
        return
    who = _choose_holder(desk, "who", holders)
    member = next((one for one in desk.party.members if one.known == who), None)
    st.caption(
        f"{means(desk, member)}  \n{carried(member)}"
        if member
        else t("campaign.trade.shared" if act == "sell" else "campaign.stash")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer = _ACTS[act](desk, who)
    if isinstance(offer, str):
        st.info(offer)
        return
    trade = offer()
    refusals = trading.refusals(desk.campaign, trade)
    with st.container():
        show_problems(refusals, st.error, places=False)
        show_problems(() if refusals else trading.warnings(desk.campaign, trade), places=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.button(
            t(f"campaign.do.{act}"),
            key="campaign.trade",
            owner=(desk.key(), trade.moves),
            on_click=lambda: _make(desk, offer()),
            disabled=bool(refusals),
            type="primary",
        )
        if member and trade.payments:
            after = member.purse + trade.payments[0].funds
            st.caption(t("campaign.trade.left", before=money(member.purse), after=money(after)))


def _make(desk: Desk, trade: Traded) -> None:
    if attempt(desk.downtime.trade, trade):
        say_done(desk)


def _held(desk: Desk, holder: Holder) -> list[Known]:
    return trading.held_by(desk.campaign, desk.party, holder)


def _choose_holder(desk: Desk, label: str, holders: Iterable[Holder]) -> Holder:
    by_id = {one.id if isinstance(one, Known) else 0: one for one in holders}
    names = {id: one.name if isinstance(one, Known) else plain("campaign.stash") for id, one in by_id.items()}
    return by_id[pickers.choose(st.selectbox, t(f"campaign.trade.{label}"), names, key=desk.key(label))]


def _choose_item(desk: Desk, label: str, items: Iterable[Known], key: str) -> Known:
    by_id, stock = {item.id: item for item in items}, armoury(desk.campaign)
    names = {
        id: plain(
            "campaign.trade.priced", name=item.name, cost=money(stock[id].cost), load=money(stock[id].load)
        )
        if id in stock
        else item.name
        for id, item in by_id.items()
    }
    return by_id[pickers.choose(st.selectbox, t(f"campaign.trade.{label}"), names, key=desk.key(key))]


def _price(desk: Desk, usual: float, *about: object, least: float = 0.0) -> Callable[[], float]:
    """A price that the GM has typed lasts until the trade is another, or has been made."""
    key = desk.key("price", len(desk.campaign.record), usual, *about)
    st.number_input(
        t("campaign.trade.price"),
        least,
        float(MAX_PRICE),
        float(usual),
        1.0,
        "%g",
        key,
        t("campaign.trade.price_help"),
        width=150,
    )
    return lambda: float(st.session_state.get(key, usual))


def _buy(desk: Desk, who: Holder) -> _Offer | str:
    if not isinstance(who, Known) or not (stock := trading.on_sale(desk.campaign)):
        return t("campaign.trade.no_armoury")
    item = _choose_item(desk, "item", stock, "bought")
    price = _price(desk, trading.cost_of(desk.campaign, item), "buy", item.id)
    return lambda: trading.buying(desk.campaign, who, item, price())


def _sell(desk: Desk, who: Holder) -> _Offer | str:
    if not (held := _held(desk, who)):
        return t("campaign.trade.has_nothing")
    item = _choose_item(desk, "item", held, "held")
    price = _price(desk, trading.cost_of(desk.campaign, item), "sell", item.id)
    sharers = [one.known for one in desk.party.members if one.is_in_party]
    return lambda: trading.selling(desk.campaign, who, item, price(), sharers)


def _swap(desk: Desk, who: Holder) -> _Offer | str:
    others: list[Holder] = [one.known for one in _living(desk) if one.known != who]
    others += ["stash"] * isinstance(who, Known)
    if not (held := _held(desk, who)) or not others:
        return t("campaign.trade.has_nothing" if others else "campaign.trade.nobody")
    item = _choose_item(desk, "item", held, "held")
    to = _choose_holder(desk, "to", others)
    theirs = {one.id: one for one in _held(desk, to)}
    names = {0: plain("campaign.nothing"), **{id: one.name for id, one in theirs.items()}}
    key = desk.key("in_return", len(desk.campaign.record))
    back = pickers.choose(st.selectbox, t("campaign.trade.in_return"), names, key=key)
    return partial(trading.swapping, who, item, to, theirs.get(back))


def _upgrade(desk: Desk, who: Holder) -> _Offer | str:
    if not isinstance(who, Known) or not (held := _held(desk, who)):
        return t("campaign.trade.has_nothing")
    old = _choose_item(desk, "old", held, "held")
    if not (others := trading.replacements(desk.campaign, old)):
        return t("campaign.trade.no_upgrade")
    new = _choose_item(desk, "new", others, "new")
    price = _price(
        desk, trading.upgrade_cost(desk.campaign, old, new), old.id, new.id, least=-float(MAX_PRICE)
    )
    return lambda: trading.upgrading(desk.campaign, who, old, new, price())


# Each draws its choices, and gives the offer or else why there is none.
_ACTS: Mapping[str, Callable[[Desk, Holder], _Offer | str]] = {
    "buy": _buy,
    "sell": _sell,
    "swap": _swap,
    "upgrade": _upgrade,
}


def _stash(desk: Desk) -> None:
    st.markdown(f"**{t('campaign.stash')}**")
    if not desk.party.stash:
        st.caption(t("campaign.trade.stash_empty"))
    dolls = {one.known.id: one.known for one in _living(desk)}
    names = {id: md(doll.name) for id, doll in dolls.items()}
    for at, (item, count) in enumerate(Counter(desk.party.stash).items()):
        key = desk.key("give", item.id, at)

        def give(key: str = key, item: Known = item) -> None:
            if doll := dolls.get(widgets.sent_by(key)):
                _make(desk, trading.swapping("stash", item, doll))

        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(md(item.name + f" ×{count}" * (count > 1)), width="stretch")
            if dolls:
                widgets.button(
                    t("campaign.trade.give"),
                    key=key,
                    widget=st.menu_button,
                    options=list(names),
                    format_func=lambda id: names.get(id, id),
                    on_click=give,
                )
    with st.container():
        show_problems(
            (each for one in _living(desk) for each in trading.strains(desk.campaign, one)), places=False
        )
