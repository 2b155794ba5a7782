// Picking a markable by mouse, touch or keyboard.

import { gettext } from "../i18n.js";
import { el } from "../ui.js";

const MARGIN = 8;
let serial = 0;

/**
 * A mouse picks the innermost phrase under it. A finger is too blunt for that, so on nested phrases
 * it gets a short menu, as does a mouse on phrases with the very same words.
 */
export function pickByPointer(view, prose) {
  const chooser = el("div", { class: "text-chooser", popover: "auto", role: "group" });
  chooser.ariaLabel = gettext("Which phrase?");
  view.root.append(chooser);
  let hovered = [];
  let pointerType = "mouse";

  function pickableAt(element) {
    const ids = [];
    for (let at = element.closest(".markable"); at; at = at.parentElement.closest(".markable")) {
      if (view.isPickable(Number(at.dataset.id))) ids.push(Number(at.dataset.id));
    }
    return ids;
  }

  function hover(id) {
    for (const frame of hovered) frame.classList.remove("is-hovered");
    hovered = view.framesOf(id);
    for (const frame of hovered) frame.classList.add("is-hovered");
  }

  function offer(ids, { clientX, clientY }) {
    const option = (id) => {
      const onclick = (event) => {
        chooser.hidePopover();
        view.pick(id, event);
      };
      const label = el("bdi", { lang: prose.lang }, view.textOf(id, 80));
      return el(
        "button",
        { class: "button quiet", type: "button", "data-choice": id, onclick },
        label,
      );
    };
    chooser.replaceChildren(...ids.map(option));
    chooser.showPopover();
    const { width, height } = chooser.getBoundingClientRect();
    const fitsBelow = clientY + height + 3 * MARGIN < innerHeight;
    chooser.style.left = `${Math.max(MARGIN, Math.min(clientX - width / 2, innerWidth - width - MARGIN))}px`;
    chooser.style.top = `${Math.max(MARGIN, fitsBelow ? clientY + 2 * MARGIN : clientY - height - 2 * MARGIN)}px`;
  }

  prose.addEventListener("pointerdown", (event) => (pointerType = event.pointerType));
  prose.addEventListener("pointerleave", () => hover(null));
  prose.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") hover(pickableAt(event.target)[0]);
  });
  prose.addEventListener("click", (event) => {
    // The end of a drag across words is a selection, not a pick.
    if (event.detail === 1 && view.selection()) return;
    let ids = pickableAt(event.target);
    if (pointerType === "mouse") ids = ids.filter((id) => view.textOf(id) === view.textOf(ids[0]));
    hover(null);
    if (ids.length > 1) offer(ids, event);
    else if (ids.length) view.pick(ids[0], event);
  });
}

/**
 * The keyboard's one tab stop: a list box of the pickable phrases, holding only the current one.
 * The prose itself stays plain text, which a screen reader reads as a story.
 */
export class Cursor {
  id = null;
  #view;

  constructor(view) {
    this.#view = view;
    this.element = el("div", {
      class: "text-picker",
      role: "listbox",
      tabindex: 0,
      "aria-label": gettext("Phrases in the text. Arrow keys move, Space picks."),
      onkeydown: (event) => this.#onKey(event),
      onfocus: () => this.#onFocus(),
    });
  }

  moveTo(id) {
    const view = this.#view;
    for (const frame of view.framesOf(this.id)) frame.classList.remove("is-cursor");
    this.id = id;
    for (const frame of view.framesOf(id)) frame.classList.add("is-cursor");
    this.describe();
  }

  describe() {
    const view = this.#view;
    const isKnown = Boolean(view.markable(this.id));
    const option = el(
      "div",
      {
        id: `phrase-${serial++}`,
        role: "option",
        "aria-selected": view.lookOf(this.id).state === "selected",
      },
      isKnown ? view.nameOf(this.id) : gettext("No phrase yet"),
    );
    this.element.replaceChildren(option);
    this.element.setAttribute("aria-activedescendant", option.id);
  }

  #onFocus() {
    if (!this.element.matches(":focus-visible")) return;
    if (!this.#view.markable(this.id)) this.moveTo(this.#pickable()[0]?.id ?? null);
    this.#view.reveal(this.id);
  }

  #pickable() {
    return this.#view.markables.filter(({ id }) => id === this.id || this.#view.isPickable(id));
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const view = this.#view;
    const picks = event.key === " " || (event.key === "Enter" && view.enterPicks);
    if (picks && view.isPickable(this.id)) {
      event.preventDefault();
      return view.pick(this.id, event);
    }
    const list = this.#pickable();
    const here = list.findIndex(({ id }) => id === this.id);
    const forward = view.direction === "rtl" ? -1 : 1;
    const destination = {
      ArrowRight: () => here + forward,
      ArrowLeft: () => here - forward,
      ArrowDown: () => this.#onNextLine(list, here, 1),
      ArrowUp: () => this.#onNextLine(list, here, -1),
      " ": () => here,
      Home: () => 0,
      End: () => list.length - 1,
    }[event.key]?.();
    if (destination === undefined) return;
    event.preventDefault();
    if (destination < 0) view.readEarlier();
    if (!list[destination]) return;
    this.moveTo(list[destination].id);
    view.reveal(this.id);
  }

  /** The index of the phrase nearest to this one on the next line, up or down, that has any. */
  #onNextLine(list, here, step) {
    const boxAt = (index) =>
      list[index] && this.#view.framesOf(list[index].id)[0]?.getClientRects()[0];
    const onOneLine = (a, b) => Math.abs(a.top + a.bottom - b.top - b.bottom) < a.height;
    const from = boxAt(here);
    let best = here + step;
    if (!from) return best;
    while (boxAt(best) && onOneLine(from, boxAt(best))) best += step;
    const line = boxAt(best);
    const distance = (index) => Math.abs(boxAt(index).left - from.left);
    for (let index = best; line && boxAt(index) && onOneLine(line, boxAt(index)); index += step) {
      if (distance(index) < distance(best)) best = index;
    }
    return best;
  }
}
