// The player's corkboard: a card for each member of their cast, with red thread between them.

import { format, gettext, ngettext } from "../i18n.js";
import { shorten } from "../text/view.js";
import { el, svg } from "../ui.js";
import { isThreaded, weightOf } from "./cast.js";

const LONGEST_NAME = 36;
// In a phone's row, each mention keeps a card ahead of this many later answers.
const HEAD_START = 3;
// By a card's number, and first for one with none. Yellow is left to the phrase in question.
const COLOURS = [9, 0, 1, 2, 3, 4, 5, 7, 8, 9];
const CONTEXT = 22;

const prominence = (member) => member.touched + HEAD_START * weightOf(member);
const colourOf = (member) => COLOURS[member.number ?? 0];

/** For `TextView.setBaseLooks`: each threaded mention, in its card's colour and with its number. */
export const looksOf = (cast) =>
  cast.members.filter(isThreaded).flatMap((member) => {
    const note = format(gettext("on your board as %(name)s"), { name: cast.nameOf(member) });
    return member.mentions.map(({ id }) => [
      id,
      { colour: colourOf(member), badge: member.number, note },
    ]);
  });

export class Pinboard {
  #cast;
  #language = "";
  /** @type {any} */
  #offer = null;
  /** By member's key. */
  #cards = new Map();
  #list = el("ul", { class: "pins" });
  #threads = svg("svg", { class: "pin-threads", "aria-hidden": true });
  #drawn = new Set();

  /** `textBetween` takes two offsets. A finished board shows every card. */
  constructor(root, textBetween, { isFinished = false } = {}) {
    this.textBetween = textBetween;
    this.isFinished = isFinished;
    const surface = el("div", { class: "pin-surface" }, this.#threads, this.#list);
    root.append(surface);
    new ResizeObserver(() => this.#drawThreads()).observe(surface);
    document.fonts.addEventListener("loadingdone", () => this.#drawThreads());
  }

  show(cast, language) {
    [this.#cast, this.#language] = [cast, language];
    this.draw();
  }

  /** Brings the cards up to date with the cast, and draws the eye to `fresh`. */
  draw(fresh) {
    const shown = this.isFinished ? this.#cast.members : this.#cast.inPlay();
    // A phone shows one row, with the main and the latest in front.
    const inFront = shown.toSorted((a, b) => prominence(b) - prominence(a));
    this.#cards = new Map(
      shown.map((member) => [member.key, this.#card(member, member === fresh)]),
    );
    this.#list.replaceChildren(
      ...shown.map((member) => {
        const item = el("li", null, this.#cards.get(member.key));
        item.style.setProperty("--rank", inFront.indexOf(member));
        return item;
      }),
    );
    this.#list.scrollLeft = 0;
    this.offer(this.#offer);
    this.#drawThreads();
    if (fresh && getComputedStyle(this.#threads).display !== "none")
      this.#cards.get(fresh.key)?.scrollIntoView({ block: "nearest" });
  }

  /** `offer` is {canPick, isPicked, onPick}, each of which takes a member. Null for no picking. */
  offer(offer) {
    this.#offer = offer;
    for (const member of this.#cast?.members ?? []) {
      const card = this.#cards.get(member.key);
      if (!card) continue;
      card.ariaDisabled = !offer?.canPick(member);
      card.ariaPressed = offer?.isPicked?.(member) ?? null;
    }
  }

  pickNumber(number) {
    const member = this.#cast?.members.find((each) => each.number === number);
    if (member) this.#pick(member);
  }

  #pick(member) {
    if (this.#offer?.canPick(member)) this.#offer.onPick(member);
  }

  /** What describes it or, to tell one "he" from another, the words that it was first met in. */
  #notesOn(member) {
    const { descriptions, mentions, parts } = member;
    if (descriptions.length || parts.length || !this.#cast.isNameless(member))
      return descriptions
        .map(({ text }) => text)
        .filter((text) => text !== this.#cast.nameOf(member))
        .slice(0, 2);
    const [{ start, end }] = mentions;
    const lead = this.textBetween(start - CONTEXT, start).replace(/^\S*\s/, "");
    return lead.trim() ? [`…${lead}${this.textBetween(start, end) || " ___"}`] : [];
  }

  #card(member, isFresh) {
    const { number, mentions, descriptions } = member;
    const words = (text, kind) =>
      el("bdi", { class: kind, lang: this.#language }, shorten(text, LONGEST_NAME));
    const count = mentions.length;
    const tally = ngettext("%(count)s mention", "%(count)s mentions", count);
    const card = el(
      "button",
      {
        class: `pin ${isThreaded(member) ? "" : "scrap"} ${isFresh ? "is-fresh" : ""}`,
        type: "button",
        "data-colour": isThreaded(member) && colourOf(member),
        "data-mentions": [...mentions, ...descriptions].map(({ id }) => id).join(" "),
        "aria-keyshortcuts": this.isFinished ? null : number,
        onclick: () => this.#pick(member),
      },
      number && el("span", { class: "pin-number" }, number),
      words(this.#cast.nameOf(member), "pin-name"),
      this.#notesOn(member).map((note) => words(note, "pin-note")),
      count > 1 && el("span", { class: "pin-tally" }, format(tally, { count })),
    );
    // No two neighbours hang quite alike, and each card keeps its own slant.
    card.style.setProperty("--slant", `${((member.key * 7) % 9) - 4}`);
    return card;
  }

  #drawThreads() {
    const origin = this.#threads.getBoundingClientRect();
    const pinOf = (card) => {
      const { left, width, top } = card.parentElement.getBoundingClientRect();
      return { x: left + width / 2 - origin.left, y: top + card.offsetTop - origin.top };
    };
    const before = this.#drawn;
    this.#drawn = new Set();
    const paths = (this.#cast?.threads() ?? []).flatMap((pair) => {
      const cards = pair.map(({ key }) => this.#cards.get(key));
      if (!cards.every(Boolean)) return [];
      const [a, b] = cards.map(pinOf);
      const name = pair.map(({ key }) => key).join();
      this.#drawn.add(name);
      // Within a row it arches over the cards, and between rows it hangs slack.
      const across = Math.abs(a.x - b.x);
      const sag = Math.abs(a.y - b.y) < 24 ? -Math.min(across / 6, 30) : across / 8;
      const d = `M${a.x} ${a.y}Q${(a.x + b.x) / 2} ${(a.y + b.y) / 2 + sag} ${b.x} ${b.y}`;
      return svg("path", { d, pathLength: 1, class: !before.has(name) && "is-new" });
    });
    this.#threads.replaceChildren(...paths);
  }
}
