// A line in the making: a wall, a door, a scale's two points, or a measurement, which is never sent.

const LINE_PENS = ["line", "door", "scale", "measure"];

class Sketch {
  points = [];
  cursor = null; // where the next point would go
  isDone = false; // it stays in sight until the next drawing, or the next measurement

  constructor(map, pen) {
    Object.assign(this, { map, pen });
  }

  get isOpen() {
    return this.points.length > 0 && !this.isDone;
  }

  // A measurement snaps to tokens, and a wall to walls and to its own corners.
  aim(point, reach) {
    const own = this.isOpen ? this.points.map((each) => [each]) : [];
    const tokens = () => [...this.map.svg.querySelectorAll(".token")].map((token) => [placeOf(token)]);
    const targets = this.pen === "measure" ? tokens() : this.pen === "scale" ? [] : [...this.map.lines, ...own];
    this.cursor = snapped(point, targets, reach);
  }

  // The last point again ends a wall, and the first closes it.
  mark() {
    if (this.isDone) this.clear();
    const { points, cursor } = this;
    if (points.length && apart(cursor, points.at(-1)) === 0) return this.finish();
    points.push(cursor);
    if (points.length > 1 && (this.pen !== "line" || apart(cursor, points[0]) === 0)) this.finish();
  }

  finish() {
    if (this.points.length < 2) return this.clear();
    this.isDone = true;
    if (this.pen !== "measure") this.map.send({ kind: "trace", points: pairs(this.points) });
  }

  clear() {
    Object.assign(this, { points: [], isDone: false });
  }

  // True if the key was its own.
  key({ key, shiftKey }) {
    const { width, height } = this.map.data.table;
    if (key in ARROWS) {
      const [at, cm] = [this.cursor ?? { x: width / 2, y: height / 2 }, shiftKey ? 5 : 1];
      this.aim({ x: clamp(at.x + ARROWS[key][0] * cm, 0, width), y: clamp(at.y + ARROWS[key][1] * cm, 0, height) }, 0.7);
      this.isTyped = true;
    } else if (key === "Enter" || key === " ") {
      if (this.isTyped) this.mark();
      else if (this.isOpen) this.finish();
    } else if (["Backspace", "Delete"].includes(key) && this.isOpen) this.points.pop();
    else if (key === "Escape" && this.points.length) this.clear();
    else return false;
    return true;
  }

  paint(overlay) {
    const line = this.isOpen && this.cursor ? [...this.points, this.cursor] : this.points;
    add(overlay, "polyline", { class: `sketch ${this.pen}`, points: pairs(line).join(" ") });
    for (const { x, y } of this.points) add(overlay, "circle", { class: "dot", cx: x, cy: y, r: 0.3 });
    if (this.cursor) {
      const { x, y, isJoint } = this.cursor;
      const cursor = add(overlay, "circle", { class: isJoint ? "cursor joint" : "cursor", cx: x, cy: y, r: 0.6 });
      if (this.isTyped) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    if (line.length > 1) this.map.read(`${toTenth(apart(line.at(-2), line.at(-1))).toFixed(1)} cm`, line.at(-1));
  }
}
