// The tutorial's page: coached steps, then a screening passage that the server scores.

import { post } from "../api.js";
import { format, gettext, ngettext } from "../i18n.js";
import { TextView } from "../text/view.js";
import { announce, el, icon, pageData, shortcuts, toast } from "../ui.js";
import { Coach } from "./coach.js";
import { fingerprint, loadDraft, saveDraft } from "./drafts.js";
import { GroupEditor } from "./editor.js";
import { showGuide } from "./guide.js";
import { AHEAD } from "./offers.js";

const { steps, screening: offered, language, scope, urls } = pageData("tutorial");
const byId = (id) => document.getElementById(id);
const [panel, lesson, hint] = ["panel", "lesson", "hint"].map(byId);
const view = new TextView(byId("text"));
const placeKey = `${scope}:step:${fingerprint(steps)}`;
const tryKey = `${scope}:try:${offered.attempt}`;
// A passage that they have begun stays theirs, even if the tutorial has been replaced since.
const begun = loadDraft(tryKey);
const screening = { ...offered, ...begun };
let running = new AbortController();

const complaints = () => ({
  different: gettext("“%(phrase)s” and “%(other)s” are not the same."),
  belongs: gettext("“%(phrase)s” does belong with “%(other)s”."),
  missed: gettext("“%(phrase)s” still has to be tied to “%(other)s”."),
  unfinished: gettext("“%(phrase)s” is not settled yet."),
  "met-before": gettext("We have met “%(phrase)s” before."),
  refers: gettext("“%(phrase)s” does mean something."),
  "no-description": gettext("“%(phrase)s” does not describe another phrase."),
  "no-group": gettext("“%(phrase)s” is not a group of others."),
  "right-already": gettext("“%(phrase)s” is right as it is."),
  "other-pick": gettext("Not that one."),
});

/** Clears the stage for the exercise at `position`, and returns the editor's common options. */
function stage(position, exercise, eyebrow, instruction) {
  const { title, excerpt, direction, prose_direction: dir, start: from = 0 } = exercise;
  const lang = position < steps.length ? language : null;
  running.abort();
  running = new AbortController();
  saveDraft(placeKey, position);
  byId("progress").value = position;
  byId("title").textContent = title;
  byId("earlier-step").hidden = position === 0;
  byId("earlier-step").onclick = () => start(position - 1);
  lesson.replaceChildren(el("p", { class: "eyebrow" }, eyebrow), el("p", { dir, lang }, instruction));
  byId("title").dir = dir ?? direction;
  hint.replaceChildren();
  panel.replaceChildren();
  view.show(excerpt, { language, direction, within: { start: from, end: excerpt.end } });
  view.root.scrollTop = lesson.parentElement.scrollTop = 0;
  announce(`${eyebrow}. ${title}. ${instruction}`);
  const own = excerpt.markables.filter((markable) => markable.start >= from);
  return { markables: own.map(({ id }) => id), signal: running.signal };
}

/** Replaces the controls with a verdict and one way on. */
function conclude(tone, heading, text, label, proceed) {
  running.abort();
  hint.replaceChildren();
  const button = el(
    "button",
    {
      class: "button primary large block",
      type: "button",
      "aria-describedby": "verdict",
      onclick: () => proceed(),
    },
    label,
  );
  const title = el("h2", null, tone === "good" && icon("check"), " ", heading);
  panel.replaceChildren(
    el("div", { class: `notice verdict ${tone}`, id: "verdict" }, title, el("p", null, text)),
    button,
  );
  button.focus();
}

const isOnlyThreads = ({ solution, given }) =>
  [solution, given ?? solution].every(
    ({ entities, predicative, non_referring: nothings }) =>
      !predicative.length && !nothings.length && !entities.some(({ parts }) => parts?.length),
  );

/** The tutorial's own words, which may run the other way from the page's. */
const taught = (step, words) =>
  el("span", { class: "taught", dir: step.prose_direction, lang: language }, words);

const isLong = ({ excerpt }) => excerpt.markables.length > AHEAD + 1;

