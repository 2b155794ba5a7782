// Somebody else's answer: agree, or disagree and give one's own.

import { gettext } from "../i18n.js";
import { explainBlank, showLesson, showLinks, statement } from "../play/wording.js";
import { announce, el, icon, shortcuts, toast } from "../ui.js";
import { play as annotate } from "./annotate.js";

export function play(context) {
  const { task, view, panel, submit, signal, project, cast } = context;
  const { markable, interpretation } = task;
  const ids = interpretation.antecedents.map(({ id }) => id);

  const lesson = project.lessons[task.lesson];

  /** An antecedent, with the player's own name for whoever it means if they have one. */
  const named = (phrase) => ({ ...phrase, name: cast?.nameFor(phrase.id) });

  /** Shows one of the two steps, whose keys last until `end` is called. */
  function begin(show) {
    const step = new AbortController();
    show(AbortSignal.any([signal, step.signal]), () => step.abort());
  }

  function judge(signal, end) {
    const agree = () => submit({ agree: true });
    const disagree = () => {
      end();
      begin(correct);
    };
    const button = (name, picture, key, act) =>
      el(
        "button",
        {
          class: "button choice",
          type: "button",
          "aria-keyshortcuts": key,
          onclick: () => act(),
        },
        icon(picture),
        el("span", null, name),
        el("kbd", { "aria-hidden": true }, key),
      );
    const shown = { ...interpretation, antecedents: interpretation.antecedents.map(named) };
    const claim = el("p", { class: "claim" }, statement(markable, shown, view));
    panel.replaceChildren(
      ...showLesson(lesson),
      el("h2", null, gettext("Is this right?")),
      claim,
      ...explainBlank(markable),
      el(
        "div",
        { class: "choices" },
        button(gettext("Agree"), "check", "Y", agree),
        button(gettext("Disagree"), "close", "N", disagree),
      ),
    );
    shortcuts({ y: agree, n: disagree }, { signal });
    view.onPick = null;
    view.setPickable(({ id }) => ids.includes(id));
    showLinks(view, markable, ids, { state: "selected", note: gettext("the suggested answer") });
    view.focus(markable.id);
    view.reveal(markable.id, 0.7);
    view.reach(ids);
    announce([lesson, gettext("Is this right?"), claim.textContent].filter(Boolean).join(" "));
  }

  function correct(signal, end) {
    const reconsider = () => {
      end();
      begin(judge);
    };
    const submitOwn = (own) => {
      const isSame =
        own.label === interpretation.label &&
        String(own.antecedents.toSorted()) === String(ids.toSorted());
      if (isSame)
        toast(
          gettext("That is the answer you disagreed with. Give another, or go back and agree."),
          "warn",
        );
      else submit({ agree: false, ...own });
    };
    annotate({ ...context, task: { ...task, lesson: null }, submit: submitOwn, signal });
    const back = el(
      "button",
      { class: "button small quiet", type: "button", onclick: reconsider },
      icon("back"),
      gettext("Back"),
    );
    panel.prepend(
      el(
        "div",
        { class: "cluster spread" },
        el("p", { class: "eyebrow" }, gettext("Then what do you say?")),
        back,
      ),
    );
    shortcuts({ Escape: reconsider }, { signal });
  }

  begin(judge);
}
