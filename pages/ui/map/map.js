// Shows the SVG that the server drew, and turns pointers and keys into gestures.
// It knows no rule: a dropped thing waits where it was let go until the server's next drawing places it.

const DRAG_PX = 4;
const ZOOMS = [1, 1.5, 2.25, 3.5];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALLEST_CM = 0.5;
const maps = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  if (!maps.has(parentElement)) maps.set(parentElement, new BattleMap(parentElement));
  maps.get(parentElement).show(new TextDecoder().decode(data), (gesture) => setTriggerValue("gesture", gesture));
}

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const toHalf = (cm) => Math.round(cm * 2) / 2;
const toTenth = (cm) => Math.round(cm * 10) / 10;
const nameOf = (element) => ({ thing: element.dataset.thing, id: Number(element.dataset.id) });

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function add(parent, tag, attributes) {
  return parent.appendChild(set(document.createElementNS(parent.namespaceURI, tag), attributes));
}

// A token's centre, or a piece's box, as the server drew it.
function placeOf(element) {
  if (element.dataset.x) return { x: Number(element.dataset.x), y: Number(element.dataset.y) };
  return Object.fromEntries(["x", "y", "width", "height"].map((name) => [name, Number(element.getAttribute(name))]));
}

function boxBetween(a, b) {
  const [x, y] = [toHalf(Math.min(a.x, b.x)), toHalf(Math.min(a.y, b.y))];
  const side = (from, to) => Math.max(toHalf(to) - from, SMALLEST_CM);
  return { x, y, width: side(x, Math.max(a.x, b.x)), height: side(y, Math.max(a.y, b.y)) };
}

class BattleMap {
  zoom = 0;
  press = null; // the pointer that is down
  held = null; // what is being moved, resized or drawn: { thing, id, from, to }
  shown = new Map(); // where each token was last seen, by name

  constructor(parent) {
    this.root = parent.appendChild(set(document.createElement("div"), { class: "map" }));
    this.window = add(this.root, "div", { class: "window" });
    const bar = add(this.root, "div", { class: "bar" });
    this.status = add(bar, "p", { role: "status" });
    this.zoomOut = Object.assign(add(bar, "button", {}), { textContent: "−", disabled: true, onclick: () => this.zoomBy(-1) });
    this.zoomIn = Object.assign(add(bar, "button", {}), { textContent: "+", onclick: () => this.zoomBy(1) });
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
    Object.assign(this, { data, json });
    set(this.zoomIn, { "aria-label": data.words.zoom_in, title: data.words.zoom_in });
    set(this.zoomOut, { "aria-label": data.words.zoom_out, title: data.words.zoom_out });
    this.root.style.setProperty("--height", data.height);
    this.root.classList.toggle("drawing", Boolean(data.pen));
    this.root.dataset.pen = data.pen ?? "";
    this.draw();
    this.root.dataset.answered = data.answered;
  }

  draw() {
    const focused = this.window.querySelector(":focus");
    // A touch goes on being sent to the element that it began on, so that must stay in the page.
    if (this.press?.drags) return this.paint();
    this.window.innerHTML = this.data.svg;
    this.svg = this.window.firstElementChild;
    this.overlay = add(this.svg, "g", { class: "overlay", "font-size": 2.4 * this.data.table.unit });
    const { width, height } = this.svg.viewBox.baseVal;
    this.root.style.setProperty("--shape", width / height);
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

  zoomBy(steps) {
    const frame = this.window;
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    this.zoom = clamp(this.zoom + steps, 0, ZOOMS.length - 1);
    this.root.style.setProperty("--zoom", ZOOMS[this.zoom]);
    this.root.classList.toggle("zoomed", this.zoom > 0);
    this.zoomOut.disabled = this.zoom === 0;
    this.zoomIn.disabled = this.zoom === ZOOMS.length - 1;
    frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
  }

  find({ thing, id }) {
    return this.svg.querySelector(`[role=button][data-thing="${thing}"][data-id="${id}"]`);
  }

  pointOf(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x: clamp(point.x, 0, this.data.table.width), y: clamp(point.y, 0, this.data.table.height) };
  }

