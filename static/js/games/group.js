// The group game, as the play page and a paid study run it.

import { GroupEditor } from "../passage/editor.js";
import { showGuide } from "../passage/guide.js";

export const styles = "group.css";

export const guide = ({ project }) => `/play/${project.slug}/guide/`;
export const openGuide = (context) => showGuide(guide(context));

export function play({ task, view, panel, submit, signal, player, caseInfo }) {
  view.setPassage(task.passage);
  // Drafts go by the passage and not the task, which is a new one once a lease has run out.
  const draftScope = `play:${player.id}:${caseInfo.title}`;
  new GroupEditor(view, panel, {
    markables: task.markables,
    cast: task.cast,
    draftScope,
    onSubmit: submit,
    signal,
  });
}
