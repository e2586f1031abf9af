// Shows which seats are connected, and has the page drawn again when one of them has played.

const RETRY_MS = 1500;
const BUSY_MS = 40;

// One socket outlives the page's reruns.
const line = (window.everwinterSeats ??= { news: null, socket: null, onNews: null });

function connect() {
  line.socket = new WebSocket(`${location.origin.replace("http", "ws")}/seat/gm`);
  line.socket.onmessage = ({ data }) => hear(JSON.parse(data));
  line.socket.onclose = () => {
    hear(null);
    setTimeout(() => (line.onNews ? connect() : (line.socket = null)), RETRY_MS);
  };
}

function hear(news) {
  line.news = news;
  line.onNews?.();
}

export default function ({ data, parentElement, setTriggerValue }) {
  const list = parentElement.querySelector("ul") ?? parentElement.appendChild(document.createElement("ul"));
  let drawn = data.plays;
  let timer;

  function redraw() {
    clearTimeout(timer);
    // The GM's own click is answered first. A run asked for now could take its place.
    if (window.everwinterTracker?.out) timer = setTimeout(redraw, BUSY_MS);
    else setTriggerValue("played", drawn);
  }

  function onNews() {
    const has = (kind, seat) => line.news?.[kind].some((one) => `${one}` === `${seat}`);
    const marks = data.seats.map(({ seat, name }) => {
      const state = ["waiting", "present"].find((kind) => has(kind, seat)) ?? "absent";
      const title = `${name}: ${data.words[state]}`;
      return Object.assign(document.createElement("li"), { textContent: name, className: state, title, ariaLabel: title });
    });
    list.replaceChildren(...marks);
    if (data.redraws && line.news?.plays > drawn) {
      drawn = line.news.plays;
      redraw();
    }
  }

  line.onNews = onNews;
  if (!line.socket) connect();
  onNews();
  return () => {
    clearTimeout(timer);
    if (line.onNews === onNews) line.onNews = null;
  };
}
