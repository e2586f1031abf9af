"""What the players get of a campaign: the log for their chat, and their dolls' sheets."""

import re
from datetime import UTC

import pytest

from rules.campaign import trading
from rules.campaign.closing import closing
from rules.campaign.nights import nights
from rules.campaign.party import party_at
from rules.campaign.progress import known_cycle
from rules.campaign.record import Corrected, Known, Noted, Part, PlayedScene, Retired, Rolled, Toll
from rules.plan.underway import Wear
from scenarios.handouts.chat_log import write_chat_log
from scenarios.handouts.print_sheet.doll_sheets import write_doll_sheets
from scenarios.playing import Fights
from scenarios.storage.database import Database
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.record import Chronicler
from tests.campaign import fight, plan


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A night in which Bo dies, then some shopping and a wound in the second cycle."""
    database = Database(tmp_path_factory.mktemp("played"))
    fights = Fights(database)
    id, campaigns = fights.library.add(plan()), fights.campaigns
    start = campaigns.load(id)
    ara = party_at(start, None).members[0].known
    scene = PlayedScene(
        cycle=known_cycle(start, 0),
        part=Part.BEFORE,
        scene=Known(id=900, name="Secret trap"),
        result="failed",
        ambush="enemies",
        rolls=[Rolled(doll=ara, face=2, passed=False)],
        tolls=[Toll(doll=ara, wear=Wear(wounds=1))],
    )
    campaigns.enter(id, scene.but(ambush=None))
    saved = fight(fights, id, 0, "small", dead=[1])
    campaigns.enter(id, scene.but(part=Part.BETWEEN, scene=Known(id=901, name="Secret omen")))
    campaigns.enter(id, closing(campaigns.load(id), 0))
    [night] = nights(campaigns.load(id).record, UTC)
    for entry in (
        trading.buying(start, ara, trading.on_sale(start)[1]),
        Corrected(doll=ara, cycle=known_cycle(start, 1), wear=Wear(wounds=1, medical_slots=2)),
        Retired(doll=ara, cycle=known_cycle(start, 2)),
        Noted(night=night.date, text="Secret: Ara is the traitor", recap="Same time next week."),
    ):
        campaigns.enter(id, entry)
    yield campaigns.load(id), {saved.mark.id: saved.state}.get
    database.close()


def chat(played, language="en", **options):
    campaign, states = played
    return write_chat_log(language, campaign, nights(campaign.record, UTC), states, **options)


def test_the_chat_tells_the_night(played):
    assert re.sub(r"\d{4}-\d\d-\d\d", "DATE", chat(played)).splitlines() == [
        "Thaw",
        "",
        "Night 1 · DATE",
        "Same time next week.",
        "• Cycle 1 · Scene",
        "   Ara: takes 1 wound",
        "• Cycle 1 · Small fight",
        "   Won in round 1 · 3 wounds taken",
        "   Against: Drone ×2, Tall shape",
        "   Fallen: Bo",
        "• Cycle 1 is over",
        "   Funds +30 each: Ara",
        "   Loot: Kit",
        "• Ara buys Cannon for 150.",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_chat_holds_no_secret_and_titles_only_when_asked(played, language):
    def secrets(text):
        return set(re.findall(r"Secret (\w+)", text))

    campaign, states = played
    assert "Secret" not in chat(played, language)
    assert secrets(chat(played, language, titles=True)) == {"cycle", "title", "trap", "omen"}
    assert "traitor" not in chat(played, language, titles=True)
    own = [line for entry in campaign.record for line in Chronicler(language, campaign).lines(entry, states)]
    assert secrets("\n".join(own)) >= {"warden", "sniper"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_shows_a_living_doll_as_it_is_now_and_no_secret(played, language):
    html = write_doll_sheets(language, played[0]).decode()
    assert re.findall(r"<h2>(.*?)</h2>", html) == ["Ara"]
    assert re.findall(r"<dd>(.*?)</dd>", html)[:4] == ["2 / 3", "1 / 3", "−50", "8 / 6"]
    assert html.count('"box ticked"') == 3
    assert "Cannon" in html
    assert "Steady" in html
    assert "Secret" not in html


def test_a_name_on_a_sheet_is_text(played):
    campaign = played[0]
    party = [doll.but(name=f"<i>{doll.name}") for doll in campaign.plan.party]
    html = write_doll_sheets(
        "en", campaign._replace(plan=campaign.plan.but(party=party)), campaign.identities.party[1:]
    )
    assert re.findall(r"<h2>(.*?)</h2>", html.decode()) == ["&lt;i&gt;Bo"]
