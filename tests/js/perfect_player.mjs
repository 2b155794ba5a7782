// Plays each passage on standard input without a mistake, and prints how many moves that took:
// with only Next and picking, and with the panel's shortcuts. A move is one tap or click.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Grouping, isLoner } from "../../static/js/passage/grouping.js";
import { offersFor } from "../../static/js/passage/offers.js";

const NO_OFFERS = { ahead: [], seesEnd: false, repeats: [], subject: null };

/** The same for two answers that group alike, whichever mentions they point at. */
function meaningOf(order, cast, answer) {
  const grouping = new Grouping(order, { cast, answer });
  const owners = grouping.owners();
  const entity = (id) => owners.get(id)?.cast ?? owners.get(id)?.members[0] ?? id;
  const threads = grouping.state.threads.map((t) => [
    [t.kind, t.members, t.cast, entity(t.subject)],
    grouping.partsOf(t).toSorted(),
  ]);
  return { threads, entity, wanted: grouping.state.threads };
}

function play({ phrases, cast, answer }, hasShortcuts) {
  const order = phrases.map(({ id }) => id);
  const grouping = new Grouping(order, { cast });
  const { threads, entity, wanted } = meaningOf(order, cast, answer);
  const offers = () =>
    hasShortcuts ? offersFor(grouping, (id) => phrases[order.indexOf(id)]) : NO_OFFERS;
  let moves = 0;
  const press = (move, id) => {
    assert.ok(grouping[grouping.meaningOf(move)](id), `${move} ${id}`);
    moves += 1;
  };

  function goTo(first) {
    while (grouping.current?.members[0] !== first) {
      const { ahead } = offers();
      if (ahead.length) press("jump", ahead.includes(first) ? first : ahead.at(-1));
      else press("next");
    }
  }

  function tie(members) {
    if (members.length > 1 && grouping.state.mode === "parts")
      press(hasShortcuts ? "pick" : "next", members[1]);
    for (const ids of offers().repeats) {
      const strangers = ids.filter((id) => !members.includes(id));
      if (1 + strangers.length >= ids.length - strangers.length) continue;
      press("tieAll", ids);
      for (const id of strangers) press("pick", id);
    }
    for (const id of members) if (!grouping.current?.members.includes(id)) press("pick", id);
  }

  const worthAMove = wanted.filter((thread) => !isLoner(thread));
  for (const { kind, members, cast: member, parts, subject } of worthAMove) {
    goTo(members[0]);
    if (kind === "nothing") press("nothing");
    else if (kind === "description") {
      const offered = offers().subject;
      if (offered !== null && entity(offered) === entity(subject)) press("describe", offered);
      else for (const [move, id] of [["describes"], ["pick", subject]]) press(move, id);
    } else {
      if (member !== null) press("pick", member);
      if (parts.length) press("group");
      for (const part of parts) press("pick", part);
      tie(members);
    }
  }
  // Handing in is one move. Unless it is offered beside the last loose phrases, they need another.
  if (!offers().seesEnd && grouping.current) press("restAlone");
  grouping.restAlone();
  assert.deepEqual(meaningOf(order, cast, grouping.answer()).threads, threads);
  return moves + 1;
}

const passages = JSON.parse(readFileSync(0, "utf8"));
const count = (hasShortcuts) => passages.map((passage) => play(passage, hasShortcuts));
console.log(JSON.stringify({ plain: count(false), quick: count(true) }));
