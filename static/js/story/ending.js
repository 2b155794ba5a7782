// A solved story: its ending, the finished board, and where others read it differently.

import { post } from "../api.js";
import { format, gettext, ngettext } from "../i18n.js";
import { TextView } from "../text/view.js";
import { loadStyles, toast } from "../ui.js";
import { Cast, isThreaded } from "./cast.js";
import { showNotes } from "./notes.js";
import { looksOf, Pinboard } from "./pinboard.js";

export const endingUrl = (id) => `/api/stories/${id}/ending/`;
export const loadEndingStyles = () => loadStyles("ending.css");

/** The part of an excerpt between two offsets. */
function within({ start, text, markables, turns }, from, to = Infinity) {
  return {
    start: from,
    text: Array.from(text)
      .slice(Math.max(from - start, 0), Math.max(to - start, 0))
      .join(""),
    markables: markables.filter((markable) => from <= markable.start && markable.start < to),
    turns,
  };
}

function heading({ part, parts, is_the_end: isTheEnd, findings }) {
  if (!findings.length) return gettext("Read to the end");
  if (isTheEnd) return gettext("Story solved");
  return format(gettext("Part %(part)s of %(parts)s solved"), { part, parts });
}

/** Fills `root`, which holds games/parts/ending.html, with the reply of the story's `ending/`. */
export function showEnding(root, id, story) {
  const slot = (name) => root.querySelector(`[data-ending="${name}"]`);
  const cast = new Cast(story);
  const threads = cast.members.reduce((sum, { mentions }) => sum + mentions.length - 1, 0);
  const [clues, found] = [story.findings.length, cast.members.length];
  slot("heading").textContent = heading(story);
  Object.assign(slot("title"), { textContent: story.title, lang: story.language });
  for (const [name, count, words] of [
    ["clues", clues, ngettext("clue", "clues", clues)],
    ["found", found, ngettext("card", "cards", found)],
    ["threads", threads, ngettext("thread", "threads", threads)],
  ]) {
    slot(name).firstChild.textContent = count;
    slot(name).append(words);
  }

  const view = showText(slot, id, story, cast);
  const textBetween = (from, to) => within(story.excerpt, from, to).text;
  const board = new Pinboard(slot("board"), textBetween, { isFinished: true });
  board.show(cast, story.language);
  slot("board").hidden = !found;
  /** @type {any} */
  let traced = null;
  const offer = {
    canPick: isThreaded,
    isPicked: (member) => (isThreaded(member) ? member === traced : null),
    async onPick(member) {
      traced = traced === member ? null : member;
      const ids = traced?.mentions.map((mention) => mention.id) ?? [];
      board.offer(offer);
      await view.reach(ids);
      view.thread(ids.slice(1).map((later, at) => [later, ids[at]]));
      view.reveal(ids[0]);
    },
  };
  board.offer(offer);
  slot("compare").hidden = !clues;
  slot("compare").addEventListener("click", () => showNotes(slot("notes"), id, story, cast));
}

/** After one part of a long document, the player may go on or `leave` it. */
export function offerToLeave(root, leave) {
  root.querySelector("[data-ending=onward]").textContent = gettext("Go on");
  const button = root.querySelector("[data-ending=leave]");
  button.hidden = false;
  button.addEventListener("click", leave);
}

function showText(slot, id, story, cast) {
  let { excerpt, has_more: hasMore } = story;
  const view = new TextView(slot("text"));
  const draw = (from) => {
    const { start } = story.excerpt;
    view.loadEarlier = from > start ? readFromTheStart : null;
    view.show(within(excerpt, from), story);
    view.setPickable(() => false);
    view.setBaseLooks(looksOf(cast));
    slot("more").hidden = !hasMore;
    slot("the-end").hidden = hasMore || !story.is_the_end;
    slot("continued").hidden = story.is_the_end;
  };
  const readFromTheStart = async (offset) => {
    view.loadEarlier = null;
    return within(story.excerpt, story.excerpt.start, offset);
  };
  slot("more").addEventListener("click", async () => {
    try {
      ({ excerpt, has_more: hasMore } = await post(endingUrl(id), { after: excerpt.end }));
    } catch (error) {
      return toast(error.message, "error");
    }
    story = { ...story, excerpt };
    draw(excerpt.start);
    view.root.scrollTop = 0;
    view.root.scrollIntoView({ block: "start" });
    view.focus(null);
  });
  draw(story.ending_start);
  return view;
}
