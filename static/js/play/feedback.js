// What training says about an answer.

import { fill, format, gettext, ngettext } from "../i18n.js";
import { announce, el, icon, shortcuts } from "../ui.js";
import { CHOICES, quoteLinks, showLinks, statement } from "./wording.js";

/** The counter beside a training story's title. */
export const trainingChip = ({ to_go: n }) =>
  n
    ? format(ngettext("Training: %(n)s to go", "Training: %(n)s to go", n), { n })
    : gettext("Training: nearly there");

/** Why the counter stands where it does, when that is not plain. */
function aboutTheCounter(isRight, { to_go: n, unmastered, needed, window }) {
  if (!n && unmastered.length) {
    const { name } = CHOICES.find(({ label }) => label === unmastered[0]) ?? {};
    return format(gettext("To finish training, get one “%(answer)s” right too."), { answer: name });
  }
  if (isRight || !n) return null;
  const message = ngettext(
    "Training ends when %(needed)s of your last %(window)s answers are right. That now takes %(n)s more.",
    "Training ends when %(needed)s of your last %(window)s answers are right. That now takes %(n)s more.",
    n,
  );
  return format(message, { n, needed, window });
}

function aboutTheDescription(isRight, { phrase, of }, view) {
  const message = isRight
    ? gettext("You picked %(phrase)s, which describes %(name)s, so that counts.")
    : gettext("You picked %(phrase)s, which describes %(name)s.");
  const values = { phrase: quoteLinks([phrase], view), name: quoteLinks([of], view) };
  return el("p", null, fill(message, values));
}

export function showFeedback({ task, answer, feedback, view, panel, signal, onward }) {
  const { markable } = task;
  const isRight = feedback.is_right;
  const given = answer.antecedents ?? [];
  // Any mention of the right entity is right, so show the player's own link if they were right.
  const ids = isRight && given.length ? given : feedback.antecedents.map(({ id }) => id);
  const truth = { label: feedback.label, antecedents: feedback.names };
  let heading = isRight ? gettext("That’s it!") : gettext("Not quite");
  if (answer.skip || answer.flag) heading = gettext("Here is the answer");

  const verdict = el(
    "div",
    { class: `notice verdict stack tight ${isRight ? "good" : "warn"}` },
    el("h2", null, icon(isRight ? "check" : "bulb"), " ", heading),
    el("p", { class: "claim" }, statement(markable, truth, view)),
    feedback.description && aboutTheDescription(isRight, feedback.description, view),
    feedback.explanation && el("p", { dir: "auto" }, feedback.explanation),
  );
  const next = el(
    "button",
    {
      class: "button primary block",
      type: "button",
      onclick: () => onward(),
    },
    gettext("Continue"),
    el("kbd", { "aria-hidden": true }, "↵"),
  );
  const counter = feedback.training && aboutTheCounter(isRight, feedback.training);
  if (counter) verdict.append(el("p", { class: "small" }, counter));
  panel.replaceChildren(verdict, next);
  const mistakes = isRight
    ? []
    : given.map((id) => [id, { state: "wrong", badge: "✕", note: gettext("your pick") }]);
  view.setPickable(({ id }) => ids.includes(id) || given.includes(id));
  showLinks(
    view,
    markable,
    ids,
    { state: "right", badge: "✓", note: gettext("the answer") },
    mistakes,
  );
  view.reveal(markable.id, 0.7);
  view.reach(ids);
  next.focus({ preventScroll: true });
  shortcuts({ Enter: onward }, { signal });
  announce(verdict.innerText);
}
