// Elements, messages and shortcuts that every page may use.

const ICONS = new URL("../img/icons.svg", import.meta.url).pathname;
const TOAST_MS = 5000;

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** `el("button", {class: "button", onclick}, "Go")`. Strings become text, never markup. */
export const el = (tag, attributes, ...children) =>
  furnish(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `${ICONS}#${name}` }));

/** Shows a passing message, and returns it. `tone` is "good", "warn", "error" or "info". */
export function toast(message, tone = "") {
  const note = el("div", { class: `toast ${tone}` }, message);
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), TOAST_MS);
  return note;
}

/** Says something to screen readers alone. */
export function announce(message) {
  document.getElementById("announcer").replaceChildren(el("p", null, message));
}

/** The value of Django's `json_script` with this id. */
export const pageData = (id) => JSON.parse(document.getElementById(id).textContent);

/** Loads a file of static/css once, and resolves when it applies. */
export function loadStyles(name) {
  const href = new URL(`../css/${name}`, import.meta.url).pathname;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((resolve) => {
    document.head.append(
      el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }),
    );
  });
}

/** What a key types, and then its Latin legend: an Arabic keyboard types no "n", a French one no "1". */
function keyNames({ key, code = "", shiftKey }) {
  if (key === "؟") return ["?"];
  if (/^[a-z]$/i.test(key)) return [key.toLowerCase()];
  const legend = code.match(/^Key(.)$/) ?? (shiftKey ? null : code.match(/^Digit(.)$/));
  // Punctuation on a letter's key belongs to a Latin layout, such as Dvorak.
  const isOtherLayout = legend && (code.startsWith("Digit") || !/^[ -~]$/.test(key));
  return isOtherLayout ? [key, legend[1].toLowerCase()] : [key];
}

/**
 * Binds keys such as "n", "Enter" or "Ctrl+z" until `signal` aborts. They work only while the focus
 * is within `scope`, and not in a field or dialog. Enter and Space stay with a focused control.
 * @param {Record<string, any>} bindings for each key, a function that takes the event
 * @param {{signal?: AbortSignal, scope?: Element}} [options]
 */
export function shortcuts(bindings, { signal, scope = document.getElementById("main") } = {}) {
  const onKey = (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.repeat) return;
    if (target.closest("input, textarea, select, dialog, [popover]")) return;
    if ((key === "Enter" || key === " ") && target.closest("a, button, summary")) return;
    const held = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    const act = keyNames(event)
      .map((name) => bindings[held + name])
      .find(Boolean);
    if (!act) return;
    event.preventDefault();
    act(event);
  };
  scope.addEventListener("keydown", onKey, { signal });
}
