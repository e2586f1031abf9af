// Shows the server's HTML and posts the `data-say` of whatever is tapped. It knows no rule.

const SILENCE_MS = 20000; // two missed heartbeats
const PATIENCE_MS = 10000;
const RETRY_MS = 1500;
const DOUBLE_TAP_MS = 350;
const THUMB_PX = 16;

const byId = (id) => document.getElementById(id);
const address = (path, query = {}) =>
  `${location.pathname}/${path}?${new URLSearchParams({ lang: document.documentElement.lang, ...query })}`;
const shown = {};
let pick = {};
let asked = 0;
let socket, silence, retry, fading, call, role;
let isSending = false;
let isWithdrawn = false;
let deafUntil = 0;

async function ask(url, options) {
  // Not `AbortSignal.timeout`, which older phones lack.
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

async function refresh() {
  const mine = ++asked;
  const { status, parts } = await ask(address("view", { pick: JSON.stringify(pick) }));
  if (mine !== asked) return;
  isWithdrawn = status === 404;
  if (parts && status !== 429) show(parts);
  if (isWithdrawn) byId("lost").hidden = true;
  else if (status === 0) drop();
  else if (status !== 200) setTimeout(refresh, RETRY_MS);
}

function show(parts) {
  for (const [id, html] of Object.entries(parts)) {
    if (shown[id] === html) continue;
    const part = byId(id);
    const open = [...part.querySelectorAll("details[open]")].map((fold) => fold.id);
    const scrolled = [...part.querySelectorAll(".scrolls")].map((box) => [box.scrollLeft, box.scrollTop]);
    part.innerHTML = shown[id] = html;
    for (const fold of open) byId(fold)?.setAttribute("open", "");
    part.querySelectorAll(".scrolls").forEach((box, at) => box.scrollTo(...(scrolled[at] ?? [0, 0])));
    const target = part.querySelector(".row.scrolls [aria-pressed=true]");
    if (target) target.parentElement.scrollLeft += sticksOut(target);
  }
  announce();
}

function sticksOut(button) {
  const [own, row] = [button, button.parentElement].map((one) => one.getBoundingClientRect());
  return Math.max(own.right - row.right, 0) || Math.min(own.left - row.left, 0);
}

function announce() {
  const { name, call: now, role: next } = byId("head").firstElementChild?.dataset ?? {};
  if (now && now !== call) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    // A thumb on its way to something else must not answer what has just appeared under it.
    deafUntil = performance.now() + DOUBLE_TAP_MS;
  }
  call = now;
  // The GM may end a turn or a fight, and in the next the same number is somebody else.
  const isOver = next !== role && (role === "up" || next === "out");
  role = next;
  if (isOver && Object.keys(pick).length) (pick = {}), refresh();
  document.title = [now && `● ${now}`, name, "Everwinter"].filter(Boolean).join(" · ");
}

function tell(text) {
  const notice = byId("notice");
  notice.textContent = text ?? "";
  notice.hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), 6000);
}

async function say(message) {
  if (isSending || performance.now() < deafUntil) return;
  deafUntil = performance.now() + DOUBLE_TAP_MS;
  document.body.classList.toggle("sending", (isSending = true));
  const headers = { "Content-Type": "application/json" };
  const { status, notice } = await ask(address("say"), { method: "POST", headers, body: message });
  tell(status ? notice : byId("notice").dataset.unsent);
  if (status === 200) pick = JSON.parse(message).say === "end_turn" ? {} : { target: pick.target, weapon: pick.weapon };
  await refresh();
  document.body.classList.toggle("sending", (isSending = false));
}

function choose(more) {
  pick = { ...pick, ...more };
  if (pick.heading !== "elsewhere") delete pick.to;
  refresh();
}

function tapMap(map, { clientX, clientY }) {
  const away = (token) => {
    const { e, f } = token.getScreenCTM();
    return Math.hypot(e - clientX, f - clientY);
  };
  const [nearest] = [...map.querySelectorAll("[data-id]")]
    .filter((token) => token.dataset.id !== map.parentElement.dataset.own && !token.querySelector(".dead"))
    .sort((one, other) => away(one) - away(other));
  if (nearest && away(nearest) < THUMB_PX) return choose({ target: Number(nearest.dataset.id), heading: "towards" });
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  const { width, height } = map.querySelector(".table").getBBox();
  const within = (cm, most) => Math.round(Math.min(Math.max(cm, 0), most) * 10) / 10;
  choose({ heading: "elsewhere", to: [within(x, width), within(y, height)] });
  byId("dock").querySelector(".moves")?.scrollIntoView({ block: "nearest" });
}

const viewport = new Viewport(byId("board").parentElement, byId("board"), () => byId("zoom").setAttribute("aria-pressed", viewport.zoom > 1));

function zoom() {
  viewport.zoomTo(viewport.zoom > 1 ? 1 : 2.6);
  const own = byId("board").firstElementChild?.dataset.own;
  byId("board").querySelector(`[data-id="${own}"]`)?.scrollIntoView({ block: "center", inline: "center" });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const map = event.target.closest("[data-walks] > svg");
  if (button?.dataset.say) say(button.dataset.say);
  else if (button?.dataset.pick) choose(JSON.parse(button.dataset.pick));
  else if (button?.id === "zoom") zoom();
  else if (map) tapMap(map, event);
});

// A deed that is tapped straight from a field must not go by the length from before.
document.addEventListener("change", ({ target }) => {
  if (!target.reportValidity()) return;
  if (target.form) say(JSON.stringify({ ...JSON.parse(target.form.dataset.say), cm: Number(target.value) }));
  else choose({ cm: Number(target.value) });
  deafUntil = performance.now() + DOUBLE_TAP_MS;
});
document.addEventListener("submit", (event) => event.preventDefault());

function connect() {
  clearTimeout(retry);
  if (socket || isWithdrawn) return;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/news`);
  silence = setTimeout(drop, PATIENCE_MS);
  let isFirst = true;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(drop, SILENCE_MS);
    byId("lost").hidden = true;
    if (isFirst || JSON.parse(data).changed) refresh();
    isFirst = false;
  };
  // A withdrawn link closes it too, and only a request can tell which.
  socket.onclose = () => (drop(), refresh());
}

function hangUp() {
  clearTimeout(silence);
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  socket = null;
}

function drop() {
  hangUp();
  byId("lost").hidden = isWithdrawn;
  clearTimeout(retry);
  retry = setTimeout(connect, RETRY_MS);
}

// A phone that has slept may hold a socket that is dead and does not know it.
document.addEventListener("visibilitychange", () => document.hidden || (hangUp(), connect()));
window.addEventListener("online", connect);
window.addEventListener("offline", drop);
announce();
connect();
