// What every page of the desk does.

import { post } from "../api.js";
import { format, gettext, ngettext } from "../i18n.js";
import { toast } from "../ui.js";
import { send, showLeftMessage } from "./forms.js";
import { refresh, watch } from "./live.js";
import { showAsSeen } from "./seen.js";

const DOWNLOAD_STARTS_MS = 1200;
const REPEATABLE = "[data-move=undo], [data-move=redo], [data-move=back]";
const MOST_FILES = 1000;
const MOST_BYTES = 200 * 2 ** 20;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("download" in form.dataset) setTimeout(refresh, DOWNLOAD_STARTS_MS);
  if (!form.dataset.api) return;
  event.preventDefault();
  send(form, submitter);
});

// Ignore a double click's second click: the first may have put another button under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button, summary") || event.target.closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-open][data-action]");
  if (opener) aimDialog(opener.dataset);
  const field = target.closest("[data-copy]")?.previousElementSibling;
  if (!field) return;
  field.select();
  // Over plain HTTP there is no clipboard API, so the text is only selected.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  toast(gettext("Copied."), "good");
});

document.addEventListener("change", ({ target }) => {
  for (const box of target.dataset.all ? document.querySelectorAll(`[name="${target.dataset.all}"]`) : []) box.checked = target.checked;
  const note = target.closest(".drop")?.querySelector("[data-chosen]");
  if (note) describeFiles(target, note);
});

document.addEventListener("input", ({ target }) => target.closest("[data-guard]")?.setAttribute("data-edited", ""));
addEventListener("beforeunload", (event) => document.querySelector("[data-edited]") && event.preventDefault());

/** One dialog serves every row of a list: its opener gives the endpoint, the name and any values. */
function aimDialog({ open, action, subject, seen, ...values }) {
  const form = document.querySelector(`#${open} form`);
  form.reset();
  form.setAttribute("action", action);
  if (seen) form.dataset.seen = seen;
  form.querySelector("[data-subject]").textContent = subject;
  for (const [name, value] of Object.entries(values)) showAsSeen(form.elements[name], value);
}

function describeFiles(input, note) {
  const files = [...input.files];
  const n = files.length;
  note.dataset.chosen ||= note.textContent;
  const chosen = format(ngettext("%(n)s file: %(names)s", "%(n)s files: %(names)s", n), {
    n,
    names: files.slice(0, 3).map(({ name }) => name).join(", ") + (n > 3 ? ", …" : ""),
  });
  note.textContent = n ? chosen : note.dataset.chosen;
  const isTooMuch = n > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES;
  input.setCustomValidity(isTooMuch ? gettext("That is too much at once. Zip the files, or send them in parts.") : "");
}

for (const tab of document.querySelectorAll(":is(.desk-tabs, .tabs) > [aria-current]")) {
  tab.parentElement.scrollLeft += tab.getBoundingClientRect().left - (innerWidth - tab.offsetWidth) / 2;
}
showLeftMessage();
watch();
const figures = document.querySelector("[data-update]")?.dataset.update;
if (figures) post(figures).then(refresh, () => {});
