// The front page's first clue, and the way from it into the game.

import { fill, gettext } from "./i18n.js";
import { bindGuestLinks } from "./play/guest.js";
import { quote, showLinks } from "./play/wording.js";
import { TextView } from "./text/view.js";

const byId = (id) => document.getElementById(id);

/** Reads a sentence whose phrases are in brackets. */
function readClue(source) {
  let text = "";
  const markables = [];
  source.split(/[[\]]/).forEach((piece, index) => {
    const start = Array.from(text).length;
    text += piece.replace(/^[*?]/, "");
    if (index % 2)
      markables.push({ id: index, start, end: Array.from(text).length, mark: piece[0] });
  });
  return { text, markables };
}

function showFirstClue() {
  const excerpt = readClue(
    // Translators: brackets mark the phrases; ? marks the one asked about, and * the answer.
    gettext(
      "[The cook] swore that [*the parrot] had taken [the key]. Nobody believed her, until [?it] said sorry.",
    ),
  );
  const [clue, answer] = ["?", "*"].map((mark) =>
    excerpt.markables.find((markable) => markable.mark === mark),
  );
  const view = new TextView(byId("clue-text"));
  view.show(excerpt);
  view.setPickable(({ id }) => id !== clue.id);
  showLinks(view, clue, []);
  byId("clue-question").replaceChildren(
    ...fill(gettext("Who or what is %(phrase)s?"), { phrase: quote(view.textOf(clue.id)) }),
  );
  view.onPick = (id) => {
    const isRight = id === answer.id;
    const look = isRight
      ? { state: "right", note: gettext("the answer") }
      : { state: "wrong", note: gettext("your pick") };
    showLinks(view, clue, [id], look);
    for (const note of byId("clue-outcome").children)
      note.hidden = note.dataset.outcome !== (isRight ? "right" : "wrong");
  };
}

if (byId("clue-text")) showFirstClue();
bindGuestLinks();
