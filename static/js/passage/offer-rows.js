// The panel's two rows of shortcuts, which show what offers.js offers.

import { format, gettext } from "../i18n.js";
import { el } from "../ui.js";
import { chip, reconcile } from "./chips.js";

const LONGEST_LABEL = 16;

function labelledRow(name, title, chips) {
  const label = el("span", { class: "group-label", "aria-hidden": true }, title);
  return el("div", { class: `group-offers ${name}`, role: "group", "aria-label": title }, label, chips);
}

export class OfferRows {
  #act;
  #nameOf;
  #submitLabel;
  #quick = el("div", { class: "group-chips" });
  #ahead = el("div", { class: "group-chips" });
  quickRow = labelledRow("quick", gettext("In one go"), this.#quick);
  aheadRow = labelledRow("ahead", gettext("Jump to"), this.#ahead);

  constructor({ act, nameOf, submitLabel }) {
    this.#act = act;
    this.#nameOf = nameOf;
    this.#submitLabel = submitLabel;
  }

  /** `offers` is null where there are to be no shortcuts. */
  draw(grouping, offers, canSubmit) {
    this.quickRow.hidden = this.aheadRow.hidden = !offers;
    if (!offers) return;
    const { ahead, seesEnd, repeats, subject } = offers;
    const name = (id) => this.#nameOf(id, LONGEST_LABEL);
    const quick = repeats.map((ids) => ({
      label: format(gettext("every “%(words)s”"), { words: name(ids.at(-1)) }),
      effect: gettext("tie them all"),
      picture: ids.length,
      move: "tieAll",
      id: ids,
    }));
    const describes = subject !== null && {
      label: format(gettext("describes “%(words)s”"), { words: name(subject) }),
      shortcut: "E",
      move: "describe",
      id: subject,
    };
    const jumps = ahead.map((id, index) => ({
      label: name(id),
      shortcut: index + 1,
      attributes: { "data-ahead": id },
      move: "jump",
      id,
    }));
    const isUnsettled = grouping.current || ahead.length;
    const handIn = canSubmit &&
      seesEnd &&
      isUnsettled && {
        label: this.#submitLabel,
        picture: "check",
        shortcut: "H",
        attributes: { class: "group-chip hand-in" },
        move: "submit",
      };
    // Each move makes the chips anew, so that the second half of a double tap presses none.
    const key = [grouping.current?.members, ahead];
    const fill = (row, chips) => {
      reconcile(
        row,
        chips.filter(Boolean).map((about) => chip(this.#act, key, about)),
      );
      row.parentElement.classList.toggle("is-empty", !row.children.length);
    };
    fill(this.#quick, [...quick, describes]);
    fill(this.#ahead, [...jumps, handIn]);
    this.#ahead.scrollLeft = 0;
  }
}
