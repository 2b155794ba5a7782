import assert from "node:assert/strict";
import test from "node:test";
import { Coach } from "../../static/js/passage/coach.js";
import { Grouping } from "../../static/js/passage/grouping.js";

// [Jo], [a spy], told [Sam] that [it] rained, and [she] saw [them] off.
const ORDER = [0, 1, 2, 3, 4, 5];
const coach = new Coach(ORDER, {
  entities: [{ markables: [0, 4] }, { markables: [2] }, { markables: [5], parts: [0, 2] }],
  predicative: [{ markable: 1, of: 0 }],
  non_referring: [3],
});

function coached(moves) {
  const grouping = new Grouping(ORDER);
  const objections = moves.split(" ").map((written) => {
    const [move, id] = /\d/.test(written) ? ["pick", Number(written)] : [written, null];
    return grouping.attempt(() => grouping[move](id), (before) => coach.objection(grouping, move, id, before)).objected;
  });
  return { grouping, objections: objections.filter(Boolean).map(({ kind, id }) => `${kind} ${id}`) };
}

test("the right moves solve a step with no objection", () => {
  const { grouping, objections } = coached("4 next describes 4 next nothing group 4 2");
  assert.deepEqual([objections, coach.fault(grouping)], [[], null]);
});

for (const [moves, objection] of Object.entries({
  2: "different 2",
  "4 4": "belongs 4",
  next: "missed 4",
  restAlone: "missed 4",
  nothing: "refers 0",
  describes: "no-description 0",
  group: "no-group 0",
  "4 next next": "unfinished 1",
  "4 next 0": "different 1",
  "4 next describes 2": "other-pick 1",
  "4 next describes 0 next nothing group 0 leaveMode next": "unfinished 5",
})) {
  test(`the moves "${moves}" earn the objection "${objection}"`, () => {
    assert.deepEqual(coached(moves).objections, [objection]);
  });
}

test("a shortcut is refused where the moves that it stands for would be", () => {
  const objection = (moves, move, id) => {
    const { grouping } = coached(moves);
    return grouping.attempt(() => grouping[move](id), (before) => coach.objection(grouping, move, id, before)).objected?.kind;
  };
  assert.equal(objection("2", "tieAll", [2, 4]), "different");
  assert.equal(objection("2", "jump", 1), "missed");
  assert.equal(objection("4", "jump", 2), "unfinished");
  assert.equal(objection("4", "jump", 1), undefined);
  assert.equal(objection("4 next", "describe", 0), undefined);
  assert.equal(objection("4 next describes 0", "describe", 0), "no-description");
});

test("a thread that began in the earlier text must be tied to the cast, and stay so", () => {
  const teacher = new Coach([0, 1, 2], { entities: [{ markables: [0, 2] }, { markables: [1] }] });
  const grouping = new Grouping([2], { cast: [0, 1] });
  const objection = (move, id) => teacher.objection(grouping, move, id, grouping.state)?.kind;
  assert.deepEqual([objection("next"), objection("pick", 1), objection("pick", 0)], ["met-before", "different", undefined]);
  grouping.pick(0);
  assert.deepEqual([objection("pick", 0), teacher.fault(grouping)], ["belongs", null]);
});
