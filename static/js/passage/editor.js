// The group game on a text and a panel. Play, the tutorial, studies and the gold editor share it.

import { format, gettext, ngettext } from "../i18n.js";
import { ignoreStrayClicks } from "../play/clicks.js";
import { isZero } from "../text/typeset.js";
import { announce, shortcuts, toast } from "../ui.js";
import { chooseFromCast } from "./cast.js";
import { badgeOf, colourOf } from "./chips.js";
import { fingerprint, loadTabsDraft, saveTabsDraft, successors } from "./drafts.js";
import { Grouping, isLoner, MOST_PARTS } from "./grouping.js";
import { castLabels, clip, likeliest } from "./names.js";
import { AHEAD, offersFor } from "./offers.js";
import { Panel } from "./panel.js";

const MOST_DRAWN_LINKS = 40;

const KEYS = {
  n: "next",
  p: "back",
  x: "nothing",
  d: "describes",
  g: "group",
  c: "cast",
  a: "restAlone",
  o: "open",
  h: "submit",
  z: "undo",
  y: "redo",
  Escape: "putDown",
  "Ctrl+z": "undo",
  "Ctrl+y": "redo",
  "Ctrl+Shift+z": "redo",
};

const refusals = () => ({
  "no-thread": gettext("Take up a thread in the passage first."),
  "only-member": gettext("That is the phrase in hand. Pick another, or choose Next."),
  itself: gettext("Pick a different phrase."),
  "not-an-entity": gettext("That phrase refers to nothing, or only describes."),
  "not-earlier": gettext("A group’s members must have threads that begin before it."),
  "too-many": format(gettext("A group has %(n)s members at most."), { n: MOST_PARTS }),
});

const stillLoose = (n) =>
  format(ngettext("%(n)s phrase is still loose.", "%(n)s phrases are still loose.", n), { n });

export class GroupEditor {
  #view;
  #panel;
  #options;
  #cast;
  #castLabels;
  #castOf = new Map();
  #draftKey;
  #isSubmitting = false;

