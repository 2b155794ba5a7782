// The parts of the play page that outlast a clue: the bar, the stage, and the cards between cases.

import { get } from "../api.js";
import { format, gettext } from "../i18n.js";
import { TextView } from "../text/view.js";
import { el } from "../ui.js";
import { Corkboard } from "./corkboard.js";
import { trainingChip } from "./feedback.js";

const byId = (id) => document.getElementById(id);

function nameOfCase({ chapter, board }) {
  if (!chapter) return board && gettext("Loose ends");
  if (chapter.parts > 1) return format(gettext("Part %(part)s, chapter %(number)s"), chapter);
  if (!chapter.is_last) return format(gettext("Chapter %(number)s"), chapter);
  return chapter.number > 1 ? gettext("Last chapter") : null;
}

export class Screen {
  view = new TextView(byId("text"));
  takeBack = byId("take-back");
  corkboard = new Corkboard(this.view);
  #step = new AbortController();

  /** @param {import("./points.js").Score} score */
  constructor(score) {
    this.score = score;
  }

  /** Ends what was on screen, and returns the signal that will end what comes now. */
  begin() {
    this.#step.abort();
    // These dialogs are about the task that is leaving the screen.
    for (const id of ["flag-dialog", "skip-dialog"]) byId(id).close();
    this.#step = new AbortController();
    this.view.onPick = null;
    this.view.enterPicks = true;
    return this.#step.signal;
  }

  /** If it `readsOn` from the text on screen, the last clue stays where it is. */
  showCase(caseInfo, readsOn = false) {
    const { view } = this;
    const { title, language, direction, chapter } = caseInfo;
    const last = view.cursor;
    const placeOfLast = () => view.framesOf(last)[0]?.getBoundingClientRect().top ?? NaN;
    const place = readsOn ? placeOfLast() : NaN;
    Object.assign(byId("story-title"), { textContent: title, lang: language });
    this.#showStage();
    const name = nameOfCase(caseInfo);
    byId("chapter").replaceChildren(...(name ? [el("span", { class: "chip" }, name)] : []));
    view.root.classList.toggle("is-unfinished", chapter?.end < chapter?.story.end);
    view.loadEarlier = (offset) => get(`/api/cases/${caseInfo.id}/text/?before=${offset}`);
    view.setPickable(() => false);
    view.show(caseInfo.excerpt, { language, direction, within: chapter });
    const shift = placeOfLast() - place;
    view.root.scrollTop = Number.isNaN(shift) ? 0 : view.root.scrollTop + shift;
    this.corkboard.showCase(caseInfo);
  }

  /** A fresh panel for a task of `game`, or for feedback if null. */
  panel(game) {
    const panel = el("div", { class: "stack", id: "panel", "data-game": game });
    byId("panel").replaceWith(panel);
    byId("skip").disabled = byId("flag").disabled = !game;
    this.#showStage();
    return panel;
  }

  /** Holds the panel still until the server has marked the answer. */
  wait() {
    if (byId("stage").hidden) return this.card("loading");
    byId("panel").inert = true;
    byId("panel").ariaBusy = true;
    byId("main").focus();
  }

  /** Shows the card in `<template id="card-NAME">`, and fills or hides its `data-slot` elements. */
  card(name, slots = {}, onward = () => {}) {
    const card = byId(`card-${name}`).content.cloneNode(true);
    this.#leaveCard();
    byId("stage").hidden = true;
    byId("interlude").hidden = false;
    byId("card").replaceChildren(card);
    byId("card").dataset.card = name;
    this.fillCard(slots);
    byId("card").querySelector("[data-take-back]")?.append(this.takeBack);
    const button = byId("card").querySelector("[data-onward]");
    button?.addEventListener("click", () => onward());
    byId("interlude").scrollTop = 0;
    (button ?? byId("card")).focus({ preventScroll: true });
    document.dispatchEvent(new CustomEvent("play:card", { detail: byId("card") }));
    return byId("card");
  }

  /** A slot's value is its text, or true to show it as it is, or null to hide it. */
  fillCard(slots) {
    for (const [name, value] of Object.entries(slots)) {
      for (const slot of byId("card").querySelectorAll(`[data-slot="${name}"]`)) {
        (slot.closest("[data-optional]") ?? slot).hidden = value === null;
        if (value !== true) slot.textContent = value;
      }
    }
  }

  /** In a story the bar measures all of its text, and not one chapter's clues. */
  showProgress(done, total, chapter) {
    let share = done / total;
    if (chapter) {
      const { start, story } = chapter;
      const end = chapter.is_last ? story.end : chapter.end;
      share = (start - story.start + share * (end - start)) / (story.end - story.start);
    }
    byId("progress").value = share;
    byId("progress").ariaLabel = chapter
      ? gettext("Progress through this story")
      : gettext("Progress through this case");
  }

  showStanding(standing) {
    byId("standing").hidden = !standing.in_training;
    byId("standing").textContent = trainingChip(standing);
  }

  /** Says what became of the player's work. Unlike a toast, it stays until it is closed. */
  warn(message) {
    byId("warning-text").textContent = message;
    byId("warning").hidden = false;
  }

  showTrouble(kind) {
    for (const note of byId("trouble").querySelectorAll("[data-trouble]"))
      note.hidden = note.dataset.trouble !== kind;
  }

  #leaveCard() {
    byId("flag").after(this.takeBack);
    if (byId("card").querySelector("[data-receipt]")) this.score.turnPage();
  }

  #showStage() {
    if (!byId("stage").hidden) return;
    this.#leaveCard();
    byId("stage").hidden = false;
    byId("interlude").hidden = true;
    byId("card").replaceChildren();
    delete byId("card").dataset.card;
  }
}
