// The printable guide, shown over the game.

import { gettext } from "../i18n.js";
import { el, toast } from "../ui.js";

export async function showGuide(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) return toast(gettext("The guide could not be loaded. Try again."), "error");
  if (document.querySelector("dialog[open]")) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const dialog = el(
    "dialog",
    { class: "guide-dialog", "aria-label": gettext("Guide"), onclose: () => dialog.remove() },
    el(
      "div",
      { class: "actions" },
      el(
        "a",
        { class: "button small quiet", href: url, target: "_blank" },
        gettext("Open to print"),
      ),
      el(
        "button",
        { class: "button small", type: "button", autofocus: true, onclick: () => dialog.close() },
        gettext("Close"),
      ),
    ),
    page.querySelector(".passage-guide"),
  );
  document.body.append(dialog);
  dialog.showModal();
}
