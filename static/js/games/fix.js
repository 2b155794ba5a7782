// The fix game: keep a highlight, move its edges, remove it, or add one that is missing.

import { DRAFT, editSpan } from "../fix/editor.js";
import { fill, gettext } from "../i18n.js";
import { ABOUT_BLANKS, quote } from "../play/wording.js";
import { isZero } from "../text/typeset.js";
import { announce, el, icon, shortcuts } from "../ui.js";

export const styles = "fix.css";

const ABOUT_PHRASES = gettext(
  "A phrase is a whole name for a person, thing, place or idea, or a word like “she” or “it”.",
);

function choice(symbol, label, act, key = null) {
  const hint = key && el("kbd", { "aria-hidden": true }, key);
  return el(
    "button",
    { class: "button choice", type: "button", "aria-keyshortcuts": key, onclick: () => act() },
    icon(symbol),
    el("span", null, label),
    hint,
  );
}

export function play({ task, view, panel, submit, signal, caseInfo }) {
  const subject = task.found ?? task.markable;
  const isMissing = task.reason === "missing";
  const isBlank = isZero(subject);
  const removal = isBlank ? gettext("Remove the blank") : gettext("Remove the highlight");
  let step = new AbortController();

  /** Ends the listeners of the step before, and gives the signal that ends this one's. */
  function nextStep() {
    step.abort();
    step = new AbortController();
    return AbortSignal.any([signal, step.signal]);
  }

  function edit(aim, span) {
    editSpan({ aim, span, task, view, panel, submit, caseInfo, signal: nextStep(), onCancel: ask });
  }

  function suggestion({ fix, start, end, text }) {
    const label = {
      move: gettext("Highlight %(words)s instead"),
      add: gettext("Add %(words)s"),
      remove: removal,
    }[fix];
    const act = () => {
      if (fix === "remove") submit({ fix });
      else if (start === end) submit({ fix, start, end });
      else edit(fix, { start, end });
    };
    return choice("bulb", fill(label, { words: quote(text) }), act);
  }

  /** About a mention that has no frame yet. It gets one for as long as the question stands. */
  function aboutFound(stepSignal) {
    const { start, end } = task.found;
    const settled = view.markables;
    view.setMarkables([...settled, { id: DRAFT, ...task.found }]);
    stepSignal.addEventListener("abort", () => view.setMarkables(settled));
    const choices = [
      ["plus", gettext("Yes, highlight it"), () => submit({ fix: "add", start, end })],
      ["close", gettext("No, leave it out"), () => submit({ fix: "keep" })],
    ];
    if (!isBlank)
      choices.push(["pencil", gettext("Yes, but with other words"), () => edit("add", task.found)]);
    const question = isBlank
      ? gettext("Is a word really left out in %(words)s?")
      : gettext("Is %(words)s a phrase that should be highlighted?");
    return { question, choices, id: DRAFT };
  }

  function aboutSubject() {
    const keep = [
      "check",
      isMissing ? gettext("Nothing is missing") : gettext("Yes, it is right"),
      () => submit({ fix: "keep" }),
    ];
    const move = ["pencil", gettext("Change where it starts or ends"), () => edit("move", subject)];
    const remove = ["close", removal, () => submit({ fix: "remove" })];
    const adds = [["plus", gettext("Add a missing phrase"), () => edit("add")]];
    if (task.takes_zeros) adds.push(["plus", gettext("Add a dropped pronoun"), () => edit("zero")]);
    const changes = isBlank ? [remove] : [move, remove];
    const choices = isMissing ? [...adds, keep, ...changes] : [keep, ...changes, ...adds];
    let question = gettext("Is %(words)s highlighted properly?");
    if (isMissing) question = gettext("Does %(words)s point back at words that have no frame?");
    else if (isBlank) question = gettext("Is a word really left out in %(words)s?");
    return { question, choices, id: subject.id };
  }

  function ask() {
    const stepSignal = nextStep();
    const { question, choices, id } = task.found ? aboutFound(stepSignal) : aboutSubject();
    const heading = el("h2", null, fill(question, { words: quote(subject.text) }));

    panel.replaceChildren(
      heading,
      el("p", { class: "muted small" }, isBlank ? ABOUT_BLANKS : ABOUT_PHRASES),
      el(
        "div",
        { class: "choices" },
        choices.map((option, index) => choice(...option, index + 1)),
      ),
    );
    if (task.suggestions.length && !task.found) {
      const title = el("h3", { class: "eyebrow" }, gettext("Other players suggest"));
      panel.append(
        el("div", { class: "fix-suggestions" }, title, task.suggestions.map(suggestion)),
      );
    }
    shortcuts(Object.fromEntries(choices.map(([, , act], index) => [index + 1, act])), {
      signal: stepSignal,
    });
    view.setLooks([[id, { state: "target", note: gettext("the highlighted phrase") }]]);
    view.reveal(id);
    view.focus(id);
    announce(heading.textContent);
  }

  // Frames show what is already marked, though nothing here is picked.
  view.onPick = null;
  view.setPickable(() => true);
  ask();
}
