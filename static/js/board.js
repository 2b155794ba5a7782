// Keeps a leaderboard live. The socket sends the top rows, and the rest is fetched on a timer.

import { formatNumber } from "./i18n.js";
import { listen } from "./socket.js";
import { pageData } from "./ui.js";

const REST_EVERY_MS = 20000;

const { key, span, me } = pageData("board-data");
const byId = (id) => document.getElementById(id);

function showRows(body, rows) {
  const before = new Map(
    [...body.rows].map((row) => [row.querySelector("bdi").textContent, row.cells[2].textContent]),
  );
  const drawn = rows.map(({ place, name, points, is_simulated: isSimulated }) => {
    const row = byId("board-row").content.firstElementChild.cloneNode(true);
    row.dataset.place = row.querySelector(".place span").textContent = place;
    row.querySelector("bdi").textContent = name;
    row.cells[2].textContent = formatNumber(points);
    row.querySelector("[data-tag=simulated]").hidden = !isSimulated;
    row.querySelector("[data-tag=you]").hidden = name !== me;
    if (name === me) row.ariaCurrent = "true";
    row.classList.toggle("has-scored", before.get(name) !== formatNumber(points));
    return row;
  });
  body.replaceChildren(...drawn);
}

function show({ top, progress }) {
  showRows(byId("board-top"), top);
  if (top.some((row) => row.name === me)) byId("board-around").replaceChildren();
  byId("board").hidden = !top.length;
  byId("board-empty").hidden = top.length > 0;
  const bar = byId("together-bar");
  bar.max = progress[bar.dataset.max] || 1;
  bar.value = progress[bar.dataset.value];
  for (const figure of document.querySelectorAll("[data-figure]")) {
    figure.textContent = formatNumber(progress[figure.dataset.figure]);
  }
}

/** One's own place further down, and the past winners. */
async function refreshTheRest() {
  const isFurtherDown = me && !byId("board-top").querySelector("[aria-current]");
  if (document.hidden || !(isFurtherDown || byId("board-winners"))) return;
  const response = await fetch(location.href);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["board-around", "board-winners"]) {
    const [shown, current] = [byId(id), fresh.getElementById(id)];
    if (!current) shown?.remove();
    else if (!shown?.isEqualNode(current)) shown?.replaceWith(current);
  }
}

listen(`/ws/boards/${key}/${span}/`, show);
// A failure leaves the board as it was, until the next time.
setInterval(() => refreshTheRest().catch(() => {}), REST_EVERY_MS * (0.75 + Math.random() / 2));
