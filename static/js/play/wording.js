// The four labels in the players' words.

import { fill, format, gettext } from "../i18n.js";
import { isZero } from "../text/typeset.js";
import { shorten } from "../text/view.js";
import { el, icon } from "../ui.js";

const LONGEST_QUOTE = 48;

export const CHOICES = [
  { label: "DO", icon: "thread", name: gettext("Mentioned before") },
  { label: "DN", icon: "spark", name: gettext("New here") },
  { label: "NR", icon: "nothing", name: gettext("Refers to nothing") },
  { label: "PR", icon: "tag", name: gettext("Describes another") },
];

/** The phrase being asked about, as it looks in the text. */
export const quote = (words) =>
  el("mark", { class: "phrase" }, el("bdi", null, shorten(words, LONGEST_QUOTE)));

export const ABOUT_BLANKS = gettext(
  "The blank stands for a word that is left out, such as “I”, “she” or “it”.",
);

/** A line that explains the blank, if the phrase is a dropped pronoun. */
export const explainBlank = (markable) =>
  isZero(markable) ? [el("p", { class: "muted small" }, ABOUT_BLANKS)] : [];

/** The note that introduces an idea in training, if there is one. */
export const showLesson = (lesson) =>
  lesson
    ? [
        el(
          "p",
          { class: "notice info choice-lesson" },
          icon("bulb"),
          el("span", { dir: "auto" }, lesson),
        ),
      ]
    : [];

/** Other phrases, {id, text, name?}, each of which shows its place in the text when pressed. */
export function quoteLinks(phrases, view) {
  const link = ({ id, text, name }) => {
    const words =
      name && name !== text ? format(gettext("%(words)s (%(name)s)"), { words: text, name }) : text;
    const onclick = (event) => {
      event.preventDefault();
      view.reach([id]).then(() => view.reveal(id));
    };
    const attributes = {
      class: "phrase linked",
      href: "#text",
      title: gettext("Show it in the story"),
      onclick,
    };
    // A link flows with its sentence, where a button would part from the full stop after it.
    return el("a", attributes, el("bdi", null, shorten(words, LONGEST_QUOTE)));
  };
  return el(
    "span",
    null,
    phrases.flatMap((phrase, index) => [index > 0 && " + ", link(phrase)]),
  );
}

function sameAs(markable, [first, second]) {
  if (second) return gettext("%(phrase)s is %(others)s together.");
  return first?.text.toLowerCase() === markable.text.toLowerCase()
    ? gettext("%(phrase)s is the same one as the earlier %(others)s.")
    : gettext("%(phrase)s means %(others)s.");
}

/** An interpretation as a sentence, in pieces. Give the antecedents that best name who is meant. */
export function statement(markable, { label, antecedents }, view) {
  const sentence = {
    DN: gettext("%(phrase)s is new here."),
    NR: gettext("%(phrase)s refers to nothing."),
    PR: antecedents.length
      ? gettext("%(phrase)s describes %(others)s.")
      : gettext("%(phrase)s describes something else."),
    DO: sameAs(markable, antecedents),
  }[label];
  return fill(sentence, { phrase: quote(markable.text), others: quoteLinks(antecedents, view) });
}

/** Marks the phrase being asked about and threads it to `ids`. */
export function showLinks(view, markable, ids, look, otherLooks = []) {
  const target = { state: "target", note: gettext("the clue") };
  view.setLooks([...otherLooks, ...ids.map((id) => [id, look]), [markable.id, target]]);
  view.thread(ids.map((id) => [markable.id, id]));
}
