// Keeps a class's page current, by fetching it again and replacing the `data-live` parts that have
// changed. Links and forms with `data-in-place` work the same way, so that full screen stays on.

import { gettext } from "../i18n.js";
import { toast } from "../ui.js";
import { runClock } from "./clock.js";

const everyMs = 1000 * Number(document.querySelector("[data-every]").dataset.every);
const parts = (page) => [...page.querySelectorAll("[data-live]")];
// As the server sent them, so that an answer which the teacher has uncovered stays uncovered.
const sent = new Map(parts(document).map((part) => [part.id, contentOf(part)]));
let latest = 0;
let isActing = false;

/** A copy to compare. A form's token differs in every reply, so it is left out. */
function contentOf(part) {
  const copy = part.cloneNode(true);
  for (const token of copy.querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
  return copy;
}

function startClocks(within) {
  for (const clock of within.querySelectorAll("[data-seconds]")) runClock(clock, refresh);
}

function replace(shown, fresh) {
  const focused = shown.contains(document.activeElement) && document.activeElement;
  sent.set(fresh.id, contentOf(fresh));
  shown.replaceWith(fresh);
  if (focused) (document.getElementById(focused.id) ?? document.getElementById("main")).focus();
  startClocks(fresh);
}

async function load(url, options) {
  const turn = ++latest;
  const response = await fetch(url, options);
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  const fresh = parts(page);
  // The class is gone, or the viewer has been signed out.
  if (!fresh.length || fresh.some((part) => !sent.has(part.id)))
    return location.assign(response.redirected ? response.url : location.href);
  if (response.url !== location.href.split("#")[0]) history.pushState(null, "", response.url);
  for (const note of page.querySelectorAll(".site-messages p")) toast(note.textContent);
  for (const part of fresh) {
    if (!contentOf(part).isEqualNode(sent.get(part.id)))
      replace(document.getElementById(part.id), part);
  }
}

/** A failure leaves the page as it was, until the next time. */
async function refresh() {
  if (!document.hidden && !isActing) await load(location.href).catch(() => {});
}

async function act(url, options) {
  if (isActing) return;
  isActing = true;
  await load(url, options).catch(() =>
    toast(gettext("The connection dropped. Check it and try again."), "error"),
  );
  isActing = false;
}

async function keepRefreshing() {
  await refresh();
  setTimeout(keepRefreshing, everyMs);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (event.detail < 2) act(link.href);
});
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  form.closest("dialog")?.close();
  act(form.action, { method: "POST", body: new FormData(form) });
});
addEventListener("popstate", refresh);
document.addEventListener("visibilitychange", refresh);
document.addEventListener("class:changed", refresh);
startClocks(document);
setTimeout(keepRefreshing, everyMs);
