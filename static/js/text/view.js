// A text drawn like a book page, with nested markables to pick. Every game and the review use it.
// Offsets are code points into the document, and ends are exclusive.

import { format, gettext } from "../i18n.js";
import { el, icon, svg, toast } from "../ui.js";
import { Cursor, pickByPointer } from "./picking.js";
import { drawThreads } from "./threads.js";
import { turnAt } from "./turns.js";
import { isZero, readingOrder, startOfNode, typeset } from "./typeset.js";

const COLOURS = 10;
const CONTEXT = 30;
const NEAR_TOP_PX = 40;
const STILL = "(prefers-reduced-motion: reduce)";

/** @typedef {{start: number, end: number}} Span */

export class TextView {
  /** @type {((id: number, event?: any) => unknown) | null} Called when a markable is picked. */
  onPick = null;
  /**
   * Resolves to the excerpt that ends at an offset. Without it, nothing earlier is offered.
   * @type {((offset: number) => Promise<any>) | null}
   */
  loadEarlier = null;
  /** Space always picks. Set this false to keep Enter for a game's own use. */
  enterPicks = true;
  start = 0;
  /** In reading order: outer before inner. */
  markables = [];

  #characters = [];
  #turns = [];
  #byId = new Map();
  #frames = new Map();
  #shifts = new WeakMap();
  #looks = new Map();
  #baseLooks = new Map();
  #letters = new Map();
  #inert = new Set();
  /** @type {(markable: any) => boolean} */
  #canPick = () => true;
  /** @type {Span | null} */
  #within = null;
  #firstBlockEnd = 0;
  #links = [];
  /** @type {Promise<boolean> | null} */
  #loading = null;
  #cursor = new Cursor(this);
  #prose = el("div", { class: "text-prose" });
  #threads = svg("svg", { class: "text-threads", "aria-hidden": true });
  #passing = svg("svg", { class: "text-flash", "aria-hidden": true });
  #earlier = el(
    "button",
    {
      class: "button small quiet text-earlier",
      type: "button",
      hidden: true,
      onclick: () => this.readEarlier(),
    },
    icon("up"),
    gettext("Read earlier"),
  );

  /**
   * @param {HTMLElement} root scrolls if its height is limited
   * @param {Partial<Pick<TextView, "onPick" | "loadEarlier">>} [options]
   */
  constructor(root, { onPick = null, loadEarlier = null } = {}) {
    this.root = root;
    this.onPick = onPick;
    this.loadEarlier = loadEarlier;
    const page = el("div", { class: "text-page" }, this.#earlier, this.#prose, this.#threads);
    page.append(this.#passing);
    root.classList.add("text-view");
    root.replaceChildren(this.#cursor.element, page);
    this.#cursor.describe();
    pickByPointer(this, this.#prose);
    new ResizeObserver(() => this.#drawThreads()).observe(page);
    document.fonts.addEventListener("loadingdone", () => this.#drawThreads());
    let lastTop = 0;
    root.addEventListener("scroll", () => {
      if (root.scrollTop < Math.min(lastTop, NEAR_TOP_PX)) this.readEarlier();
      lastTop = root.scrollTop;
    });
  }

  get end() {
    return this.start + this.#characters.length;
  }

  get direction() {
    return getComputedStyle(this.#prose).direction;
  }

  /**
   * Draws an excerpt, {start, text, markables: [{id, start, end, parts?, text?}], turns?}, with no
   * looks or threads.
   * @param {any} excerpt
   * @param {{language?: string, direction?: string, within?: Span | null}} [options]
   */
  show({ start = 0, text, markables, turns = [] }, { language, direction, within = null } = {}) {
    if (language !== undefined) this.#prose.lang = language;
    if (direction !== undefined) this.#prose.dir = direction;
    this.start = start;
    this.#characters = Array.from(text);
    this.#turns = turns;
    this.#within = within;
    this.#looks.clear();
    this.#baseLooks.clear();
    this.#letters.clear();
    this.#passing.replaceChildren();
    this.thread([]);
    this.#cursor.moveTo(null);
    this.setMarkables(markables);
  }

  /** Draws the same text with other markables. Those that stay keep their looks. */
  setMarkables(markables) {
    this.#index(markables);
    this.#frames.clear();
    this.#prose.replaceChildren(...this.#typeset(this.end));
    this.#afterTypesetting();
  }

  /** Sets the text outside a span {start, end} in softer ink; null for none. */
  setPassage(within) {
    if (within?.start === this.#within?.start && within?.end === this.#within?.end) return;
    this.#within = within;
    this.setMarkables(this.markables);
  }

  /** Adds the excerpt that ends where the text starts, and keeps the reader's place. */
  prepend({ start, text, markables, turns = [] }) {
    const heightBefore = this.root.scrollHeight;
    const topBefore = this.root.scrollTop;
    const oldStart = this.start;
    this.#characters = Array.from(text)
      .slice(0, this.start - start)
      .concat(this.#characters);
    this.start = start;
    const firstKnown = this.#turns[0]?.start ?? Infinity;
    this.#turns = turns.filter((turn) => turn.start < firstKnown).concat(this.#turns);
    this.#index([...markables, ...this.markables]);
    const reachesFurther = ({ start, end }) => start < oldStart && end > this.#firstBlockEnd;
    if (markables.some(reachesFurther)) this.setMarkables(this.markables);
    else this.#drawEarlier();
    this.root.scrollTop = topBefore + this.root.scrollHeight - heightBefore;
  }

  /** Fetches and adds earlier text, if there is any. Resolves to whether it did. */
  readEarlier() {
    if (!this.loadEarlier || !this.start) return Promise.resolve(false);
    const characters = this.#characters;
    this.#loading ??= this.loadEarlier(this.start)
      .then((excerpt) => {
        if (characters !== this.#characters) return false;
        this.prepend(excerpt);
        return true;
      })
      .catch((error) => {
        toast(error.message, "error");
        return false;
      })
      .finally(() => (this.#loading = null));
    return this.#loading;
  }

  /** Reads earlier text until these markables are drawn, or there is no more to be had. */
  async reach(ids) {
    while (ids.some((id) => !this.#byId.has(id)) && (await this.readEarlier()));
  }

  markable(id) {
    return this.#byId.get(id);
  }

  framesOf(id) {
    return this.#frames.get(id) ?? [];
  }

  /** The text between two offsets, exactly as the document has it. */
  slice(start, end) {
    return this.#characters
      .slice(Math.max(start - this.start, 0), Math.max(end - this.start, 0))
      .join("");
  }

  /** A markable's words on one line, shortened in the middle to about `longest` characters. */
  textOf(id, longest = Infinity) {
    const { start, end, parts, text } = this.#byId.get(id);
    const words = parts?.map((part) => this.slice(...part)).join(" … ");
    return shorten(words ?? text ?? this.slice(start, end), longest);
  }

  /** Who says the character at an offset; "" if nobody is named. */
  speakerAt(offset) {
    return turnAt(this.#turns, offset)?.speaker ?? "";
  }

  /** What a screen reader says: the words, the look's note, and enough context to tell twins apart. */
  nameOf(id) {
    const { start, end } = this.#byId.get(id);
    const context = this.slice(start - CONTEXT, end + CONTEXT).replace(/^\S*\s|\s\S*$/g, "");
    const place = format(gettext("in “%(context)s”"), { context: shorten(context, 200) });
    const kind = start === end && gettext("dropped pronoun");
    const speaker = this.speakerAt(start);
    const said = speaker && format(gettext("said by %(speaker)s"), { speaker });
    const parts = [kind, this.textOf(id, 120), this.lookOf(id).note, said, place];
    return parts.filter(Boolean).join(", ");
  }

  lookOf(id) {
    return { ...this.#baseLooks.get(id), ...this.#looks.get(id) };
  }

  /**
   * Replaces a markable's look, {state, colour, badge, note}; null clears it. `state` is "target",
   * "selected", "right", "wrong", "dimmed" or "doubtful", `colour` any whole number, `badge` a few
   * characters, and `note` says the same in words for a screen reader.
   */
  setLook(id, look) {
    const old = this.lookOf(id);
    if (look) this.#looks.set(id, look);
    else this.#looks.delete(id);
    this.#repaint(id, old);
  }

  /** Replaces the looks that lie under those of `setLook`, and outlast them. */
  setBaseLooks(looks) {
    const wanted = new Map(looks);
    const ids = new Set([...this.#baseLooks.keys(), ...wanted.keys()]);
    const old = [...ids].map((id) => [id, this.lookOf(id)]);
    this.#baseLooks = wanted;
    for (const [id, look] of old) this.#repaint(id, look);
  }

  /** Replaces the letters, pairs of [id, letter], which show while the keyboard is in use. */
  setLetters(letters) {
    const old = this.#letters;
    this.#letters = new Map(letters);
    for (const id of new Set([...old.keys(), ...this.#letters.keys()])) this.#paint(id);
  }

  #repaint(id, old) {
    const look = this.lookOf(id);
    if (["state", "colour", "badge", "note"].every((key) => old[key] === look[key])) return;
    this.#paint(id);
    if (id === this.#cursor.id) this.#cursor.describe();
  }

  /** Replaces every look with those of `looks`, pairs of [id, look]. Only differences are drawn. */
  setLooks(looks) {
    const wanted = new Map(looks);
    for (const id of [...this.#looks.keys()]) if (!wanted.has(id)) this.setLook(id, null);
    for (const [id, look] of wanted) this.setLook(id, look);
  }

  /** `canPick(markable)` says which may be picked, also in text added later. The rest lose their frames. */
  setPickable(canPick) {
    this.#canPick = canPick;
    for (const markable of this.markables) {
      const isInert = !canPick(markable);
      if (isInert === this.#inert.has(markable.id)) continue;
      this.#inert[isInert ? "add" : "delete"](markable.id);
      for (const frame of this.framesOf(markable.id)) frame.classList.toggle("is-inert", isInert);
    }
  }

  isPickable(id) {
    return this.#byId.has(id) && !this.#inert.has(id);
  }

  pick(id, event) {
    if (!this.isPickable(id)) return;
    this.#cursor.moveTo(id);
    this.onPick?.(id, event);
  }

  /** Replaces the threads with one for each pair of ids, [from, to]. */
  thread(links) {
    const drawn = new Set(this.#links.map(String));
    this.#links = links;
    this.#drawThreads((link) => !drawn.has(String(link)));
  }

  /** Draws threads, as `thread` does, that fade away by themselves. */
  flash(links) {
    drawThreads(
      this.#passing,
      this.#ends(links, () => true),
    );
  }

  /** The id of the markable that the keyboard is on. */
  get cursor() {
    return this.#cursor.id;
  }

  set cursor(id) {
    this.#cursor.moveTo(id);
  }

  /** Gives the text the keyboard, on markable `id` if given. */
  focus(id = this.cursor) {
    this.cursor = id;
    this.#cursor.element.focus({ preventScroll: true });
  }

  /** Scrolls a markable into view, if it is not. `place` is how far down the view it lands. */
  reveal(id, place = 0.5) {
    const [frame] = this.framesOf(id);
    if (!frame) return;
    const { root } = this;
    if (root.scrollHeight <= root.clientHeight) return frame.scrollIntoView({ block: "nearest" });
    const [box, port] = [frame.getBoundingClientRect(), root.getBoundingClientRect()];
    const margin = Math.min(port.height / 6, 60);
    if (box.top >= port.top + margin && box.bottom <= port.bottom - margin) return;
    const top = box.top - port.top - Math.max(port.height - box.height, 0) * place;
    // A short way on is scrolled in sight, so that the reader keeps their place.
    const glides = 0 < top && top < port.height && !matchMedia(STILL).matches;
    root.scrollBy({ top, behavior: glides ? "smooth" : "instant" });
  }

  /** The span {start, end} that the user has dragged over, or null. */
  selection() {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || !selection.rangeCount) return null;
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const [start, end] = [
      this.offsetAt(startContainer, startOffset),
      this.offsetAt(endContainer, endOffset),
    ];
    return start === null || end === null || start >= end ? null : { start, end };
  }

  /** The document offset of a DOM position, or null if it is not in the text. */
  offsetAt(node, index) {
    if (!this.#prose.contains(node)) return null;
    if (startOfNode.has(node))
      return startOfNode.get(node) + Array.from(node.data.slice(0, index)).length;
    // Speakers' names are drawn among the text and are no part of it, so look for the next words.
    const place = new Range();
    place.setStart(node, index);
    const walker = document.createTreeWalker(this.#prose, NodeFilter.SHOW_TEXT);
    for (let next = walker.nextNode(); next; next = walker.nextNode()) {
      if (startOfNode.has(next) && place.comparePoint(next, 0) >= 0) return startOfNode.get(next);
    }
    return this.end;
  }

  #index(markables) {
    this.#byId = new Map(markables.map((markable) => [markable.id, markable]));
    this.markables = [...this.#byId.values()].sort(readingOrder);
  }

  #drawEarlier() {
    // The old first paragraph may be the end of a longer one, so it is drawn again.
    const first = this.#prose.firstChild;
    for (const frame of first.querySelectorAll(".markable")) {
      const id = Number(frame.dataset.id);
      this.#frames.set(
        id,
        this.framesOf(id).filter((other) => other !== frame),
      );
    }
    first.replaceWith(...this.#typeset(this.#firstBlockEnd));
    this.#afterTypesetting();
  }

  #typeset(end) {
    const fresh = new Map();
    const onFrame = (markable, frame, shift) => {
      const { id } = markable;
      if (isZero(markable))
        Object.assign(frame, { role: "img", ariaLabel: gettext("dropped pronoun") });
      fresh.set(id, [...(fresh.get(id) ?? []), frame]);
      this.#shifts.set(frame, shift);
      if (this.#inert.has(id)) frame.classList.add("is-inert");
    };
    const characters = this.#characters.slice(0, end - this.start);
    // A zero where this stretch ends belongs to the text after it, if there is any.
    const markables = this.markables.filter(({ start }) => start < end || end === this.end);
    const blocks = typeset(characters, this.start, markables, {
      within: this.#within,
      turns: this.#turns,
      onFrame,
    });
    for (const [id, frames] of fresh) this.#frames.set(id, [...frames, ...this.framesOf(id)]);
    this.#firstBlockEnd = blocks[0].end;
    return blocks.map((block) => block.paragraph);
  }

  #afterTypesetting() {
    const hadFocus = document.activeElement === this.#earlier;
    this.#earlier.hidden = !this.loadEarlier || !this.start;
    if (hadFocus && this.#earlier.hidden) this.focus();
    for (const marks of [this.#baseLooks, this.#looks, this.#letters])
      for (const id of marks.keys()) this.#paint(id);
    this.setPickable(this.#canPick);
    this.#cursor.moveTo(this.#cursor.id);
    this.#drawThreads();
  }

  #paint(id) {
    const { state, colour, badge } = this.lookOf(id);
    this.framesOf(id).forEach((frame, index) => {
      const data = {
        state,
        colour: colour == null ? null : colour % COLOURS,
        badge: index ? null : badge,
        letter: index ? null : this.#letters.get(id),
      };
      for (const [name, value] of Object.entries(data)) {
        if (value == null) delete frame.dataset[name];
        else frame.dataset[name] = value;
      }
      if ((data.badge ?? data.letter) != null)
        frame.style.setProperty("--shift", this.#shifts.get(frame));
    });
  }

  /** @param {(link: number[]) => boolean} [isNew] */
  #drawThreads(isNew = () => false) {
    if (!this.#links.length) return this.#threads.replaceChildren();
    drawThreads(this.#threads, this.#ends(this.#links, isNew));
  }

  #ends(links, isNew) {
    const pairs = links.map((link) => {
      const [from, to] = link.map((id) => this.framesOf(id)[0]);
      return { from, to, isNew: isNew(link) };
    });
    return pairs.filter(({ from, to }) => from && to);
  }
}

/** Puts words on one line, and cuts out the middle of more than `longest` characters. */
export function shorten(words, longest) {
  const characters = Array.from(words.replace(/\s+/g, " ").trim());
  if (characters.length <= longest) return characters.join("");
  const head = characters
    .slice(0, longest * 0.6)
    .join("")
    .replace(/ \S*$/, "");
  const tail = characters
    .slice(-longest * 0.3)
    .join("")
    .replace(/^\S* /, "");
  return `${head} … ${tail}`;
}
