// Shows the SVG that the server drew, and turns pointers and keys into gestures.
// It knows no rule: a dropped thing waits where it was let go until the server's next drawing places it.

const DRAG_PX = 4;
const SNAP_PX = { mouse: 9, pen: 12, touch: 18 };
const ZOOM_STEP = 1.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const maps = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  if (!maps.has(parentElement)) maps.set(parentElement, new BattleMap(parentElement));
  maps.get(parentElement).show(new TextDecoder().decode(data), (gesture) => setTriggerValue("gesture", gesture));
}

class BattleMap {
  press = null; // the pointer that is down
  held = null; // what is being moved, resized or drawn: { thing, id, from, to }
  sketch = null;
  shown = new Map(); // where each token was last seen, by name
  modes = { group: false, measure: false };

  constructor(parent) {
    this.root = parent.appendChild(set(document.createElement("div"), { class: "map" }));
    this.window = add(this.root, "div", { class: "window" });
    const bar = add(this.root, "div", { class: "bar" });
    this.status = add(bar, "p", { role: "status" });
    this.offers = add(bar, "span", { class: "offers" });
    const button = (name, textContent, onclick) => [name, Object.assign(add(bar, "button", { class: name }), { textContent, onclick })];
    this.buttons = Object.fromEntries([
      button("finish", "", () => (this.sketch.finish(), this.paint())),
      button("group", "", () => this.toggle("group")),
      button("measure", "", () => this.toggle("measure")),
      button("zoom_out", "−", () => this.view.zoomTo(this.view.zoom / ZOOM_STEP)),
      button("zoom_in", "+", () => this.view.zoomTo(this.view.zoom * ZOOM_STEP)),
    ]);
    this.view = new Viewport(this.root, this.window, (news) => this.viewed(news));
    this.window.onpointerdown = (event) => this.down(event);
    this.window.onpointermove = (event) => this.move(event);
    this.window.onpointerup = (event) => this.up(event);
    this.window.onpointercancel = () => this.cancel();
    this.window.onkeydown = (event) => this.key(event);
    // A finger on something that can be dragged must not scroll the page; anywhere else it may.
    this.window.addEventListener("touchstart", (event) => this.press?.drags && event.preventDefault(), { passive: false });
  }

  show(json, send) {
    this.send = (gesture) => send({ ...gesture, stamp: this.data.stamp });
    if (json === this.json) return;
    const data = JSON.parse(json);
    const answered = this.data !== undefined && data.answered !== this.data.answered;
    const changed = data.svg !== this.data?.svg;
    if (answered || changed) this.refusal = answered ? data.refusal : null;
    if (data.pen !== this.data?.pen) this.modes.measure = false;
    if (this.sketch?.isDone && this.sketch.pen !== "measure" && answered) this.sketch.clear();
    Object.assign(this, { data, json });
    for (const [name, button] of Object.entries(this.buttons)) {
      if (name.startsWith("zoom")) set(button, { "aria-label": data.words[name], title: data.words[name] });
      else button.textContent = data.words[name];
    }
    this.offers.replaceChildren();
    for (const [textContent, gesture] of data.offers) {
      Object.assign(add(this.offers, "button", {}), { textContent, onclick: ({ detail }) => detail < 2 && this.send(gesture) });
    }
    this.root.style.setProperty("--height", data.height);
    this.root.style.setProperty("--unit", data.table.unit);
    this.root.classList.toggle("still", data.still);
    this.root.onclick = data.still ? () => this.send({ kind: "pick" }) : null;
    this.takePen();
    this.draw();
    this.root.dataset.answered = data.answered;
  }

  toggle(mode) {
    this.modes[mode] = !this.modes[mode];
    this.takePen();
    this.cancel();
    if (this.sketch) this.window.focus({ preventScroll: true });
  }

  takePen() {
    const pen = this.modes.measure ? "measure" : this.data.pen;
    if (pen !== this.sketch?.pen) this.sketch = LINE_PENS.includes(pen) ? new Sketch(this, pen) : null;
    this.root.classList.toggle("drawing", Boolean(pen));
    this.root.classList.toggle("sketching", Boolean(this.sketch));
    this.root.dataset.pen = pen ?? "";
    if (this.sketch) this.window.tabIndex = 0;
    else this.window.removeAttribute("tabindex");
  }

