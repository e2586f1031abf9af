// Shows the server's HTML and sends back the `data-send` of whatever control is used. It knows no rule.
// One message is out at a time. Clicks and keys that come meanwhile wait, and then act on the new screen.

const DOUBLE_CLICK_MS = 400;
const DOUBLE_CLICK_PX = 8;
const PATIENCE_MS = 10000;
const IDLE_MS = 60;

// Shared by the panels of a page.
const desk = (window.everwinterTracker ??= { panels: new Map(), waiting: [], out: null, lastClick: null });

const style = new CSSStyleSheet();

// Lends `draw` to each `place.js`.
export default function ({ data: css }) {
  const kit = (window.everwinterKit ??= { waiting: new Set() });
  if (kit.draw) return;
  style.replaceSync(css);
  kit.draw = draw;
  for (const waiting of kit.waiting) kit.waiting.delete(waiting), waiting();
}

function draw({ data, parentElement, setTriggerValue }) {
  if (data.place === "hint") {
    desk.hint = { ...data, ask: () => setTriggerValue("message", Date.now()) };
    return showHint();
  }
  let root = parentElement.querySelector(".panel");
  if (!root) {
    parentElement.adoptedStyleSheets = [style];
    root = parentElement.appendChild(document.createElement("div"));
    root.className = `panel ${data.place}`;
    root.onclick = onClick;
    root.onchange = ({ target }) => target.dataset.send && ask(target, fieldValues([target]));
    root.onsubmit = (event) => {
      event.preventDefault();
      parentElement.activeElement?.blur(); // the next keys are the screen's again
      ask(event.target, fieldValues(event.target.elements));
    };
  }
  const fresh = document.createElement("template");
  fresh.innerHTML = data.html;
  morph(root, fresh.content);
  follow(root);

  desk.panels.set(data.place, { root, data, setTriggerValue });
  showHint();
  desk.onKey ??= onKey;
  window.addEventListener("keydown", desk.onKey, true);
  window.addEventListener("pointerdown", (desk.onPointer ??= () => (desk.tabbed = false)), true);
  releaseIfAnswered();

  return () => {
    if (desk.panels.get(data.place)?.root === root) desk.panels.delete(data.place);
    // A scene may be drawn before the panels of the fight that led to it have gone.
    if (desk.panels.size) return releaseIfAnswered();
    window.removeEventListener("keydown", desk.onKey, true);
    window.removeEventListener("pointerdown", desk.onPointer, true);
    giveUp();
  };
}

const panels = () => [...desk.panels.values()].filter((panel) => panel.root.isConnected);
const controls = (selector) => panels().flatMap((panel) => [...panel.root.querySelectorAll(selector)]);

// What the tactics would do is asked for only once the desk is painted and no key is waiting.
function showHint() {
  const { root, data } = desk.panels.get("desk") ?? {};
  const slot = root?.querySelector("#hint");
  clearTimeout(desk.hintTimer);
  if (!slot || !desk.hint) return;
  const seen = `${data.seen}`;
  if (`${desk.hint.seen}` === seen) slot.title = slot.textContent = desk.hint.html;
  else if (desk.hintAsked !== seen) {
    const ask = () => (desk.out ? showHint() : ((desk.hintAsked = seen), desk.hint.ask()));
    desk.hintTimer = setTimeout(() => requestAnimationFrame(ask), IDLE_MS);
  }
}

function fieldValues(fields) {
  const valueOf = (field) => {
    if (field.type === "checkbox") return field.checked;
    if (field.value === "") return null;
    return field.type === "number" || "number" in field.dataset ? Number(field.value) : field.value;
  };
  const values = {};
  for (const field of [...fields].filter((one) => one.name)) {
    if ("many" in field.dataset) (values[field.name] ??= []).push(...(field.checked ? [Number(field.value)] : []));
    else values[field.name] = valueOf(field);
  }
  return values;
}

function onClick(event) {
  if (event.detail > 0) event.target.closest("summary")?.blur();
  const button = event.target.closest("button");
  if (!button) return;
  if (event.detail > 0) {
    // By place, not by control: the first click may already have put another button under the pointer.
    const last = desk.lastClick;
    const near = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_CLICK_PX;
    button.blur(); // so that Space and Enter stay the screen's keys
    if (near && event.timeStamp - last.at < DOUBLE_CLICK_MS) return event.preventDefault();
    if (!near && event.detail > 1) return event.preventDefault(); // the first click opened this screen
    desk.lastClick = { x: event.clientX, y: event.clientY, at: event.timeStamp };
  }
  if (button.dataset.send) ask(button, {});
}

