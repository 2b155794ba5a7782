import assert from "node:assert/strict";
import test from "node:test";
import { Grouping } from "../../static/js/passage/grouping.js";

// Ids are not in reading order once a markable has been fixed.
const ORDER = [10, 11, 40, 12, 13, 14];
const CAST = [2, 5];

/** @param {object} [options] */
function played(moves, options = { cast: CAST }) {
  const grouping = new Grouping(ORDER, options);
  for (const move of moves.split(" ").filter(Boolean)) {
    if (/^\d/.test(move)) grouping.pick(Number(move));
    else grouping[move.replace(/\d+/, "")](Number(move.match(/\d+/)));
  }
  return grouping;
}

const members = (grouping) => grouping.state.threads.map((thread) => thread.members);

test("next moves to the first loose phrase", () => {
  assert.deepEqual(members(played("13 11 next")), [[10, 11, 13], [40]]);
});

test("picking a phrase again unties it, and picking another thread's moves it", () => {
  assert.deepEqual(members(played("12 13 12")), [[10, 13]]);
  assert.deepEqual(members(played("12 13 next 12")), [[10, 13], [11, 12]]);
});

test("a phrase that was only lit up is loose again after going back", () => {
  const grouping = played("next back");
  assert.deepEqual([grouping.current.members, grouping.loose()], [[10], [11, 40, 12, 13, 14]]);
});

test("threads keep their numbers when an earlier one goes", () => {
  assert.deepEqual(played("12 next 13 open10 12").state.threads.map((thread) => thread.number), [null, 2]);
});

test("a jump leaves alone what it passes, and those phrases take no number", () => {
  const grouping = played("jump12 14");
  assert.deepEqual(members(grouping), [[10], [11], [40], [12, 14]]);
  assert.deepEqual(grouping.state.threads.map((thread) => thread.number), [null, null, null, 1]);
});

test("tying several at once takes none from another thread, and is one move to undo", () => {
  const grouping = played("12 next");
  grouping.tieAll([12, 13, 14]);
  assert.deepEqual(members(grouping), [[10, 12], [11, 13, 14]]);
  grouping.undo();
  assert.deepEqual(members(grouping), [[10, 12], [11]]);
});

test("a later phrase that is picked after a group's members joins the group", () => {
  const grouping = played("next next group 10 11 13");
  assert.deepEqual([grouping.current.members, grouping.state.mode], [[40, 13], "tie"]);
});

test("a description that is picked as a group's member stands for its subject", () => {
  assert.equal(played("next describe10 next group").meant(11), 10);
  assert.equal(played("next describe10").meant(11), 11);
});

test("every kind of phrase reaches the answer", () => {
  assert.deepEqual(played("2 14 next nothing describes 10 group 14 5 leaveMode restAlone").answer(), {
    entities: [{ markables: [10, 14], cast: 2 }, { markables: [12], parts: [2, 5] }, { markables: [13] }],
    predicative: [{ markable: 40, of: 10 }],
    non_referring: [11],
  });
});

test("two threads that continue one of the cast become one", () => {
  assert.deepEqual(played("2 next 12 2").answer().entities, [{ markables: [10, 11, 12], cast: 2 }]);
});

test("a group refuses itself, later threads and what refers to nothing", () => {
  const grouping = played("nothing next group");
  assert.deepEqual([40, 12, 10, 11].map((id) => grouping.refusal(id)), ["itself", "not-earlier", "not-an-entity", null]);
});

test("a group whose members were merged is broken", () => {
  const grouping = played("next next group 10 11 leaveMode");
  assert.equal(grouping.broken(), null);
  grouping.open(10);
  grouping.pick(11);
  assert.deepEqual(grouping.broken().members, [40]);
});

test("a refused attempt leaves no trace in the history", () => {
  const grouping = played("11 undo");
  assert.deepEqual(grouping.attempt(() => grouping.pick(12), () => "no"), { changed: false, objected: "no" });
  grouping.redo();
  assert.deepEqual(members(grouping), [[10, 11]]);
});

test("a given answer is the starting point, and what it leaves out is loose", () => {
  const answer = { entities: [{ markables: [10, 12] }], predicative: [], non_referring: [11] };
  const grouping = played("", { answer });
  assert.deepEqual([grouping.answer({ draft: true }), grouping.current.members], [answer, [40]]);
});

test("a draft forgets members of the cast who are no longer offered", () => {
  const grouping = new Grouping(ORDER, { cast: [5] });
  grouping.restore(JSON.parse(JSON.stringify(played("2 12 next describes 2").state)));
  assert.deepEqual(grouping.answer({ draft: true }), { entities: [{ markables: [10, 12] }], predicative: [], non_referring: [] });
});

test("any run of moves settles each phrase once, and can be undone and redone", () => {
  let seed = 1;
  const choose = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
  const moves = ["pick", "pick", "pick", "open", "jump", "next", "back", "nothing", "describes", "group", "putDown", "leaveMode"];
  for (let round = 0; round < 500; round++) {
    const grouping = played("");
    const start = grouping.answer();
    for (let step = 0; step < 25; step++) {
      const move = choose(moves);
      grouping[move](choose(move === "pick" ? [...ORDER, ...CAST] : ORDER));
    }
    grouping.restAlone();
    const end = grouping.answer();
    const settled = [end.entities.map((e) => e.markables), end.predicative.map((p) => p.markable), end.non_referring];
    assert.deepEqual(settled.flat(2).sort(), ORDER.toSorted());
    for (const { cast, parts } of grouping.broken() ? [] : end.entities) assert.ok(!parts || (parts.length > 1 && !cast));
    while (grouping.undo());
    assert.deepEqual(grouping.answer(), start);
    while (grouping.redo());
    assert.deepEqual(grouping.answer(), end);
  }
});
