// Pan and zoom for a frame that scrolls round a drawing. The style sheet sizes the drawing by --zoom.

const MOST_ZOOM = 12;
// Turns of the wheel that follow each other this closely are one gesture.
const WHEEL_MS = 350;

class Viewport {
  zoom = 1;
  pinch = null;
  isChosen = false; // it has been pressed since the pointer came over it
  zoomedAt = -Infinity;
  scrolledAt = -Infinity;

  // `tell` hears "zoom", "pinch" and "release".
  constructor(root, frame, tell = () => {}) {
    Object.assign(this, { root, frame, tell });
    const on = (name, handler) => frame.addEventListener(name, handler, { passive: false });
    on("wheel", (event) => this.wheel(event));
    on("pointerdown", () => (this.isChosen = true));
    on("pointerleave", () => (this.isChosen = false));
    for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"]) on(name, (event) => this.touch(event));
  }

  drawing() {
    return this.frame.querySelector("svg").getBoundingClientRect();
  }

  // Where a point of the screen lies on the drawing, as shares of its sides.
  shareAt({ x, y }) {
    const box = this.drawing();
    return { x: (x - box.left) / box.width, y: (y - box.top) / box.height };
  }

  middle() {
    const box = this.frame.getBoundingClientRect();
    return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
  }

  // Afterwards `share` of the drawing lies under the screen's point `at`.
  zoomTo(zoom, at = this.middle(), share = this.shareAt(at)) {
    this.zoom = zoom < 1.001 ? 1 : Math.min(zoom, MOST_ZOOM);
    this.root.style.setProperty("--zoom", this.zoom);
    this.root.classList.toggle("zoomed", this.zoom > 1);
    const box = this.drawing();
    this.frame.scrollBy(box.left + share.x * box.width - at.x, box.top + share.y * box.height - at.y);
    this.tell("zoom");
  }

  // Over a whole map the wheel is the page's, unless the page has nowhere to go or the map was just pressed.
  wheel(event) {
    const now = event.timeStamp;
    if (!event.ctrlKey && Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    const isFree = now - this.scrolledAt > WHEEL_MS && !isScrolled(this.root);
    const begins = event.deltaY < 0 && (this.isChosen || isFree);
    if (!(event.ctrlKey || this.zoom > 1 || begins || now - this.zoomedAt < WHEEL_MS)) {
      this.scrolledAt = now;
      return;
    }
    event.preventDefault();
    const at = { x: event.clientX, y: event.clientY };
    // A drawing narrower than its frame cannot keep a spot under the pointer at first, so the spot is remembered.
    if (now - this.zoomedAt > WHEEL_MS || at.x !== this.aim.at.x || at.y !== this.aim.at.y) this.aim = { at, share: this.shareAt(at) };
    this.zoomedAt = now;
    // A touchpad's pinch comes as small turns with Ctrl held.
    const turn = event.deltaY * (event.deltaMode ? 33 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoomTo(this.zoom * Math.exp(-Math.max(Math.min(turn, 120), -120) / 500), at, this.aim.share);
  }

  touch(event) {
    const [one, other] = event.touches;
    if (!other) {
      if (this.pinch && !one) {
        this.pinch = null;
        this.tell("release");
      }
      return;
    }
    if (event.cancelable) event.preventDefault();
    const at = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (event.type === "touchmove" && this.pinch) return this.zoomTo(this.pinch.zoom * apart, at, this.pinch.share);
    this.pinch = { zoom: this.zoom / apart, share: this.shareAt(at) };
    this.tell("pinch");
  }
}

function isScrolled(node) {
  return Boolean(node) && (node.scrollTop > 0 || isScrolled(node.parentNode ?? node.host));
}
