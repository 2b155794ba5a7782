// The small round buttons of the group game's panel, and the rows that hold them.

import { el, icon } from "../ui.js";
import { isLoner } from "./grouping.js";

const SIGNS = { nothing: "∅", description: "=" };

/** A phrase that stands alone has neither a badge nor a colour. */
export const badgeOf = (thread) =>
  isLoner(thread) ? null : (SIGNS[thread.kind] ?? String(thread.number));
export const colourOf = (thread) =>
  thread.kind === "entity" && !isLoner(thread) ? (thread.number - 1) % 10 : null;

/** A [key, make] pair for `reconcile`. Pressing the chip calls `act(move, id, event)`. */
export function chip(act, key, about) {
  const { label, detail, effect, thread, picture, shortcut, attributes, move, id } = about;
  const badge = thread && badgeOf(thread);
  const make = () =>
    el(
      "button",
      {
        class: "group-chip",
        type: "button",
        "data-colour": thread && colourOf(thread),
        "aria-keyshortcuts": shortcut,
        ...attributes,
        onclick: (event) => act(move, id, event),
      },
      badge && el("span", { class: "badge" }, badge),
      el(
        "span",
        null,
        el("bdi", null, label),
        detail && el("bdi", { class: "muted detail" }, detail),
      ),
      effect && el("span", { class: "visually-hidden" }, `: ${effect}`),
      picture &&
        (typeof picture === "string"
          ? icon(picture)
          : el("span", { class: "muted" }, `×${picture}`)),
      shortcut && el("kbd", { "aria-hidden": true }, shortcut),
    );
  return [JSON.stringify([key, id, label, effect, picture, shortcut, attributes, badge]), make];
}

/** Makes the children of `parent` match [key, make] pairs, and leaves alone those that do. */
export function reconcile(parent, wanted) {
  const keys = new Set(wanted.map(([key]) => key));
  for (const child of [...parent.children]) if (!keys.has(child.chipKey)) child.remove();
  let next = parent.firstElementChild;
  for (const [chipKey, make] of wanted) {
    if (next?.chipKey === chipKey) next = next.nextElementSibling;
    else parent.insertBefore(Object.assign(make(), { chipKey }), next);
  }
  while (next) [next] = [next.nextElementSibling, next.remove()];
}
