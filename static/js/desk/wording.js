// The review's words for labels, statuses, flags and fixes.

import { format, gettext } from "../i18n.js";
import { shorten } from "../text/view.js";

export const kindOf = (label) => label?.slice(0, 2);
export const antecedentsOf = (label) => label?.slice(3).match(/\d+/g)?.map(Number) ?? [];
export const quoted = (words) => `“\u2068${shorten(words, 50)}\u2069”`;

export function readingName({ label, antecedents }) {
  const phrases = antecedents.map(({ text }) => quoted(text)).join(" + ");
  const names = {
    DN: gettext("New"),
    NR: gettext("Non-referring"),
    DO: format(gettext("Refers to %(phrases)s"), { phrases }),
    PR: phrases ? format(gettext("Predicative of %(phrases)s"), { phrases }) : gettext("Predicative"),
  };
  return names[kindOf(label)] ?? gettext("Points at a removed markable");
}

/** [words, tone] */
export const statusName = (status) =>
  ({
    ruled: [gettext("Ruled"), "info"],
    gold: [gettext("Gold"), "warn"],
    complete: [gettext("Complete"), "good"],
    ambiguous: [gettext("Ambiguous"), "warn"],
    undecided: [gettext("Undecided"), "warn"],
    exhausted: [gettext("Out of players"), ""],
    open: [gettext("In play"), ""],
    machine: [gettext("The machine’s label"), ""],
    unjudged: [gettext("Not judged"), ""],
  })[status];

export const flagName = (flag) =>
  ({
    span: gettext("Wrong span"),
    missing: gettext("Antecedent missing"),
    outside: gettext("Outside the scheme"),
    ambiguous: gettext("Ambiguous"),
  })[flag] ?? gettext("Other");

export const fixName = ({ fix, text }) =>
  ({
    keep: gettext("Keep it"),
    remove: gettext("Remove it"),
    move: format(gettext("Change it to %(words)s"), { words: quoted(text) }),
    add: format(gettext("Add %(words)s"), { words: quoted(text) }),
  })[fix];

export function voiceName({ name, act, counts, in_training }) {
  const acts = { agree: gettext("agreed"), disagree: gettext("disagreed"), correct: gettext("as a correction"), group: gettext("in a passage") };
  const notes = [acts[act], !counts && (in_training ? gettext("in training") : gettext("not counted"))].filter(Boolean);
  return `\u2068${name}\u2069${notes.length ? ` (${notes.join(", ")})` : ""}`;
}
