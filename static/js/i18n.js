// Django's JavaScript catalogue, which base.html loads ahead of every module.

export const { gettext, ngettext } = globalThis.django;

/** Fills `%(name)s` places, and returns the pieces, so that a value may be an element. */
export const fill = (message, values) =>
  message.split(/%\((\w+)\)s/).map((piece, index) => (index % 2 ? values[piece] : piece));

/** Fills `%(name)s` places in a string. */
export const format = (message, values) => fill(message, values).join("");