  /**
   * `view` is a TextView that shows the text, and the controls are added to `panel`. Options:
   *   markables    the ids to settle, in reading order
   *   cast         earlier entities, as the play API gives them
   *   answer       where to start from, shaped as in the API; phrases it leaves out are loose
   *   hasShortcuts whether to offer those of offers.js
   *   draftScope   whose work on which text this is; with it, the work is kept in the browser
   *   onSubmit(answer), submitLabel   offered once every phrase is settled; may be async
   *   onChange(grouping)
   *   prompt(grouping)   the panel's own words, {question?, help?, nextLabel?, hasMore?}
   *   objection(move, id, before), onObjection(objected)   refuses moves, for the tutorial
   *   signal       ends the editor
   */
  constructor(view, panel, options) {
    const {
      markables,
      cast = [],
      answer,
      draftScope,
      submitLabel = gettext("Hand in"),
      signal,
    } = options;
    this.#view = view;
    this.#options = options;
    this.#cast = new Map(cast.map((member) => [member.id, member]));
    this.#castLabels = castLabels(cast);
    for (const member of cast)
      for (const id of [member.id, ...member.markables]) this.#castOf.set(id, member.id);
    this.grouping = new Grouping(markables, { cast: this.#cast.keys(), answer });
    if (draftScope) {
      this.#draftKey = `${draftScope}:${fingerprint(answer ?? null)}`;
      this.#restore(loadTabsDraft(this.#draftKey));
    }

    const nameOf = (id, longest) => this.#nameOf(id, longest);
    this.#panel = new Panel(panel, {
      act: (move, id, event) => this.act(move, id, event),
      nameOf,
      castLabels: this.#castLabels,
      submitLabel,
      hasShortcuts: options.hasShortcuts,
    });
    const own = new Set(markables);
    view.setPickable(({ id }) => own.has(id) || this.#castOf.has(id));
    view.onPick = (id, event) => this.act("pick", this.#castOf.get(id) ?? id, event);
    const bindings = Object.entries(KEYS).map(([key, move]) => [
      key,
      (event) => this.act(move, move === "open" ? view.cursor : null, event),
    ]);
    shortcuts(Object.fromEntries(bindings), { signal });
    if (options.hasShortcuts) this.#bindOffers(signal);
    ignoreStrayClicks();

    this.redraw();
    const first = this.grouping.current?.members[0] ?? markables[0];
    view.focus(first);
    view.reveal(first, 0.25);
  }

  /**
   * Makes a move: a method of Grouping, "cast" or "submit".
   * @param {any} [id] a phrase, or for "tieAll" several
   * @param {UIEvent | null} [event]
   */
  act(move, id = null, event = null) {
    const { grouping } = this;
    if (this.#isSubmitting || this.#options.signal?.aborted) return;
    if (move === "submit") return this.#submit();
    if (move === "cast") return this.#openCast();
    if (move === "open" && (id === null || !grouping.order.includes(id))) return;
    if (move === "pick") id = grouping.meant(id);
    if (move === "pick" && grouping.refusal(id)) return toast(refusals()[grouping.refusal(id)]);
    move = grouping.meaningOf(move);

    const before = grouping.state;
    const held = grouping.current;
    const { objection, onObjection, onChange } = this.#options;
    const { changed, objected } = grouping.attempt(
      () => grouping[move](id),
      () => objection?.(move, id, before),
    );
    if (objected) onObjection(objected);
    if (!changed) return;

    const hadFocus = this.#panel.element.contains(document.activeElement) && document.activeElement;
    this.redraw();
    const { current, state } = grouping;
    const hasMoved = current && !held?.members.some((member) => current.members.includes(member));
    if (hasMoved) {
      this.#view.cursor = current.members.includes(id) ? id : current.members[0];
      this.#view.reveal(this.#view.cursor);
    }
    // The keyboard belongs in the text, unless its user has tabbed to a button that is still there.
    const isTabbing = hadFocus && event?.type === "click" && event.detail === 0;
    if (!isTabbing || !hadFocus.checkVisibility()) this.#view.focus();
    announce(this.#report(move, hasMoved));
    if (this.#draftKey) saveTabsDraft(this.#draftKey, { state, phrases: this.#phrases() });
    onChange?.(grouping);
  }

  #offers() {
    if (!this.#options.hasShortcuts) return null;
    const view = this.#view;
    return offersFor(this.grouping, (id) => ({ ...view.markable(id), text: view.textOf(id) }));
  }

  #bindOffers(signal) {
    const offered = (move, choose) => (event) => {
      const id = choose(this.#offers()) ?? null;
      if (id !== null) this.act(move, id, event);
    };
    const jumps = Array.from({ length: AHEAD }, (_, index) => [
      index + 1,
      offered("jump", ({ ahead }) => ahead[index]),
    ]);
    const w = offered("tieAll", ({ repeats }) =>
      repeats.find((ids) => ids.includes(this.#view.cursor)),
    );
    const e = offered("describe", ({ subject }) => subject);
    shortcuts({ ...Object.fromEntries(jumps), w, e }, { signal });
  }

  #phrases() {
    const phrases = [
      ...this.grouping.order.map((id) => this.#view.markable(id)),
      ...this.#cast.values(),
    ];
    return phrases.map(({ id, start, end }) => ({ id, start, end }));
  }

  #restore(draft) {
    if (!draft) return;
    const heirs = successors(draft.phrases, this.#phrases());
    this.grouping.restore(draft.state, (id) => this.#castOf.get(id) ?? heirs.get(id));
  }

  #nameOf(id, longest) {
    if (this.#cast.has(id)) return this.#castLabels.get(id).name;
    return this.#view.markable(id) ? clip(this.#view.textOf(id), longest) : "…";
  }

  #likelyCast() {
    const phrases = this.grouping.current?.members.map((id) => this.#view.textOf(id)) ?? [];
    return likeliest([...this.#cast.values()], phrases);
  }

  #openCast() {
    const { grouping } = this;
    const { current, state } = grouping;
    if (!current || !this.#cast.size) return;
    const phrase = this.#nameOf(current.members[0], 40);
    chooseFromCast({
      cast: this.#likelyCast(),
      chosen: [current.cast, current.subject, ...grouping.partsOf(current)],
      question:
        state.mode === "tie"
          ? format(gettext("Have we met “%(phrase)s” before?"), { phrase })
          : this.#panel.question(grouping),
      view: this.#view,
      onPick: (id) => this.act("pick", id),
    });
  }

  async #submit() {
    const { grouping } = this;
    const loose = grouping.loose().length;
    if (!this.#options.onSubmit) return;
    // The last few loose phrases are listed beside "Hand in", so they have been seen.
    if (this.#offers()?.seesEnd) this.act("restAlone");
    else if (loose) return toast(stillLoose(loose));
    const broken = grouping.broken();
    if (broken) {
      this.act("open", broken.members[0]);
      const isGroup = broken.kind === "entity";
      if (isGroup && grouping.state.mode !== "parts") this.act("group");
      return toast(
        isGroup
          ? gettext("A group needs two or more members.")
          : gettext("What this describes has changed. Pick again."),
        "warn",
      );
    }
    this.#isSubmitting = true;
    this.#panel.element.ariaBusy = true;
    try {
      await this.#options.onSubmit(grouping.answer());
    } finally {
      this.#isSubmitting = false;
      this.#panel.element.ariaBusy = false;
    }
  }

  #noteOn(thread) {
    if (thread.kind === "nothing") return gettext("refers to nothing");
    if (thread.kind === "description")
      return format(gettext("describes %(subject)s"), {
        subject: this.#nameOf(thread.subject, 40),
      });
    if (isLoner(thread)) return thread.fresh ? gettext("in hand") : gettext("stands alone");
    const name = this.#nameOf(thread.cast ?? thread.members[0], 40);
    return format(gettext("on thread %(number)s, %(name)s"), { number: thread.number, name });
  }

  /** What a screen reader hears after a move. */
  #report(move, hasMoved) {
    const { grouping } = this;
    const question = this.#panel.element.querySelector("h2").textContent;
    if (!["pick", "tieAll"].includes(move) || hasMoved || !grouping.current) {
      const loose = grouping.loose().length;
      return loose ? `${question} ${stillLoose(loose)}` : question;
    }
    const { members, cast } = grouping.current;
    const ids =
      grouping.state.mode === "parts"
        ? grouping.partsOf(grouping.current)
        : [cast ?? [], members].flat();
    const phrases = ids.map((one) => this.#nameOf(one, 40)).join(", ");
    return format(
      grouping.state.mode === "parts"
        ? gettext("A group: %(phrases)s")
        : gettext("On this thread: %(phrases)s"),
      { phrases },
    );
  }

  redraw() {
    const { grouping } = this;
    const { current, state } = grouping;
    /** @type {Map<number, object>} */
    const looks = new Map(grouping.order.map((id) => [id, { note: gettext("loose") }]));
    const castLooks = new Map();
    for (const thread of state.threads) {
      const look = { colour: colourOf(thread), badge: badgeOf(thread), note: this.#noteOn(thread) };
      if (isLoner(thread)) look.state = "dimmed";
      if (thread === current) look.state = "selected";
      for (const id of thread.members) looks.set(id, look);
      if (thread === current) looks.set(thread.members[0], { ...look, state: "target" });
      if (thread.cast !== null) castLooks.set(thread.cast, look);
    }
    for (const [id, member] of this.#castOf) {
      const note = format(gettext("earlier: %(name)s"), { name: this.#cast.get(member).name });
      looks.set(id, castLooks.get(member) ?? { state: "dimmed", note });
    }
    this.#view.setLooks(looks);
    const held = current && this.#view.markable(current.members[0]);
    this.#panel.draw(grouping, {
      holdsBlank: Boolean(held && isZero(held)),
      cast: this.#likelyCast(),
      offers: this.#offers(),
      canSubmit: Boolean(this.#options.onSubmit),
      prompt: this.#options.prompt?.(grouping),
    });

    const chain = current ? [current.cast ?? [], current.members].flat() : [];
    const ends = current ? [current.subject ?? [], grouping.partsOf(current)].flat() : [];
    const links = [
      ...chain.slice(1).map((id, index) => [id, chain[index]]),
      ...ends.map((id) => [current.members[0], id]),
    ];
    this.#view.thread(links.slice(0, MOST_DRAWN_LINKS));
  }
}
