// Django's JavaScript catalogue, which base.html loads ahead of every module.

export const { gettext, ngettext } = globalThis.django;

// Hebrew, Arabic and their neighbours in Unicode, with their presentation forms.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Where directions may mix, words are isolated, or “___ Llegó” would show as “Llegó ___”. */
const isolated = (value, message) =>
  typeof value === "string" && RIGHT_TO_LEFT.test(message + value) ? `\u2068${value}\u2069` : value;

/** Fills `%(name)s` places, and returns the pieces, so that a value may be an element. */
export const fill = (message, values) =>
  message
    .split(/%\((\w+)\)s/)
    .map((piece, index) => (index % 2 ? isolated(values[piece], message) : piece));

/** Fills `%(name)s` places in a string. */
export const format = (message, values) => fill(message, values).join("");

/** In the page's language, and with the digits that the server's own figures have. */
export const formatNumber = (number, options = {}) =>
  number.toLocaleString(document.documentElement.lang, { numberingSystem: "latn", ...options });
