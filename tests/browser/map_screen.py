"""The map as a hand works it, in the table's centimetres, for browser tests and benchmarks."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect

from rules.referee.commands import Proceed, SetHidden, SetValue
from scenarios.editing.layouts import lay_out
from scenarios.storage.database import Database
from tests.scenarios.fights import current, record, start


def on_a_map(scenario, layout="street"):
    """The large fight with no ambush. On the street, Hana stands at 27, 26 and Duri at 27, 35."""
    fight = scenario.cycles[0].large.but(ambush="none", spot_difficulty=20)
    return scenario.with_fight(0, "large", fight.but(map=lay_out(layout, scenario, fight)))


def start_fight(server, scenario, hidden=()):
    """Stores the scenario and its large fight at the first turn. Fighters act in list order."""
    with closing(Database(server.data_dir)) as database:
        journal = start(database, scenario)
        fighters = current(journal).state.battle.fighters
        record(
            journal,
            *(SetValue(who=one.id, field="initiative", value=99 - one.id) for one in fighters),
            *(SetHidden(who=one.id, hidden=True) for one in fighters if one.name in hidden),
            Proceed(to_turns=True),
        )


class MapScreen:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".map")
        self.status = self.root.get_by_role("status")

    def token(self, name):
        return self.root.locator(f'.token[data-name="{name}"]')

    def pixel(self, x, y):
        script = """async (map, [x, y]) => {
            await Promise.allSettled(map.getAnimations({ subtree: true }).map((glide) => glide.finished));
            const point = new DOMPoint(x, y).matrixTransform(map.querySelector("svg").getScreenCTM());
            return [point.x, point.y];
        }"""
        expect(self.root.locator(".ew-map")).to_be_visible()
        return self.root.evaluate(script, [x, y])

    def place_of(self, name):
        """Where the token is drawn, to the centimetre."""
        shown = self.token(name).get_attribute("transform")
        return tuple(round(float(cm)) for cm in shown.removeprefix("translate(").rstrip(")").split())

    @contextmanager
    def answered(self):
        """Waits for the server's answer to the one gesture made in the block."""
        before = int(self.root.get_attribute("data-answered"))
        yield
        expect(self.root).to_have_attribute("data-answered", str(before + 1))

    def carry(self, origin, end):
        """A drag that is not yet let go."""
        self.page.mouse.move(*self.pixel(*origin))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=3)

    def drop(self):
        with self.answered():
            self.page.mouse.up()

    def drag(self, origin, end):
        self.carry(origin, end)
        self.drop()

    def click(self, x, y):
        with self.answered():
            self.page.mouse.click(*self.pixel(x, y))

    def swipe(self, origin, end):
        """With a finger. Playwright itself can only tap."""
        touch = self.page.context.new_cdp_session(self.page)
        middle = [(one + other) / 2 for one, other in zip(origin, end, strict=True)]
        with self.answered():
            for kind, point in (("touchStart", origin), ("touchMove", middle), ("touchMove", end)):
                x, y = self.pixel(*point)
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def width_px(self):
        return self.root.locator(".ew-map").bounding_box()["width"]

    def pinch(self, centre, times):
        touch, (x, y) = self.page.context.new_cdp_session(self.page), self.pixel(*centre)
        for kind, px in (("touchStart", 60), ("touchMove", 50 * times), ("touchMove", 60 * times)):
            fingers = [{"x": x - px, "y": y, "id": 0}, {"x": x + px, "y": y, "id": 1}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
