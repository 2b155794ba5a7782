// One phrase in its story. A single tap or key answers it, since the answer can be taken back.

import { fill, gettext } from "../i18n.js";
import { CHOICES, explainBlank, quote, quoteLinks, showLesson, showLinks } from "../play/wording.js";
import { offerLetters } from "../text/letters.js";
import { readingOrder } from "../text/typeset.js";
import { announce, el, icon, shortcuts, toast } from "../ui.js";

const MOST_IN_A_GROUP = 20;
const SEVERAL = "several";
// "Mentioned before" needs no button: picking the earlier phrase says so.
const KEYS = { DN: "N", NR: "X", PR: "D", [SEVERAL]: "G" };
const BUTTONS = [
  ...CHOICES.filter(({ label }) => label in KEYS),
  { label: SEVERAL, icon: "plus", name: gettext("Several") },
];
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The first lesson holds back each choice until it has been explained. */
function choicesFor(task, upcoming) {
  const untaught = upcoming.map((later) => later.lesson);
  const isFirstLesson = [task.lesson, ...untaught].includes("PR");
  return BUTTONS.filter(({ label }) =>
    label === SEVERAL ? !isFirstLesson : !untaught.includes(label),
  );
}

export function play({ task, view, panel, submit, signal, project, cast, board, upcoming = [] }) {
  const { markable } = task;
  const lesson = project.lessons[task.lesson];
  const choices = choicesFor(task, upcoming);
  const isFirst = view.start === 0 && view.markables[0]?.id === markable.id;
  /** What a pick means: "DO", "PR" or one of `SEVERAL`. */
  let mode = "DO";
  /** The phrases of a group, as {id, text}. */
  let picked = [];

  const isAllowed = (other) =>
    mode === "PR" ? other.id !== markable.id : readingOrder(other, markable) < 0;
  const buttons = choices.map(({ label, icon: picture, name }) =>
    el(
      "button",
      {
        class: "button choice",
        type: "button",
        "aria-keyshortcuts": KEYS[label],
        onclick: () => choose(label),
      },
      icon(picture),
      el("span", null, name),
      el("kbd", { "aria-hidden": true }, KEYS[label]),
    ),
  );
  const status = el("p");
  const doneButton = el(
    "button",
    { class: "button small primary", type: "button", onclick: tieGroup },
    gettext("Done"),
    el("kbd", { "aria-hidden": true }, "↵"),
  );

  function choose(label) {
    if (label === "DN" || label === "NR") return submit({ label, antecedents: [] });
    [mode, picked] = [mode === label ? "DO" : label, []];
    draw();
    view.focus(markable.id);
    announce(status.textContent);
  }

  /** `same` tells whether a phrase already in the group stands for this one. */
  function pick(phrase, same = ({ id }) => id === phrase.id) {
    if (mode !== SEVERAL) return submit({ label: mode, antecedents: [phrase.id] });
    if (picked.some(same)) picked = picked.filter((other) => !same(other));
    else if (picked.length < MOST_IN_A_GROUP) picked = [...picked, phrase];
    else toast(gettext("That is as many as a group can hold."), "warn");
    draw();
    announce(status.textContent);
  }

  function tieGroup() {
    if (picked.length > 1) submit({ label: "DO", antecedents: picked.map(({ id }) => id) });
    else announce(status.textContent);
  }

  function statusOf() {
    if (picked.length)
      return fill(gettext("Same as %(others)s"), { others: quoteLinks(picked, view) });
    if (mode === SEVERAL) return [gettext("Pick each one of the group.")];
    if (mode === "PR") return [gettext("Pick the one that it describes.")];
    if (isFirst) return [gettext("No phrase comes before this one.")];
    return [
      cast?.members.length
        ? gettext("Mentioned before? Pick its card, or the phrase.")
        : gettext("Mentioned before? Pick the earlier phrase."),
    ];
  }

  function draw() {
    const isGroup = mode === SEVERAL;
    choices.forEach(({ label }, index) => {
      if (label === "PR" || label === SEVERAL) buttons[index].ariaPressed = label === mode;
    });
    doneButton.hidden = !isGroup;
    doneButton.ariaDisabled = picked.length < 2;
    status.replaceChildren(...statusOf());
    view.enterPicks = !isGroup;
    view.setPickable(isAllowed);
    const ids = picked.map(({ id }) => id);
    showLinks(view, markable, ids, { state: "selected", note: gettext("your pick") });
    const belongsTo = (member) => (phrase) => cast.memberOf(phrase.id) === member;
    board?.offer({
      canPick: (member) => Boolean(cast.standIn(member, isAllowed)),
      isPicked: (member) => (isGroup ? picked.some(belongsTo(member)) : null),
      onPick: (member) => pick(cast.standIn(member, isAllowed), belongsTo(member)),
    });
  }

  panel.replaceChildren(
    ...showLesson(lesson),
    el("h2", null, fill(gettext("Who or what is %(phrase)s?"), { phrase: quote(markable.text) })),
    ...explainBlank(markable),
    el("div", { class: "answer-status" }, status, doneButton),
    el(
      "div",
      {
        class: "choices labels",
        role: "group",
        "aria-label": gettext("Other answers"),
        hidden: !choices.length,
      },
      buttons,
    ),
  );
  view.onPick = (id) => pick({ id, text: view.textOf(id) });
  shortcuts(
    Object.fromEntries([
      ...choices.map(({ label }) => [KEYS[label].toLowerCase(), () => choose(label)]),
      ...DIGITS.map((digit) => [digit, () => board?.pickNumber(digit)]),
      ["Enter", tieGroup],
    ]),
    { signal },
  );
  signal.addEventListener("abort", () => board?.offer(null));
  draw();
  offerLetters(view, markable, signal);
  view.focus(markable.id);
  view.reveal(markable.id, 0.7);
  announce([lesson, panel.querySelector("h2").textContent].filter(Boolean).join(" "));
}