  viewed(news) {
    if (news === "pinch") {
      if (this.press?.moved) this.sketch?.clear();
      this.press = this.held = null;
    }
    if (news === "release") this.draw();
    else this.paint();
  }

  draw() {
    const focused = this.window.querySelector(":focus");
    // A touch goes on being sent to the element that it began on, so that must stay in the page.
    this.isStale = Boolean(this.press?.drags || this.view.pinch);
    if (this.isStale) return this.paint();
    const { scrollLeft, scrollTop } = this.window;
    const picture = this.window.querySelector(".backdrop");
    this.window.innerHTML = this.data.svg;
    // A new element would blink while its picture is decoded again.
    if (picture?.isEqualNode(this.window.querySelector(".backdrop"))) this.window.querySelector(".backdrop").replaceWith(picture);
    this.svg = this.window.firstElementChild;
    this.overlay = add(this.svg, "g", { class: "overlay" });
    this.lines = [...this.svg.querySelectorAll(".grip")].map(pointsOf);
    const { width, height } = this.svg.viewBox.baseVal;
    this.root.style.setProperty("--shape", width / height);
    if (this.view.zoom > 1) this.window.scrollTo(scrollLeft, scrollTop);
    if (focused?.dataset.thing) this.find(nameOf(focused))?.focus({ preventScroll: true });
    if (this.held && !this.find(this.held)?.hasAttribute("data-movable")) this.held = null;
    if (this.held) this.held.from = placeOf(this.find(this.held));
    this.glide();
    this.paint();
  }

