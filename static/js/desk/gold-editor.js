// The passage editor, adapted for checking existing labels. Picking a phrase only shows its thread
// until tying is switched on, and each thread must be checked before saving.

import { fill, format, gettext, ngettext } from "../i18n.js";
import { GroupEditor } from "../passage/editor.js";
import { el, shortcuts, toast } from "../ui.js";

// Leaving a thread by one of these moves marks it as checked.
const FINISHING = ["next", "nothing", "pick"];

/** Which threads are checked, and what a pick in the text does. */
class Checking {
  isTying = false;
  /** A thread that began as a loose phrase gathers other loose ones, as in the game. */
  isGathering = false;

  constructor(view, unchecked) {
    this.view = view;
    this.unchecked = new Set(unchecked);
  }

  threadsLeft(grouping) {
    return grouping.state.threads.filter(({ members }) => members.some((id) => this.unchecked.has(id)));
  }

  leftInWords(grouping) {
    const n = this.threadsLeft(grouping).length;
    return format(ngettext("%(n)s thread is still to be checked", "%(n)s threads are still to be checked", n), { n });
  }

  prompt(grouping) {
    const { current, state } = grouping;
    const hasMore = this.threadsLeft(grouping).length > 0;
    if (!current && hasMore) return { hasMore, question: [this.leftInWords(grouping)], help: gettext("Choose Next, or pick a phrase to see its thread.") };
    if (!current) return grouping.loose().length ? {} : { question: [gettext("Ready to save")] };
    if (state.mode !== "tie" || current.fresh || this.isGathering) return { hasMore };
    const nextLabel = gettext("Right, next");
    if (this.isTying) return { hasMore, nextLabel, help: gettext("Pick a phrase to tie it to this thread, or to untie it.") };
    if (current.kind !== "entity") return { hasMore, nextLabel };
    const phrase = el("mark", { class: "phrase" }, el("bdi", null, this.view.textOf(current.members[0], 40)));
    const help = !current.parts.length && current.members.length === 1 && gettext("It stands alone. Picking another phrase only shows that one’s thread.");
    return { hasMore, nextLabel, help, question: fill(gettext("Is the thread of %(phrase)s right?"), { phrase }) };
  }
}

export class GoldEditor extends GroupEditor {
  #checking;
  #options;
  #tie = el("button", { class: "button small", type: "button", "aria-keyshortcuts": "T", onclick: () => this.#switchTying() }, gettext("Tie phrases"), el("kbd", { "aria-hidden": true }, "T"));
  #accept = el("button", { class: "button small quiet", type: "button", onclick: () => this.#acceptRest() });

  /**
   * Besides GroupEditor's options:
   *   unchecked   the ids whose labels nobody has checked yet
   *   at          the id to open on; otherwise the first that is unchecked or loose
   *   onWork({answer, unchecked}), onLook(id)
   */
  constructor(view, panel, options) {
    const checking = new Checking(view, options.unchecked);
    super(view, panel, { ...options, prompt: (grouping) => checking.prompt(grouping) });
    this.#checking = checking;
    this.#options = options;
    panel.querySelector(".group-row.kinds").before(el("div", { class: "group-row gold-tools" }, this.#tie, this.#accept));
    view.onPick = (id, event) => this.#pickInText(id, event);
    shortcuts({ t: () => this.#switchTying() }, { signal: options.signal });
    if (view.markable(options.at)) super.act("open", options.at);
    else this.#openUnchecked();
    this.#takeUp();
    this.#show();
  }

  act(move, id = null, event = null) {
    const { grouping } = this;
    const held = grouping.current;
    if (move === "submit" && this.#checking.threadsLeft(grouping).length) return toast(this.#checking.leftInWords(grouping));
    const result = super.act(move, id, event);
    if (move === "submit") return result;
    if (!held?.members.some((member) => grouping.current?.members.includes(member))) {
      if (held && FINISHING.includes(move)) for (const member of held.members) this.#checking.unchecked.delete(member);
      if (move === "next" || (held && FINISHING.includes(move))) this.#openUnchecked();
      this.#takeUp();
    }
    this.#show();
  }

  #pickInText(id, event) {
    const { current, state } = this.grouping;
    const { isTying, isGathering } = this.#checking;
    const owner = this.grouping.owners().get(id);
    const isMove = state.mode !== "tie" || isTying || (isGathering && (!owner || owner === current));
    // A double click would tie the phrase and untie it again.
    if (isMove && event?.detail > 1) return;
    this.act(isMove ? "pick" : "open", id, event);
    if (!isMove) this.#options.onLook(id);
  }

  /** Goes to the first unchecked thread, unless an earlier loose phrase is the current one. */
  #openUnchecked() {
    const { current, state } = this.grouping;
    const [first] = this.#checking.threadsLeft(this.grouping);
    if (first && (!current || state.threads.indexOf(first) < state.threads.indexOf(current))) super.act("open", first.members[0]);
  }

  #takeUp() {
    const { current } = this.grouping;
    Object.assign(this.#checking, { isTying: false, isGathering: Boolean(current?.fresh) });
    this.#options.onLook(current?.members[0] ?? null);
  }

  #switchTying() {
    if (!this.grouping.current) return toast(gettext("Pick a phrase to take up its thread first."));
    this.#checking.isTying = !this.#checking.isTying;
    this.#show();
    this.#checking.view.focus();
  }

  #acceptRest() {
    this.#checking.unchecked.clear();
    if (this.grouping.current && !this.grouping.current.fresh) this.act("next");
    this.#show();
    this.#checking.view.focus();
  }

  #show() {
    const { grouping } = this;
    const { view, unchecked, isTying } = this.#checking;
    this.redraw();
    const left = this.#checking.threadsLeft(grouping);
    for (const id of left.flatMap(({ members }) => members)) {
      const look = view.lookOf(id);
      view.setLook(id, { ...look, badge: `${look.badge ?? ""}?`, note: `${look.note}, ${gettext("not checked yet")}` });
    }
    Object.assign(this.#tie, { ariaPressed: isTying, ariaDisabled: !grouping.current });
    this.#accept.hidden = !left.length;
    this.#accept.textContent = format(gettext("Accept %(n)s unchecked"), { n: left.length });
    this.#options.onWork({ answer: grouping.answer({ draft: true }), unchecked: [...unchecked] });
  }
}
