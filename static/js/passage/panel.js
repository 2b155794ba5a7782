// The group game's side panel. It draws a Grouping, and reports every press to `act(move, id)`.

import { fill, format, gettext } from "../i18n.js";
import { ABOUT_BLANKS } from "../play/wording.js";
import { el, icon } from "../ui.js";
import { chip, reconcile } from "./chips.js";
import { isLoner } from "./grouping.js";
import { OfferRows } from "./offer-rows.js";

const SUGGESTED_CAST = 3;

export class Panel {
  #act;
  #nameOf;
  #castLabels;
  #offerRows;
  #buttons = {};
  #question = el("h2", { class: "group-question" });
  #help = el("p", { class: "group-help muted" });
  #mentions = el("div", {
    class: "group-chips",
    role: "group",
    "aria-label": gettext("On this thread"),
  });
  #suggestions = el("div", { class: "group-chips" });
  #threads = el("div", { class: "group-chips wraps" });
  #tally = el("span");

  /** `nameOf(id, longest)` gives the words of a phrase or a member of the cast. */
  constructor(root, { act, nameOf, castLabels, submitLabel, hasShortcuts }) {
    this.#act = act;
    this.#nameOf = nameOf;
    this.#castLabels = castLabels;
    this.#offerRows = new OfferRows({ act, nameOf, submitLabel });
    const button = (move, style, label, key, picture, isTerse = false) => {
      const attributes = {
        class: `button ${style}`,
        type: "button",
        "data-move": move,
        "aria-keyshortcuts": key,
      };
      const words = el("span", { class: isTerse ? "visually-hidden" : null }, label);
      const hint = el("kbd", { "aria-hidden": true }, key === "Escape" ? "Esc" : key);
      const onclick = (event) => act(move, null, event);
      return (this.#buttons[move] = el(
        "button",
        { ...attributes, onclick },
        picture && icon(picture),
        words,
        hint,
      ));
    };
    const row = (name, ...children) => el("div", { class: `group-row ${name}` }, children);

    this.castRow = el(
      "div",
      { class: "group-cast", role: "group", "aria-label": gettext("Earlier in the story") },
      button("cast", "small", gettext("Met before?"), "C", "search"),
      this.#suggestions,
    );
    const roomForTheList = `(min-width: 56rem) and (min-height: ${hasShortcuts ? 60 : 0}rem)`;
    this.threadList = el(
      "details",
      { class: "group-threads", open: matchMedia(roomForTheList).matches },
      el("summary", null, this.#tally),
      this.#threads,
    );
    this.element = el(
      "div",
      { class: "group-panel" },
      row(
        "heading",
        this.#question,
        button("putDown", "small quiet", gettext("Put this thread down"), "Escape", "close", true),
      ),
      el("div", { class: "group-held" }, this.#mentions, this.#help),
      this.#offerRows.quickRow,
      this.castRow,
      row(
        "kinds",
        button("nothing", "small", gettext("Refers to nothing"), "X"),
        button("describes", "small", gettext("Describes"), "D"),
        button("group", "small", gettext("Several"), "G"),
      ),
      this.#offerRows.aheadRow,
      row(
        "onward",
        button("undo", "quiet", gettext("Undo"), "Z", "undo", true),
        button("redo", "quiet", gettext("Redo"), "Y", "redo", true),
        button("back", "", gettext("Back"), "P"),
        button("next", "primary", gettext("Next"), "N"),
        button("submit", "primary", submitLabel, "H"),
      ),
      el(
        "div",
        { class: "group-rest" },
        this.threadList,
        button("restAlone", "small quiet", gettext("The rest stand alone"), "A"),
      ),
    );
    for (const move of ["undo", "redo", "putDown"])
      this.#buttons[move].title = this.#buttons[move].querySelector("span").textContent;
    root.append(this.element);
  }

  /** The heading, as text and elements. */
  question(grouping) {
    const { current, state } = grouping;
    if (!current) {
      return [
        grouping.loose().length
          ? gettext("Pick a phrase to take up its thread")
          : gettext("Every phrase is settled"),
      ];
    }
    const quote = (id) => el("mark", { class: "phrase" }, el("bdi", null, this.#nameOf(id, 40)));
    const phrase = quote(current.members[0]);
    if (state.mode === "subject")
      return fill(gettext("What does %(phrase)s describe?"), { phrase });
    if (state.mode === "parts")
      return fill(gettext("Who or what makes up %(phrase)s?"), { phrase });
    if (current.kind === "nothing")
      return fill(gettext("%(phrase)s refers to nothing"), { phrase });
    if (current.kind === "description") {
      const subject = current.subject === null ? gettext("something") : quote(current.subject);
      return fill(gettext("%(phrase)s describes %(subject)s"), { phrase, subject });
    }
    return fill(gettext("What else means %(phrase)s?"), { phrase });
  }

  /** `cast` is in order of likelihood for the thread in hand. `prompt` is the editor's option. */
  draw(grouping, { cast, offers, canSubmit, holdsBlank, prompt }) {
    const { question, help, nextLabel, hasMore } = prompt ?? {};
    const { current, state } = grouping;
    const loose = grouping.loose().length;
    const isSettled = !current && !loose && !hasMore;
    this.#question.replaceChildren(...(question ?? this.question(grouping)));
    this.#drawHeld(grouping, isSettled, holdsBlank);
    if (help) Object.assign(this.#help, { textContent: help, hidden: false });
    this.#drawCast(grouping, cast);
    this.#drawThreads(grouping, loose);
    this.#offerRows.draw(grouping, offers, canSubmit);

    const enabled = {
      putDown: current,
      cast: current,
      nothing: grouping.isAlone,
      describes: grouping.isAlone,
      group: current,
      undo: grouping.canUndo,
      redo: grouping.canRedo,
      back: state.threads.length && state.threads[0] !== current,
      next: !isSettled,
      restAlone: !isSettled,
    };
    for (const [move, isEnabled] of Object.entries(enabled))
      this.#buttons[move].ariaDisabled = !isEnabled;
    const { nothing, describes, group, next, submit } = this.#buttons;
    nothing.ariaPressed = current?.kind === "nothing";
    describes.ariaPressed = state.mode === "subject" || current?.kind === "description";
    group.ariaPressed = state.mode === "parts";
    next.querySelector("span").textContent =
      nextLabel ?? (state.mode === "parts" ? gettext("Done") : gettext("Next"));
    submit.hidden = !(canSubmit && isSettled);
    next.hidden = !submit.hidden;
  }

  #chip(key, about) {
    return chip(this.#act, key, about);
  }

  #drawHeld(grouping, isSettled, holdsBlank) {
    const { current, state } = grouping;
    const removable = (id, thread, effect) =>
      this.#chip("held", {
        label: this.#nameOf(id, 30),
        effect,
        thread,
        picture: "close",
        move: "pick",
        id,
      });
    const owners = grouping.owners();
    const tied =
      current && state.mode === "tie" ? [current.cast ?? [], current.members].flat() : [];
    const mentions = tied.length > 1 ? tied : [];
    const parts = current ? grouping.partsOf(current, owners) : [];
    reconcile(this.#mentions, [
      ...mentions.map((id) => removable(id, current, gettext("untie"))),
      ...(state.mode === "parts" ? parts : []).map((id) =>
        removable(id, owners.get(id), gettext("leave out")),
      ),
    ]);
    this.#mentions.hidden = !this.#mentions.children.length;

    let help = gettext("Pick it in the text, or else choose Next.");
    if (!current)
      help = isSettled
        ? gettext("Pick any phrase to look at its thread again.")
        : gettext("Or choose Next for the first loose one.");
    else if (state.mode === "subject") help = gettext("Pick it in the text.");
    else if (state.mode === "parts") help = gettext("Pick two or more that came earlier.");
    else if (current.kind !== "entity") help = gettext("Press its button again to change that.");
    else if (parts.length)
      help = format(gettext("A group: %(parts)s"), {
        parts: parts.map((id) => this.#nameOf(id, 30)).join(" + "),
      });
    else if (holdsBlank) help = ABOUT_BLANKS;
    this.#help.textContent = help;
    this.#help.hidden = !this.#mentions.hidden && !(parts.length && state.mode === "tie");
  }

  #drawCast(grouping, cast) {
    const { current } = grouping;
    const chosen = current ? [current.cast, current.subject, ...grouping.partsOf(current)] : [];
    const shown = current ? cast.slice(0, SUGGESTED_CAST) : [];
    const member = ({ id }) => {
      const isChosen = chosen.includes(id);
      const attributes = { "aria-pressed": isChosen, "data-cast": id };
      return this.#chip("cast", {
        label: this.#castLabels.get(id).name,
        detail: this.#castLabels.get(id).detail,
        picture: isChosen ? "check" : null,
        attributes,
        move: "pick",
        id,
      });
    };
    this.castRow.hidden = !cast.length;
    reconcile(this.#suggestions, shown.map(member));
  }

  #drawThreads(grouping, loose) {
    const { current, state } = grouping;
    this.#tally.textContent = format(gettext("Threads · %(n)s loose"), { n: loose });
    const listed = (thread) => {
      const [id] = thread.members;
      const label = this.#nameOf(thread.cast ?? id, 24);
      const attributes = { "aria-current": thread === current ? "true" : null, "data-thread": id };
      const picture = thread.members.length > 1 ? thread.members.length : null;
      return this.#chip("thread", { label, thread, picture, attributes, move: "open", id });
    };
    reconcile(this.#threads, state.threads.filter((thread) => !isLoner(thread)).map(listed));
  }
}