  hold(element) {
    this.held = { ...nameOf(element), from: placeOf(element), to: null };
    this.refusal = null;
  }

  carryTo(x, y) {
    const { width = 0, height = 0 } = this.held.from;
    const round = this.held.thing === "token" ? toTenth : toHalf;
    const table = this.data.table;
    this.held.to = { ...this.held.from, x: clamp(round(x), 0, table.width - width), y: clamp(round(y), 0, table.height - height) };
  }

  down(event) {
    if (!event.isPrimary || event.button !== 0 || !this.svg.contains(event.target)) return;
    const element = event.target.closest("[data-thing]");
    const drags = element ? element.matches("[data-movable], .corner") : Boolean(this.data.pen);
    this.press = { element, drags, start: this.pointOf(event), x: event.clientX, y: event.clientY, moved: false };
    if (drags) this.window.setPointerCapture(event.pointerId);
  }

  move(event) {
    if (!event.isPrimary) return;
    const [press, point] = [this.press, this.pointOf(event)];
    if (!press?.drags) {
      if (this.held?.lifted) this.paint(point);
      return;
    }
    if (!press.moved) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < DRAG_PX) return;
      press.moved = true;
      if (press.element) this.hold(this.find(nameOf(press.element)));
      else this.held = {};
    }
    const { from } = this.held;
    if (!press.element) this.held.to = boxBetween(press.start, point);
    else if (press.element.matches(".corner")) this.held.to = boxBetween(from, point);
    else this.carryTo(from.x + point.x - press.start.x, from.y + point.y - press.start.y);
    this.paint();
  }

  up(event) {
    const press = this.press;
    if (!press || !event.isPrimary) return;
    this.press = null;
    const point = this.pointOf(event);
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
    this.send({ kind: "pick", ...nameOf(element) });
  }

  drop() {
    const { thing, id, to } = this.held;
    this.paint();
    if (thing === "token") this.shown.set(this.find(this.held).dataset.name, to);
    this.held = null;
    this.send(thing ? { kind: "drop", thing, id, ...to } : { kind: "draw", ...to });
  }

  cancel() {
    this.press = this.held = null;
    this.draw();
  }

  key(event) {
    const element = event.target.closest("[data-thing]");
    const arrow = ARROWS[event.key];
    if (event.key === "Escape" && this.held) this.cancel();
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
      this.send({ kind: "delete", ...nameOf(element) });
    } else {
      if (event.key === "Tab" && this.held) this.cancel();
      return;
    }
    // The page has shortcuts of its own.
    event.preventDefault();
    event.stopPropagation();
  }

  // Shows the held thing where it now is, with a ruler or its size.
  paint(pointer) {
    const { words, pen, table } = this.data;
    const message = this.refusal || (this.held?.lifted ? words.held : words.hint);
    if (this.status.textContent !== message) this.status.textContent = message;
    this.status.classList.toggle("refused", Boolean(this.refusal));
    this.overlay.replaceChildren();
    const { thing, from, to = null } = this.held ?? {};
    const end = to ?? pointer;
    if (!end) return;
    let reading = `${end.width} × ${end.height} cm`;
    if (thing === "token") {
      if (to) set(this.find(this.held), { transform: `translate(${to.x} ${to.y})` });
      add(this.overlay, "line", { class: "ruler", x1: from.x, y1: from.y, x2: end.x, y2: end.y });
      reading = `${toTenth(Math.hypot(end.x - from.x, end.y - from.y)).toFixed(1)} cm`;
    } else {
      set(thing ? this.find(this.held) : add(this.overlay, "rect", { class: pen === "zone" ? pen : `piece ${pen}` }), end);
      this.svg.querySelector(".corner")?.setAttribute("visibility", "hidden");
    }
    // Well above the pointer, where a finger does not cover it.
    const x = clamp(end.x + (end.width ?? 0) / 2, 7 * table.unit, table.width - 7 * table.unit);
    const y = end.y > 8 * table.unit ? end.y - 6 * table.unit : end.y + (end.height ?? 0) + 6 * table.unit;
    add(this.overlay, "text", { class: "reading", x, y }).textContent = reading;
  }
}
