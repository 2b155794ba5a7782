// Tells the server, which does the counting, that a paid worker is at work.

import { post } from "../api.js";
import { format, gettext } from "../i18n.js";
import { pageData } from "../ui.js";

const BEAT_MS = 15_000;
// Reading a passage takes a while with no key or finger moving.
const READING_MS = 120_000;

const urls = pageData("study");
let lastStir = Date.now();

// A beat that is lost is made up for by the next.
const beat = () => post(urls.pulse).catch(() => null);

for (const type of ["pointerdown", "pointermove", "keydown", "scroll"]) {
  addEventListener(type, () => (lastStir = Date.now()), { capture: true, passive: true });
}
setInterval(() => !document.hidden && Date.now() - lastStir < READING_MS && beat(), BEAT_MS);

document.addEventListener("play:state", async () => {
  const progress = await beat();
  if (!progress) return;
  if (progress.is_over) return location.assign(urls.work);
  const count = { n: progress.done + 1, total: progress.total };
  document.getElementById("count").textContent = format(
    gettext("Passage %(n)s of %(total)s"),
    count,
  );
});