  glide() {
    const before = this.shown;
    const at = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });
    this.shown = new Map();
    for (const token of this.svg.querySelectorAll(".token")) {
      const [from, to] = [before.get(token.dataset.name), placeOf(token)];
      this.shown.set(token.dataset.name, to);
      if (from && (from.x !== to.x || from.y !== to.y) && !matchMedia("(prefers-reduced-motion)").matches) {
        token.animate([at(from), at(to)], { duration: 220, easing: "ease-out" });
      }
    }
  }

  find({ thing, id }) {
    return this.svg.querySelector(`[role=button][data-thing="${thing}"][data-id="${id}"]`);
  }

  pointOf(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x: clamp(point.x, 0, this.data.table.width), y: clamp(point.y, 0, this.data.table.height) };
  }

  // How near a pointer must come to snap, in cm. Alt switches snapping off.
  reachOf(event) {
    return event.altKey ? 0 : (SNAP_PX[event.pointerType] ?? SNAP_PX.mouse) / this.svg.getScreenCTM().a;
  }

  hold(element, withGroup = false) {
    const whole = (withGroup || this.modes.group) && "group" in element.dataset;
    this.held = { ...nameOf(element), from: placeOf(element), to: null, whole };
    this.refusal = null;
  }

  carryTo(x, y, reach = 0.7) {
    const { thing, from } = this.held;
    const round = from.width ? toHalf : toTenth;
    const table = this.data.table;
    const to = { ...from, x: clamp(round(x), 0, table.width - (from.width ?? 0)), y: clamp(round(y), 0, table.height - (from.height ?? 0)) };
    if (thing !== "point") return (this.held.to = to);
    const sides = this.lines.flatMap((line) => line.slice(1).map((end, at) => [line[at], end]));
    const isOwn = (side) => apart(nearestOn(...side, from), from) < 0.02;
    const others = sides.flatMap((side) => (isOwn(side) ? side.filter((end) => apart(end, from)).map((end) => [end]) : [side]));
    this.held.to = snapped(to, others, reach);
  }

  down(event) {
    if (!event.isPrimary || event.button > 1 || !this.svg.contains(event.target)) return;
    const pans = event.button === 1;
    const element = pans || this.sketch ? null : event.target.closest("[data-thing]");
    // While a line is open, a drag pans.
    const draws = this.sketch ? !this.sketch.isOpen : Boolean(this.data.pen);
    const drags = !pans && (element ? element.matches("[data-movable], .corner") : draws);
    this.press = { element, drags, pans, start: this.pointOf(event), x: event.clientX, y: event.clientY, moved: false };
    if (drags || event.pointerType === "mouse") this.window.setPointerCapture(event.pointerId);
    if (pans) event.preventDefault();
  }

  move(event) {
    if (!event.isPrimary || this.view.pinch) return;
    const [press, point] = [this.press, this.pointOf(event)];
    if (press && !press.moved) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PX) return;
      press.moved = true;
      if (press.drags && this.sketch) this.mark(press.start, event);
      else if (press.drags && press.element) this.hold(this.find(nameOf(press.element)), event.shiftKey);
      else if (press.drags) this.held = {};
    }
    if (press && !press.drags) {
      if (event.pointerType === "mouse") this.window.scrollBy(press.x - event.clientX, press.y - event.clientY);
      Object.assign(press, { x: event.clientX, y: event.clientY });
    } else if (this.sketch) {
      this.sketch.isTyped = false;
      this.sketch.aim(point, this.reachOf(event));
      this.paint();
    } else if (press) {
      const { from } = this.held;
      if (!press.element) this.held.to = boxBetween(press.start, point);
      else if (press.element.matches(".corner")) this.held.to = boxBetween(from, point);
      else this.carryTo(from.x + point.x - press.start.x, from.y + point.y - press.start.y, this.reachOf(event));
      this.paint();
    } else if (this.held?.lifted) this.paint(point);
  }

  mark(point, event) {
    this.refusal = null;
    this.sketch.aim(point, this.reachOf(event));
    this.sketch.mark();
  }

  up(event) {
    const press = this.press;
    if (!press || !event.isPrimary) return;
    this.press = null;
    if (press.pans || (press.moved && !press.drags)) return;
    const point = this.pointOf(event);
    if (this.sketch) {
      // The second half of a double click that has just ended a line begins no other.
      const isEcho = !press.moved && !this.sketch.isOpen && event.timeStamp - this.endedAt < 400 && apart(point, this.endedOn) < this.reachOf(event);
      if (!isEcho) this.mark(point, event);
      if (press.moved && this.sketch.isOpen) this.sketch.finish();
      if (this.sketch.isDone) Object.assign(this, { endedAt: event.timeStamp, endedOn: point });
      this.window.focus({ preventScroll: true });
      return this.isStale ? this.draw() : this.paint();
    }
    if (press.moved) this.drop();
    else if (this.held?.lifted && press.element?.dataset.thing !== "token") {
      this.carryTo(point.x, point.y);
      this.drop();
    } else if (press.element) this.pick(press.element, true);
    else if (this.data.pen) this.send({ kind: "draw", x: toHalf(point.x), y: toHalf(point.y) });
    // A focused token would keep the page's own shortcuts from working.
    if (!this.held) this.svg.querySelector(".token:focus")?.blur();
  }

  // A click lifts a token and the next one sets it down, for those who cannot drag.
  pick(element, lifts) {
    const again = this.held?.lifted && this.find(this.held) === element;
    this.held = null;
    if (lifts && !again && element.matches(".token[data-movable]")) {
      this.hold(element);
      this.held.lifted = true;
    }
    this.find(nameOf(element))?.focus({ preventScroll: true });
    this.paint();
    this.send({ kind: "pick", ...this.about(element) });
  }

  // A wall's point goes by where it is: its number may have changed since it was drawn.
  about(element) {
    return { ...nameOf(element), points: element.dataset.thing === "point" ? pairs([placeOf(element)]) : [] };
  }

  drop() {
    const { thing, whole, to } = this.held;
    const { isJoint, ...place } = to;
    this.paint();
    for (const [token, at] of this.carried()) this.shown.set(token.dataset.name, at);
    const gesture = thing ? { kind: "drop", ...this.about(this.find(this.held)), whole } : { kind: "draw" };
    this.held = null;
    this.send({ ...gesture, ...place });
  }

  // The tokens in hand, each with where it now is.
  carried() {
    const { thing, whole, from, to } = this.held;
    if (thing !== "token" || !to) return [];
    const token = this.find(this.held);
    const all = whole ? [...this.svg.querySelectorAll(`[data-group="${token.dataset.group}"]`)] : [token];
    return all.map((one) => [one, one === token ? to : { x: placeOf(one).x + to.x - from.x, y: placeOf(one).y + to.y - from.y }]);
  }

  cancel() {
    this.press = this.held = null;
    this.draw();
  }

  key(event) {
    const element = event.target.closest("[data-thing]");
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (this.sketch?.key(event)) this.paint();
    else if (event.key === "Escape" && this.modes.measure) this.toggle("measure");
    else if (event.key === "Escape" && this.held) this.cancel();
    else if (!element || this.press?.drags) return;
    else if (arrow && element.hasAttribute("data-movable")) {
      if (!this.held?.to || this.find(this.held) !== element) this.hold(element);
      const [at, cm] = [this.held.to ?? this.held.from, event.shiftKey ? 5 : 1];
      this.carryTo(at.x + arrow[0] * cm, at.y + arrow[1] * cm);
      this.paint();
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.held?.to) this.drop();
      else this.pick(element, false);
    } else if (["Delete", "Backspace"].includes(event.key) && element.dataset.thing !== "token") {
      this.send({ kind: "delete", ...this.about(element) });
    } else {
      if (event.key === "Tab" && this.held) this.cancel();
      return;
    }
    // The page has shortcuts of its own.
    event.preventDefault();
    event.stopPropagation();
  }

  paintBar() {
    const [{ words }, { finish, group, zoom_in, zoom_out }] = [this.data, this.buttons];
    const message = this.refusal || (this.modes.measure ? words.measuring : this.held?.lifted ? words.held : words.hint);
    if (this.status.textContent !== message) this.status.textContent = message;
    this.status.classList.toggle("refused", Boolean(this.refusal));
    for (const [mode, isOn] of Object.entries(this.modes)) this.buttons[mode].setAttribute("aria-pressed", isOn);
    finish.hidden = this.sketch?.pen !== "line";
    finish.disabled = !this.sketch?.isOpen;
    group.hidden = Boolean(this.data.pen) || !this.svg.querySelector("[data-group]");
    zoom_out.disabled = this.view.zoom === 1;
    zoom_in.disabled = this.view.zoom === MOST_ZOOM;
  }

  // Shows the held thing where it now is, with a ruler or its size.
  paint(pointer) {
    this.paintBar();
    this.overlay.replaceChildren();
    if (this.sketch) return this.sketch.paint(this.overlay);
    const { thing, from, to = null } = this.held ?? {};
    const [end, pen] = [to ?? pointer, this.data.pen];
    if (!end) return;
    if (end.width) {
      set(thing ? this.find(this.held) : add(this.overlay, "rect", { class: pen === "zone" ? pen : `piece ${pen}` }), end);
      this.svg.querySelector(".corner")?.setAttribute("visibility", "hidden");
      return this.read(`${end.width} × ${end.height} cm`, end);
    }
    for (const [token, { x, y }] of this.carried()) set(token, { transform: `translate(${x} ${y})` });
    if (thing !== "token") set(this.find(this.held), { transform: `translate(${end.x - from.x} ${end.y - from.y})` });
    for (const line of thing === "point" ? this.lines : []) {
      const at = line.findIndex((point, next) => next && apart(nearestOn(line[next - 1], point, from), from) < 0.02);
      const bent = line.flatMap((point, index) => (!apart(point, from) ? [end] : index === at && apart(line[at - 1], from) ? [end, point] : [point]));
      if (at > 0) add(this.overlay, "polyline", { class: "sketch", points: pairs(bent).join(" ") });
    }
    add(this.overlay, "line", { class: "ruler", x1: from.x, y1: from.y, x2: end.x, y2: end.y });
    this.read(`${toTenth(apart(from, end)).toFixed(1)} cm`, end);
  }

  // Well above the pointer, where a finger does not cover it.
  read(text, at) {
    const { width, unit: whole } = this.data.table;
    const unit = whole / this.view.zoom;
    const x = clamp(at.x + (at.width ?? 0) / 2, 7 * unit, width - 7 * unit);
    const y = at.y > 8 * unit ? at.y - 6 * unit : at.y + (at.height ?? 0) + 6 * unit;
    add(this.overlay, "text", { class: "reading", x, y, "font-size": 2.4 * unit }).textContent = text;
  }
}
