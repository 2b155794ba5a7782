// A document with its chains in colour. Picking a markable opens its report.

import { get, post } from "../api.js";
import { gettext } from "../i18n.js";
import { el, icon, shortcuts, toast } from "../ui.js";
import { legend, pickingPanel, reportPanel } from "./report.js";
import { desk, documentApi, documentId, language, onward, panel, projectApi, showFailure, view } from "./stage.js";
import { antecedentsOf, kindOf, readingName, statusName } from "./wording.js";

const query = new URLSearchParams(location.search);
const partAt = (place) => get(`${documentApi}text/?${new URLSearchParams(place)}`);
const readOn = el("button", { class: "button small quiet text-earlier", onclick: () => showNextPart() }, gettext("Read on"), icon("next"));

let part;
let report = null;
/** While an antecedent is being chosen: {kind, picked, note}. */
let picking = null;
let latestAsk = 0;
let isChanging = false;

function lookOf({ id, label, chain, status }) {
  const isUnsettled = status === "undecided" || status === "ambiguous";
  const kind = { PR: "=", NR: "∅" }[kindOf(label)];
  const words = chain ?? (kind && readingName({ label, antecedents: [] }));
  const badge = `${chain ?? kind ?? ""}${isUnsettled ? "?" : ""}${status === "machine" && (chain || kind) ? "~" : ""}`;
  let state = isUnsettled ? "doubtful" : undefined;
  if (picking ? picking.picked.includes(id) : chain && chain === view.markable(report?.id)?.chain) state = "selected";
  if (id === report?.id) state = "target";
  return { state, colour: chain, badge: badge || null, note: [words, statusName(status)[0]].filter(Boolean).join(", ") };
}

function drawText() {
  view.setLooks(view.markables.map((markable) => [markable.id, lookOf(markable)]));
  view.thread((picking?.picked ?? antecedentsOf(report?.label)).map((id) => [report.id, id]));
}

function draw() {
  const hadFocus = panel.contains(document.activeElement);
  let parts = report ? reportPanel(report, deeds) : legend(deeds);
  if (picking) parts = pickingPanel(report, picking, { nameOf: (id) => view.textOf(id), confirm: ruleAsPicked, cancel: stopPicking });
  panel.replaceChildren(...parts.flat().filter(Boolean));
  if (hadFocus) panel.querySelector("h2").focus();
  drawText();
}

function showPart(fresh) {
  part = fresh;
  view.show(part, { language, direction: part.direction });
  readOn.hidden = part.end >= part.length;
}

async function showNextPart() {
  try {
    showPart(await partAt({ offset: part.end }));
    view.root.scrollTop = 0;
    report = picking = null;
    draw();
  } catch (error) {
    toast(error.message, "error");
  }
}

async function select(id) {
  const ask = ++latestAsk;
  // A markable that has been removed has no report.
  const found = id === null ? null : await get(`${documentApi}markables/${id}/`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (ask !== latestAsk) return;
  [report, picking] = [found, null];
  draw();
}

function pick(id) {
  if (!picking) return select(id).catch((error) => toast(error.message, "error"));
  if (id === report.id) return;
  const others = picking.picked.filter((other) => other !== id);
  const isNew = others.length === picking.picked.length;
  picking.picked = isNew ? [...(picking.kind === "DO" ? others : []), id] : others;
  draw();
}

function stopPicking() {
  picking = null;
  draw();
}

const ruleAsPicked = () => picking?.picked.length && deeds.rule(`${picking.kind}:${picking.picked.join("+")}`);
const note = () => picking?.note ?? document.getElementById("note")?.value ?? "";

/** Sends a change, and draws the text afresh with the reader's place kept. */
async function change(path, body, message) {
  if (isChanging) return;
  isChanging = true;
  try {
    const { result } = (await post(projectApi + path, body)) ?? {};
    const id = result ?? report?.id ?? null;
    const [start, top] = [view.start, view.root.scrollTop];
    showPart(await partAt({ offset: part.start }));
    while (view.start > start && (await view.readEarlier()));
    view.root.scrollTop = top;
    drawText();
    await select(id);
    view.cursor = report?.id ?? null;
    toast(message, "good");
  } catch (error) {
    toast(error.message, "error");
  } finally {
    isChanging = false;
  }
}

const deeds = {
  rule: (label) => change("rulings/", { document: documentId, markable: report.id, label, note: note() }, gettext("Your ruling stands.")),
  undo: ({ id }) => change(`rulings/${id}/undo/`, {}, gettext("The ruling is undone.")),
  edit: (fix) => change("edits/", { document: documentId, note: note(), ...fix }, gettext("The edit is made, and logged.")),
  dismiss: ({ id }) => change(`queues/flagged/${id}/dismiss/`, {}, gettext("The flag is dismissed.")),
  pick(kind) {
    picking = { kind, picked: [], note: note() };
    draw();
    view.focus(report.id);
  },
};

/** For a curator who came from a queue: the way back, and the way to its next markable. */
async function offerQueue(name, page, id) {
  const url = `${desk}review/${encodeURIComponent(name)}/`;
  document.getElementById("leave").href = url;
  const { results } = await get(`${projectApi}queues/${encodeURIComponent(name)}/?${new URLSearchParams({ page })}`);
  const isHere = ({ document, markable }) => document === documentId && markable === id;
  const next = results.slice(results.findLastIndex(isHere) + 1).find(({ markable }) => markable !== null);
  const href = next ? `${desk}documents/${next.document}/?${new URLSearchParams({ markable: next.markable, queue: name, page })}` : url;
  onward.append(el("a", { class: "button small", href }, next ? gettext("Next in the queue") : gettext("Back to the queue"), icon("next")));
}

async function open() {
  const id = /^\d{1,9}$/.test(query.get("markable")) ? Number(query.get("markable")) : null;
  view.onPick = pick;
  view.loadEarlier = async (offset) => {
    const earlier = await partAt({ offset: offset - 1 });
    // Its looks are set once the view has drawn it.
    setTimeout(drawText);
    return earlier;
  };
  showPart(await partAt(id === null ? {} : { number: id }));
  view.root.append(readOn);
  await select(id);
  if (report) {
    view.focus(report.id);
    view.reveal(report.id);
  }
  shortcuts({ Escape: () => picking && stopPicking() });
  // A page that has emptied since has no next markable to offer.
  if (query.has("queue")) offerQueue(query.get("queue"), query.get("page") ?? 1, id).catch(() => {});
}

open().catch(showFailure);
