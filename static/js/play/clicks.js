// The second half of a double click, tap or key press must not act on whatever the first brought up.

const SAME_PLACE_PX = 24;
// Not every phone counts a double tap as a double click, and no keyboard does.
const DOUBLE_TAP_MS = 350;
const DOUBLE_KEY_MS = 250;
/** @type {{button: any, panel: any, at: number, x: number, y: number} | null} */
let click = null;
/** @type {{key: string, panel: any, at: number} | null} */
let press = null;

const hasGone = (element) =>
  Boolean(element) && (!element.checkVisibility() || Boolean(element.closest("[inert]")));

/** The controls of the task on screen, which are replaced when it is answered. */
function livePanel() {
  const panel = document.querySelector("#panel[data-game]");
  return hasGone(panel) ? null : panel;
}

function isStray({ detail, pointerType, timeStamp, target, clientX, clientY }) {
  if (!click) return false;
  const { button, panel, at, x, y } = click;
  const isDouble = detail > 1 || (pointerType === "touch" && timeStamp - at < DOUBLE_TAP_MS);
  const isCovered = button && button.closest("dialog") !== target.closest("dialog");
  const hasChanged = hasGone(button) || hasGone(panel) || isCovered;
  return isDouble && hasChanged && Math.hypot(clientX - x, clientY - y) < SAME_PLACE_PX;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event) {
  if (isStray(event)) return ignore(event);
  const { target, timeStamp: at, clientX: x, clientY: y } = event;
  click = { button: target.closest("button"), panel: livePanel(), at, x, y };
  // A button that is pressed with a key is clicked too, with no count.
  if (event.detail) press = null;
}

/** It would otherwise select a word, and take the keyboard's focus with it. */
function onMouseDown(event) {
  if (isStray(event)) event.preventDefault();
}

function onKey(event) {
  const { key, repeat, timeStamp: at } = event;
  const isDouble = press && press.key === key && (repeat || at - press.at < DOUBLE_KEY_MS);
  if (isDouble && hasGone(press?.panel)) return ignore(event);
  press = { key, panel: livePanel(), at };
}

/** For the whole page. Calling it again changes nothing. */
export function ignoreStrayClicks() {
  addEventListener("mousedown", onMouseDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
