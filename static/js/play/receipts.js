// Changes of points in the player's words. A line is {cause, count, points}.

import { format, formatNumber, gettext, ngettext } from "../i18n.js";
import { el } from "../ui.js";

// A hidden check or the resolver may be all that agreed with an answer, and the player must not be
// able to tell. So an answer "holds up", and nobody is said to have confirmed it.
const CAUSES = {
  trained: (n) => ngettext("%(n)s right answer in training", "%(n)s right answers in training", n),
  daily: (n) =>
    ngettext("%(n)s right answer in the daily case", "%(n)s right answers in the daily case", n),
  screened: () => gettext("Passage lesson passed"),
  answered: (n) => ngettext("%(n)s answer given", "%(n)s answers given", n),
  taken_back: () => gettext("Answers that you took back"),
  held_up: (n) => ngettext("%(n)s answer held up", "%(n)s answers held up", n),
  revalued: (n) =>
    ngettext("%(n)s earlier answer was scored again", "%(n)s earlier answers were scored again", n),
  overturned: (n) =>
    ngettext("%(n)s earlier answer no longer stands", "%(n)s earlier answers no longer stand", n),
};

export const figure = (points, signDisplay = "exceptZero") => formatNumber(points, { signDisplay });

export const causeOf = ({ cause, count }) => format(CAUSES[cause](count), { n: count });

/** Adds `line` into `lines`, a map that keeps one line for each cause. */
export function addLine(lines, { cause, count, points }) {
  const before = lines.get(cause) ?? { count: 0, points: 0 };
  lines.set(cause, { cause, count: before.count + count, points: before.points + points });
}

export const row = (words, amount, attributes = {}) =>
  el("li", attributes, el("span", null, words), el("bdi", { dir: "ltr" }, amount));

export const rowsOf = (lines) => [...lines].map((line) => row(causeOf(line), figure(line.points)));
