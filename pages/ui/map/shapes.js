// Points, boxes and SVG elements, in the table's centimetres.

const SMALLEST_CM = 0.5;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const toHalf = (cm) => Math.round(cm * 2) / 2;
const toTenth = (cm) => Math.round(cm * 10) / 10;
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const pairs = (points) => points.map(({ x, y }) => [x, y]);
const nameOf = (element) => ({ thing: element.dataset.thing, id: Number(element.dataset.id) });

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function add(parent, tag, attributes) {
  return parent.appendChild(set(document.createElementNS(parent.namespaceURI, tag), attributes));
}

// A token's centre, a wall's first point or a piece's box, as the server drew it.
function placeOf(element) {
  if (element.dataset.x) return { x: Number(element.dataset.x), y: Number(element.dataset.y) };
  return Object.fromEntries(["x", "y", "width", "height"].map((name) => [name, Number(element.getAttribute(name))]));
}

// From the text: the element's own list holds single precision, and a joint must be exact.
function pointsOf(line) {
  return line.getAttribute("points").split(" ").map((pair) => pair.split(",").map(Number)).map(([x, y]) => ({ x, y }));
}

function boxBetween(a, b) {
  const [x, y] = [toHalf(Math.min(a.x, b.x)), toHalf(Math.min(a.y, b.y))];
  const side = (from, to) => Math.max(toHalf(to) - from, SMALLEST_CM);
  return { x, y, width: side(x, Math.max(a.x, b.x)), height: side(y, Math.max(a.y, b.y)) };
}

function nearestOn(a, b, point) {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const share = clamp(((point.x - a.x) * across + (point.y - a.y) * down) / (across ** 2 + down ** 2 || 1), 0, 1);
  const round = (cm) => Math.round(cm * 100) / 100;
  return { x: round(a.x + share * across), y: round(a.y + share * down) };
}

// A corner of `lines` within `reach` of the point, or else a spot along one, or else the point itself.
function snapped(point, lines, reach) {
  const nearest = (spots) => spots.filter((spot) => apart(spot, point) <= reach).sort((a, b) => apart(a, point) - apart(b, point))[0];
  const along = () => lines.flatMap((line) => line.slice(1).map((end, at) => nearestOn(line[at], end, point)));
  const spot = nearest(lines.flat()) ?? nearest(along());
  return spot ? { x: spot.x, y: spot.y, isJoint: true } : { x: toTenth(point.x), y: toTenth(point.y) };
}
