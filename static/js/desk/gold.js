// Making gold in the players' own editor.

import { get, request } from "../api.js";
import { gettext } from "../i18n.js";
import { GroupEditor } from "../passage/editor.js";
import { showGuide } from "../passage/guide.js";
import { toast } from "../ui.js";
import { leave } from "./forms.js";
import { isBusy } from "./live.js";
import { desk, documentApi, documentId, language, onward, panel, showFailure, user, view } from "./stage.js";

async function open() {
  const { excerpt, direction, revision, began_as_guess, ...answer } = await get(`${documentApi}gold/${location.search}`);
  view.show(excerpt, { language, direction });
  if (isBusy()) return document.addEventListener("desk:refreshed", () => open().catch(showFailure), { once: true });

  async function save(labels) {
    try {
      await request("PUT", `${documentApi}gold/`, { ...labels, revision, began_as_guess });
      leave(`${desk}gold/${documentId}/explanations/`, gettext("The gold is saved."));
    } catch (error) {
      toast(error.message, "error");
    }
  }

  if (began_as_guess) onward.textContent = gettext("The resolver’s guess: check every thread.");
  panel.replaceChildren();
  new GroupEditor(view, panel, {
    markables: excerpt.markables.map(({ id }) => id),
    answer,
    draftScope: `gold:${user}:${documentId}`,
    submitLabel: gettext("Save as gold"),
    onSubmit: save,
  });
}

const guide = document.getElementById("guide");
guide.onclick = () => showGuide(guide.dataset.guide);
open().catch(showFailure);
