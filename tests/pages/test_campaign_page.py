import time

import pytest

from pages.ui import forecasts, session
from rules.campaign import trading
from rules.campaign.party import party_at
from rules.campaign.record import Noted
from rules.referee.commands import SetDice
from tests.campaign import fight, plan
from tests.pages.driver import name_of, open_page, text_of


@pytest.fixture
def id():
    id = session.library().add(plan())
    session.library().open(id)
    return id


def run(page, **state):
    """AppTest forgets which tab, fold or popover is open after each run."""
    for key, value in state.items():
        page.session_state[key] = value
    page.run()
    assert not page.exception, page.exception
    return page


def find(widgets, part):
    return next(one for one in widgets if part in name_of(one))


def members(id):
    return party_at(session.campaigns().load(id), None).members


def test_the_library_says_where_the_group_stands_once_it_has_played(id, monkeypatch):
    page = open_page("library")
    assert "Next" not in text_of(page)
    fight(session.fights(), id, 0, "small", wounds={0: 1}, dead=[1])
    assert "Large fight: Secret title**  \nAra (Wound 1/3) · Bo (Dead)" in text_of(run(page))
    assert [name_of(one) for one in page.button if one.proto.type == "primary"] == ["campaign.go_on"]
    fights, pages = session.fights(), []
    monkeypatch.setattr("streamlit.switch_page", pages.append)  # AppTest cannot, from a callback
    for _ in range(2):  # the second time, it returns to the fight that it started
        page = open_page("library")
        page.button(key="campaign.go_on").click()
        run(page)
        fights.play(fights.running().mark, SetDice(typed=()))
    assert [one.origin.size for one in fights.journal.fights(id)] == ["large", "small"]
    assert [path.stem for path in pages] == ["tracker"] * 2


def test_overspending_warns_and_goes_through_at_the_price_just_typed(id):
    gear = {"campaign.tab": "Gear"}
    page = run(open_page("campaign"), **gear)
    find(page.selectbox, "bought").select_index(1)
    assert "Ara is overspent by 80." in text_of(run(page, **gear))
    find(page.number_input, "price").set_value(90)
    page.button(key="campaign.trade").click()
    run(page, **gear)
    assert (members(id)[0].purse, members(id)[0].sheet.weapons) == (-20, ("Pistol", "Cannon"))
    assert "gained Cannon" in text_of(open_page("roster"))


def test_a_sale_is_marked_once_its_purchase_is_taken_back(id):
    campaigns, campaign, ara = session.campaigns(), session.campaigns().load(id), members(id)[0].known
    cannon = trading.on_sale(campaign)[1]
    bought, _ = (
        campaigns.enter(id, deal(campaign, ara, cannon)) for deal in (trading.buying, trading.selling)
    )
    page = run(open_page("campaign"), **{"campaign.tab": "Log"})
    assert "only the funds count" not in text_of(page)
    campaigns.take_back(id, bought.id)
    assert "only the funds count: Cannon" in text_of(run(page, **{"campaign.tab": "Log"}))


def test_only_the_latest_night_is_forecast_and_an_entry_can_be_taken_back(id, monkeypatch):
    then = time.time() - 7 * 86400
    with monkeypatch.context() as last_week:
        last_week.setattr(time, "time", lambda: then)
        fight(session.fights(), id, 0, "small")
    fight(session.fights(), id, 0, "large", dead=[1])
    asked, real = [], forecasts.cycle_forecast
    monkeypatch.setattr(forecasts, "cycle_forecast", lambda *plan: asked.append(plan) or real(*plan, runs=1))
    log = {"campaign.tab": "일지"}
    page = run(open_page("campaign", language="ko"), **log)
    assert len(asked) == 1
    assert "예측: " in text_of(page)
    find(page.button, "take_back").click()
    run(page, **log)
    assert members(id)[1].presence == "here"


def test_a_long_night_forecasts_its_earlier_fights_only_on_a_click(id, monkeypatch):
    fought = [fight(session.fights(), id, at // 2, ("small", "large")[at % 2]).mark.id for at in range(5)]
    asked, tab = [], {"campaign.tab": "Log"}
    monkeypatch.setattr("pages.ui.campaign.log.forecast_at_start", asked.append)
    page = run(open_page("campaign"), **tab)
    assert asked == fought[1:]
    find(page.button, "foretell").click()
    run(page, **tab)
    assert asked[4:] == fought


def test_a_damaged_entry_is_named_and_can_be_dismissed(id):
    session.campaigns().enter(id, Noted(night="2031-01-18", text="Lost"))
    with session.database().transaction() as sql:
        sql.execute("UPDATE entries SET body = '{'")
        sql.execute("UPDATE records SET stamp = 1")
    page = open_page("campaign")
    assert "is damaged and is left out" in text_of(page)
    find(page.button, "dismiss").click()
    assert "damaged" not in text_of(run(page))