function teach(position) {
  const step = steps[position];
  const eyebrow = format(gettext("Step %(n)s of %(all)s"), { n: position + 1, all: steps.length });
  const options = stage(position, step, eyebrow, step.instruction);
  if (!position) {
    const keys = gettext("With a keyboard, the arrow keys move and Space picks.");
    lesson.append(el("p", { class: "keyboard-only muted small" }, keys));
  }
  const coach = new Coach(
    step.excerpt.markables.map(({ id }) => id),
    step.solution,
  );
  const editor = new GroupEditor(view, panel, {
    ...options,
    answer: step.given,
    cast: step.cast,
    // The shortcuts stay away until a step is long enough to need them.
    hasShortcuts: steps.slice(0, position + 1).some(isLong),
    objection: (...move) => coach.objection(editor.grouping, ...move),
    onObjection({ kind, id, other = id }) {
      const complaint = format(complaints()[kind], {
        phrase: view.textOf(id, 40),
        other: view.textOf(other, 40),
      });
      hint.replaceChildren(
        el(
          "p",
          { class: "notice warn" },
          el("strong", null, complaint),
          " ",
          taught(step, step.hints[id]),
        ),
      );
      hint.scrollIntoView({ block: "nearest" });
    },
    onChange(grouping) {
      hint.replaceChildren();
      if (coach.fault(grouping)) return;
      // Clear the highlight on a solved step. The move calls this function again.
      if (grouping.current) return editor.act("restAlone");
      conclude("good", gettext("Solved"), taught(step, step.praise), gettext("Continue"), () =>
        start(position + 1),
      );
    },
  });
  // The buttons for anything but tying stay away until a step has needed one.
  panel.querySelector(".kinds").hidden = steps.slice(0, position + 1).every(isOnlyThreads);
}

function screen() {
  const instruction = gettext("No hints this time. Settle every phrase, then hand the passage in.");
  const options = stage(steps.length, screening, gettext("The test passage"), instruction);
  const { title, excerpt, direction, passage } = screening;
  new GroupEditor(view, panel, {
    ...options,
    hasShortcuts: true,
    draftScope: `${tryKey}:${passage}`,
    onChange: () => saveDraft(tryKey, { title, excerpt, direction, passage }),
    onSubmit,
  });
}

async function onSubmit(answer) {
  const { attempt, passage } = screening;
  let result;
  try {
    result = await post(urls.screening, { attempt, passage, ...answer });
  } catch (error) {
    // Signed out. The draft is kept, and reloading leads through signing in again.
    if (error.status === 403) return location.assign(urls.again);
    // The server will not score this passage, so a reload must bring the current one.
    if (error.status === 400) saveDraft(tryKey, null);
    return toast(error.message, "error");
  }
  const firstAnswer = loadDraft(`${tryKey}:handed-in`) ?? fingerprint(answer);
  saveDraft(`${tryKey}:handed-in`, firstAnswer);
  const marks = {
    score: Math.floor(result.score * 100 + 1e-6),
    needed: Math.ceil(result.needed * 100 - 1e-6),
  };
  if (result.is_passed) {
    byId("progress").value = steps.length + 1;
    const text = format(
      gettext("You scored %(score)s out of 100. Whole passages are now yours to solve."),
      marks,
    );
    conclude("good", gettext("You passed"), text, gettext("Start on real passages"), () =>
      location.assign(urls.onward),
    );
    const n = screening.points;
    const earned = ngettext("That earns you %(n)s point.", "That earns you %(n)s points.", n);
    if (n) byId("verdict").append(el("p", null, el("strong", null, format(earned, { n }))));
  } else {
    const text = gettext(
      "You scored %(score)s out of 100, and %(needed)s passes. Look for small words inside longer phrases, and for one thing under two names.",
    );
    const label = screening.is_last_try ? gettext("Continue") : gettext("Try another passage");
    conclude("warn", gettext("Not quite"), format(text, marks), label, () =>
      location.assign(urls.again),
    );
  }
  if (firstAnswer !== fingerprint(answer)) {
    const note = gettext(
      "You had already handed this passage in from another tab. The score is for that answer.",
    );
    hint.replaceChildren(el("p", { class: "notice warn" }, note));
  }
}

function start(position) {
  if (position < steps.length) teach(position);
  else screen();
}

/** Somebody who has passed, here or in another collection, may go straight on. */
function offerToSkip() {
  const link = el("a", { href: urls.onward }, gettext("Go straight to the passages"));
  lesson.append(el("p", { class: "small" }, gettext("You have passed this before."), " ", link));
}

byId("guide").onclick = () => showGuide(urls.guide);
shortcuts({ "?": () => showGuide(urls.guide) });
start(screening.is_passed ? 0 : (loadDraft(placeKey) ?? (begun ? steps.length : 0)));
if (screening.is_unlocked) offerToSkip();
