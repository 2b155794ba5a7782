// The group game, as the play page and a paid study run it.

import { fingerprint } from "../passage/drafts.js";
import { GroupEditor } from "../passage/editor.js";
import { showGuide } from "../passage/guide.js";

export const styles = "group.css";

export const guide = ({ project }) => `/play/${project.slug}/guide/`;
export const openGuide = (context) => showGuide(guide(context));

export function play({ task, view, panel, submit, signal, player, project }) {
  view.setPassage(task.passage);
  // Drafts go by the passage's words, which neither a new lease nor an edit of its phrases changes.
  const { start, end } = task.passage;
  const draftScope = `play:${player.id}:${project.slug}:${start}:${fingerprint(view.slice(start, end))}`;
  new GroupEditor(view, panel, {
    markables: task.markables,
    cast: task.cast,
    hasShortcuts: true,
    draftScope,
    onSubmit: submit,
    signal,
  });
}
