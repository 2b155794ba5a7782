// Tries every move in every state that the coach lets a player reach, for each tutorial step on
// standard input. Prints the moves to a state from which the step cannot be solved without Undo.

import { readFileSync } from "node:fs";
import { Coach } from "../../static/js/passage/coach.js";
import { Grouping } from "../../static/js/passage/grouping.js";

const BUTTONS = ["next", "back", "nothing", "describes", "group", "restAlone", "putDown"];

/** The same for states that differ only in their threads' keys and numbers. */
const nameOf = ({ threads, current, mode }) =>
  JSON.stringify([
    mode,
    threads.map((t) => [
      t.key === current,
      t.kind,
      t.members,
      t.cast,
      t.parts.toSorted(),
      t.subject,
      t.fresh,
    ]),
  ]);

function search({ excerpt, start, cast, given, solution }) {
  const own = excerpt.markables.filter((markable) => markable.start >= start).map(({ id }) => id);
  const castIds = cast.map(({ id }) => id);
  const coach = new Coach(
    excerpt.markables.map(({ id }) => id),
    solution,
  );
  const at = (state = null) => {
    const grouping = new Grouping(own, { cast: castIds, answer: state ? null : given });
    if (state) grouping.state = state;
    return grouping;
  };
  const moves = [
    ...BUTTONS.map((move) => [move, null]),
    ...[...own, ...castIds].map((id) => ["pick", id]),
    ...own.map((id) => ["open", id]),
    ...own.map((id) => ["jump", id]),
  ];
  /** @type {{state: any, path: string[], from: any[]}} */
  const origin = { state: at().state, path: [], from: [] };
  const places = new Map([[nameOf(origin.state), origin]]);
  const solvable = new Set();
  for (const place of places.values()) {
    for (const [control, id] of moves) {
      const grouping = at(place.state);
      const move = grouping.meaningOf(control);
      const { changed } = grouping.attempt(
        () => grouping[move](id),
        (before) => coach.objection(grouping, move, id, before),
      );
      if (!changed) continue;
      if (!coach.fault(grouping)) {
        solvable.add(place);
        continue;
      }
      const name = nameOf(grouping.state);
      const path = [...place.path, `${move} ${id ?? ""}`.trim()];
      if (!places.has(name)) places.set(name, { state: grouping.state, path, from: [] });
      places.get(name)?.from.push(place);
    }
  }
  for (const place of solvable) for (const earlier of place.from) solvable.add(earlier);
  const stuck = [...places.values()].find((place) => !solvable.has(place));
  return { states: places.size, dead_end: stuck?.path ?? null };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(search)));
