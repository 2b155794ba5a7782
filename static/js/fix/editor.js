// Choosing the words of a moved or added phrase, or the verb of a dropped pronoun. The text shows
// the choice as it changes.

import { get } from "../api.js";
import { fill, format, gettext } from "../i18n.js";
import { quote } from "../play/wording.js";
import { isZero } from "../text/typeset.js";
import { el, icon, shortcuts, toast } from "../ui.js";
import { snap, WordRow } from "./words.js";

export const DRAFT = -1;
const LONGEST_GAP = 500;

/** Why the server would refuse the span, or "". Saying so here spares the player a round trip. */
function objection(span, moved, others, view) {
  if (moved && (span.end <= moved.start || moved.end <= span.start)) {
    return gettext("Keep at least one word of the highlighted phrase.");
  }
  for (const { id, start, end } of others) {
    if (start === span.start && end === span.end)
      return gettext("Those words are already highlighted.");
    if (start < span.end && span.start < end && (start - span.start) * (end - span.end) > 0) {
      return format(gettext("That cuts through “%(words)s”. Take in all of it, or none."), {
        words: view.textOf(id, 60),
      });
    }
  }
  return "";
}

function objectionToZero(verb, others, view) {
  const isTaken = others.some(
    (other) =>
      isZero(other) && other.start <= verb.start && !view.slice(other.start, verb.start).trim(),
  );
  return isTaken ? gettext("That verb has a dropped pronoun already.") : "";
}

function wordingFor(aim, task) {
  if (aim === "move") {
    return [
      gettext("Which words belong in the highlight?"),
      gettext("Pick a word to take it in or leave it out."),
    ];
  }
  if (aim === "zero") {
    return [
      gettext("Which verb has lost its pronoun?"),
      gettext("Pick the verb. A blank goes before it."),
    ];
  }
  return [
    task.reason === "missing"
      ? gettext("Which words does %(words)s point at?")
      : gettext("Which words make the missing phrase?"),
    gettext("Pick its first word, then its last."),
  ];
}

/** `aim` is "move", "add" for a phrase, or "zero" to add a dropped pronoun. */
export function editSpan({ aim, span, task, view, panel, submit, caseInfo, signal, onCancel }) {
  const subject = task.markable;
  const moved = aim === "move" ? subject : null;
  const addsZero = aim === "zero";
  const draft = () => ({ start: span.start, end: addsZero ? span.start : span.end });
  const settled = () => view.markables.filter(({ id }) => id !== DRAFT && id !== moved?.id);
  const { language } = caseInfo;
  const row = new WordRow({ view, language, onChange: choose, isSingle: addsZero });
  const status = el("p", { class: "fix-status", role: "status" });
  const same = el("input", { type: "checkbox", checked: true });
  const saveButton = el(
    "button",
    { class: "button primary", type: "button", onclick: () => save() },
    gettext("Save"),
  );
  /** @type {unknown} */
  let latestRequest = null;

  function choose(chosen) {
    span = chosen;
    row.choose(span);
    let problem = "";
    if (span && addsZero) problem = objectionToZero(span, settled(), view);
    else if (span) problem = objection(span, moved, settled(), view);
    const words = span && (addsZero ? "___ " : "") + view.slice(span.start, span.end);
    const isUnchanged = span?.start === moved?.start && span?.end === moved?.end;
    saveButton.disabled = !span || isUnchanged || Boolean(problem);
    status.classList.toggle("errorlist", Boolean(problem));
    status.replaceChildren(
      problem || (span ? quote(words) : gettext("No words chosen yet.")),
    );
    view.setMarkables(
      span ? [...settled(), { id: DRAFT, ...draft(), text: words }] : settled(),
    );
    view.setLook(DRAFT, span && { state: "selected" });
    view.reveal(DRAFT);
  }

  function save() {
    if (!saveButton.disabled)
      submit({ fix: moved ? "move" : "add", ...draft(), means_the_same: same.checked });
  }

  /**
   * Shows the sentence at an offset, with whichever of its words `wanted` touches.
   * @param {{start: number, end: number} | null} [wanted]
   */
  async function openSentence(at, wanted = null) {
    const isOwn = task.words[0][0] <= at && at < task.words.at(-1)[1];
    if (moved && !isOwn) return;
    const request = (latestRequest = isOwn
      ? task
      : get(`/api/cases/${caseInfo.id}/sentence/?at=${at}`));
    try {
      const { words } = await request;
      while (!signal.aborted && words[0][0] < view.start) if (!(await view.readEarlier())) return;
      if (signal.aborted || request !== latestRequest) return;
      let snapped = wanted && snap(words, wanted);
      if (snapped && addsZero) snapped = snap(words, { ...snapped, end: snapped.start + 1 });
      row.show(words, snapped);
      choose(snapped);
    } catch (error) {
      toast(error.message, "error");
    }
  }

  const firstLetterFrom = (at) => at + Math.max(0, view.slice(at, at + LONGEST_GAP).search(/\S/));
  const earlier = () => openSentence(Math.max(0, row.words[0][0] - 1));
  const later = () => openSentence(firstLetterFrom(row.words.at(-1)[1]));

  /** A drag chooses the words it touches. A plain click starts a new phrase at its word. */
  function takeFromText({ target, clientX, clientY }) {
    if (target.closest("button, [popover]")) return;
    let dragged = view.selection();
    if (!dragged && !moved) {
      const caret = document.caretPositionFromPoint?.(clientX, clientY);
      const at = caret && view.offsetAt(caret.offsetNode, caret.offset);
      // A click on the far half of a word's last letter lands after the word.
      const start = at - (view.slice(at, at + 1).trim() ? 0 : 1);
      if (at != null && start >= 0) dragged = { start, end: start + 1 };
    }
    if (dragged) openSentence(firstLetterFrom(dragged.start), dragged);
  }

  const quiet = (symbol, label, onclick) =>
    el(
      "button",
      { class: "button quiet small", type: "button", onclick },
      symbol && icon(symbol),
      label,
    );
  const [title, hint] = wordingFor(aim, task);
  panel.replaceChildren(
    el("h2", null, fill(title, { words: quote(subject.text) })),
    el(
      "p",
      { class: "muted small" },
      hint,
      el(
        "span",
        { class: "keyboard-only" },
        " ",
        gettext("Or drag over the text. Arrow keys move, Space picks, Enter saves."),
      ),
    ),
    row.element,
    moved
      ? el(
          "label",
          { class: "check small" },
          same,
          gettext("It still names the same person or thing"),
        )
      : el(
          "div",
          { class: "cluster spread fix-sentences" },
          quiet("back", gettext("Earlier sentence"), earlier),
          quiet("next", gettext("Later sentence"), later),
        ),
    status,
    el(
      "div",
      { class: "cluster spread" },
      el("button", { class: "button", type: "button", onclick: onCancel }, gettext("Cancel")),
      saveButton,
    ),
  );

  // Enter would otherwise press the word that has the focus.
  row.element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) save();
  });
  shortcuts(
    { Escape: onCancel, Enter: save, ...(moved ? {} : { ArrowUp: earlier, ArrowDown: later }) },
    { signal },
  );
  // Capturing keeps a tap on nested phrases from opening the text's own menu.
  const onClick = (event) => {
    if (!event.target.closest("button")) event.stopPropagation();
    takeFromText(event);
  };
  view.root.addEventListener("click", onClick, { signal, capture: true });
  signal.addEventListener("abort", () =>
    view.setMarkables(moved ? [...settled(), subject] : settled()),
  );
  row.show(task.words, null);
  openSentence(span?.start ?? subject.start, span);
}