function ask(control, values) {
  const { send } = control.dataset;
  const said = send + JSON.stringify(values);
  if (desk.out?.said === said) return; // impatience, not a second order
  whenFree(() => {
    const current = controls("[data-send]").find((one) => one.dataset.send === send && !one.disabled);
    if (current) transmit(current, values);
    else dropWaiting();
  });
}

function onKey(event) {
  const [focus] = event.composedPath();
  if (event.key === "Tab") desk.tabbed = true;
  if (focus.matches?.("input:not([type=checkbox]), textarea, select")) {
    const ours = panels().some((panel) => panel.root.contains(focus));
    if (ours && (event.key === "Escape" || (event.key === "Enter" && !focus.form))) focus.blur();
    return;
  }
  // By position, so that the keys also work while the keyboard types Hangul.
  const name = event.code.replace(/^(Key|Digit|Numpad)/, "");
  const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
  // A click leaves the focus on the page's own link or button. Only one reached by Tab keeps Space and Enter.
  const clicked = focus.getRootNode?.() === document && !desk.tabbed;
  const pressable = !clicked && focus.matches?.("button, a, summary, input, [role=button]");
  const native = ["Space", "Enter"].includes(name) && pressable;
  const covered = document.querySelector("[role=dialog], [data-testid=stPopoverBody]")?.getClientRects().length;
  const onToken = name.startsWith("Arrow") && focus.closest?.("svg");
  if (native || covered || onToken || event.altKey) return;

  const find = () => controls(`[data-key~="${CSS.escape(key)}"]`).find((one) => !one.disabled);
  if (!find() && !(desk.out && /^(\w|Shift\+\w|Space|Enter)$/.test(key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (clicked) focus.blur?.();
  if (event.repeat) return;
  whenFree(() => {
    const control = find();
    if (control?.matches("[type=checkbox]")) control.click();
    else if (control?.matches("input")) control.select(), control.focus();
    else if (control) transmit(control, fieldValues(control.elements ?? []));
    else dropWaiting();
  });
}

function whenFree(deed) {
  if (desk.out) desk.waiting.push(deed);
  else deed();
}

function transmit(control, more) {
  const panel = panels().find((one) => one.root.contains(control));
  const [ask, values] = JSON.parse(control.dataset.send);
  const id = `${Date.now()}-${Math.random()}`;
  desk.out = { id, said: control.dataset.send + JSON.stringify(more), timer: setTimeout(giveUp, PATIENCE_MS) };
  panel.setTriggerValue("message", { id, seen: panel.data.seen, ask, values: { ...values, ...more } });
}

function releaseIfAnswered() {
  if (desk.out && panels().every((panel) => panel.data.answered === desk.out.id)) release();
}

function release() {
  clearTimeout(desk.out?.timer);
  desk.out = null;
  while (!desk.out && desk.waiting.length) desk.waiting.shift()();
}

// What was typed ahead was meant for a screen that did not come.
function dropWaiting() {
  desk.waiting.length = 0;
}

function giveUp() {
  dropWaiting();
  release();
}

// Changes only what differs, so that focus, scrolling, open folds and a click under way all survive.
function morph(old, fresh) {
  const [have, want] = [[...old.childNodes], [...fresh.childNodes]];
  want.forEach((node, index) => {
    const mine = have[index];
    if (!mine) old.append(node);
    else if (mine.nodeName !== node.nodeName || mine.id !== node.id) mine.replaceWith(node);
    else if (!node.attributes) mine.data === node.data || (mine.data = node.data);
    else if (!mine.isEqualNode(node) || node.matches("input, select, :has(input, select)")) update(mine, node);
  });
  have.slice(want.length).forEach((node) => node.remove());
}

function update(mine, node) {
  const { value, checked } = node;
  const changed = ["value", "data-send"].some((name) => mine.getAttribute(name) !== node.getAttribute(name));
  for (const name of mine.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") mine.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (mine.getAttribute(name) !== value) mine.setAttribute(name, value);
  }
  morph(mine, node);
  const isBeingFilled = mine.form || (mine.matches("input[type=number]:focus, input[type=text]:focus") && !changed);
  if (mine.matches("input, select") && !isBeingFilled) Object.assign(mine, { value, checked });
}

// Keeps whoever is up in view, and puts the cursor in a field that is being asked for.
function follow(root) {
  const marked = root.querySelector("[data-follow]");
  if (marked?.dataset.follow === root.followed) return;
  root.followed = marked?.dataset.follow;
  if (marked?.matches("input")) marked.focus(), marked.select();
  else if (marked) requestAnimationFrame(() => marked.scrollIntoView({ block: "nearest", container: "nearest" }));
}
