// Where other players settled a solved story's clues differently.

import { post } from "../api.js";
import { fill, gettext } from "../i18n.js";
import { quote } from "../play/wording.js";
import { shorten } from "../text/view.js";
import { el, toast } from "../ui.js";

function reading({ label, antecedents }, nameOf) {
  const names = antecedents.map((phrase) => shorten(nameOf(phrase), 48)).join(" + ");
  const words = {
    DN: gettext("New here"),
    NR: gettext("Refers to nothing"),
    PR: gettext("Describes %(name)s"),
    DO: gettext("Same as %(name)s"),
  }[label];
  return fill(words, { name: el("bdi", { class: "phrase linked" }, names) });
}

function note({ markable, before, after, yours, theirs }, story, cast) {
  const side = (who, said) => el("div", null, el("dt", null, who), el("dd", null, said));
  return el(
    "li",
    null,
    el(
      "p",
      { class: "serif", lang: story.language, dir: story.direction },
      `…${before.replace(/^\S*\s/, " ")}`,
      quote(markable.start === markable.end ? "___" : markable.text),
      `${after.replace(/\s\S*$/, " ")}…`,
    ),
    el(
      "dl",
      null,
      side(
        gettext("You"),
        reading(yours, ({ id, text }) => cast.nameFor(id) ?? text),
      ),
      side(
        gettext("Others"),
        reading(theirs, ({ text }) => text),
      ),
    ),
  );
}

export async function showNotes(root, id, story, cast) {
  let notes;
  try {
    notes = await post(`/api/stories/${id}/notes/`);
  } catch (error) {
    return toast(error.message, "error");
  }
  const { differences, is_early: isEarly } = notes;
  const early = gettext("Your last clues can be compared in about half a minute.");
  root.replaceChildren(
    differences.length
      ? el(
          "ul",
          { class: "notes" },
          differences.map((each) => note(each, story, cast)),
        )
      : el("p", null, gettext("So far, nobody has settled one of your clues differently.")),
    ...(isEarly ? [el("p", { class: "muted small" }, early)] : []),
  );
  root.scrollIntoView({ block: root.offsetHeight > innerHeight / 2 ? "start" : "center" });
}
