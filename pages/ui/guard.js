// What only the browser can know about a quick hand. It runs once in each tab.
if (!window.everwinterGuard) {
  window.everwinterGuard = true;

  // The second half of a double click falls on whatever the first half brought under the pointer.
  // A pointer event does not count clicks, so a quick one is known by its time and a slower one by its `mousedown`.
  const DOUBLE_CLICK_MS = 350;
  const DOUBLE_CLICK_PX = 6;
  const ACTS = 'button, a, summary, label:has(input[type="checkbox"], input[type="radio"]), [role="option"], [role^="menuitem"]';
  // Pressing these again and again is how they are used.
  const REPEATS = '[data-testid^="stNumberInputStep"], [data-testid="stPagination"], [class*="st-key-watch-"]';
  let last = null;
  let near = false;
  let swallowing = false;

  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const onPress = (event) => {
    near = last && Math.hypot(event.clientX - last.x, event.clientY - last.y) <= DOUBLE_CLICK_PX;
    swallowing = Boolean(near && event.timeStamp - last.time < DOUBLE_CLICK_MS);
    if (swallowing) return swallow(event);
    const acts = event.target.closest?.(ACTS) && !event.target.closest(REPEATS);
    last = acts ? { x: event.clientX, y: event.clientY, time: event.timeStamp } : null;
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", (event) => (swallowing ||= near && event.detail === 2), true);
  for (const name of ["mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
    addEventListener(name, (event) => swallowing && swallow(event), true);
  }

  // A field saves when it is left, and Esc would close its popover with the field still in use.
  const FIELDS = ':is([data-testid="stTextInput"], [data-testid="stNumberInput"]) input, [data-testid="stTextArea"] textarea';
  const SAVE_MS = 80;
  let typedIn = null;

  const onKey = (event) => {
    swallowing = false; // a key may click a button too
    if (event.target !== typedIn || event.isComposing) return;
    if (event.key === "Enter" && event.target.tagName === "INPUT") typedIn = null;
    if (event.key !== "Escape") return;
    swallow(event);
    const panel = event.target.closest('[data-testid="stPopoverBody"], [role="dialog"]');
    event.target.blur();
    const again = new KeyboardEvent("keydown", { key: "Escape", code: "Escape", keyCode: 27, bubbles: true });
    setTimeout(() => panel?.dispatchEvent(again), SAVE_MS);
  };

  addEventListener("keydown", onKey, true);
  addEventListener("input", (event) => (typedIn = event.target.matches?.(FIELDS) ? event.target : null), true);
  addEventListener("focusout", () => (typedIn = null), true);

  // Closing or reloading the tab is the one way to leave a field without saving it, so the browser asks.
  addEventListener("beforeunload", (event) => {
    if (typedIn?.isConnected && !typedIn.closest('[class*="-search"]')) event.preventDefault();
  });
}
