import assert from "node:assert/strict";
import test from "node:test";

import { Cast, isThreaded } from "../../static/js/story/cast.js";

/** Each finding is [phrase, label, ...antecedents], by place in `words`. */
function castOf(words, findings) {
  const phrase = (id) => ({ id, start: 50 * id, end: 50 * id + words[id].length, text: words[id] });
  return new Cast({
    pronouns: ["she", "they", "her"],
    findings: findings.map(([id, label, ...others]) => ({
      markable: phrase(id),
      label,
      antecedents: others.map(phrase),
    })),
  });
}

const names = (cast) => cast.members.map((member) => cast.nameOf(member));

test("a card takes a name over a description, and that over a pronoun", () => {
  const words = ["She", "the baker", "Ann", "her"];
  const links = [1, 2, 3].map((id) => [id, "DO", id - 1]);
  assert.deepEqual(names(castOf(words, links.slice(0, 1))), ["the baker"]);
  assert.deepEqual(names(castOf(words, links)), ["Ann"]);
});

test("a card with only pronouns takes the words that describe it", () => {
  assert.deepEqual(names(castOf(["She", "a baker"], [[1, "PR", 0]])), ["a baker"]);
});

test("a description is a note on its subject's card, and a link through it reaches her", () => {
  const cast = castOf(
    ["Ann", "a baker", "she", "It"],
    [
      [1, "PR", 0],
      [2, "DO", 1],
      [3, "NR"],
    ],
  );
  const [ann, ...others] = cast.members;
  const ids = (phrases) => phrases.map(({ id }) => id);
  assert.deepEqual([ids(ann.mentions), ids(ann.descriptions), others], [[0, 2], [1], []]);
});

test("a group is one card however often it is picked, and is threaded to its parts", () => {
  const cast = castOf(
    ["Ann", "Bo", "they", "They"],
    [
      [2, "DO", 0, 1],
      [3, "DO", 1, 0],
    ],
  );
  assert.deepEqual(names(cast), ["Ann", "Bo", "Ann + Bo"]);
  const threads = cast.threads().map((pair) => pair.map(({ key }) => key));
  assert.deepEqual(threads, [
    [2, 0],
    [2, 1],
  ]);
});

test("a card answers with its name if that comes early enough, and otherwise with what does", () => {
  const cast = castOf(
    ["she", "her", "Ann"],
    [
      [1, "DO", 0],
      [2, "DO", 1],
    ],
  );
  const before = (limit) => cast.standIn(cast.members[0], ({ id }) => id < limit)?.id;
  assert.deepEqual([3, 2, 0].map(before), [2, 0, undefined]);
});

test("a main character keeps her number while others come and go", () => {
  const words = Array.from({ length: 44 }, (_, id) => `thing ${id}`);
  const pairs = Array.from({ length: 20 }, (_, n) => [5 + 2 * n, "DO", 4 + 2 * n]);
  const cast = castOf(words, [...[1, 2, 3].map((id) => [id, "DO", 0]), ...pairs]);
  assert.deepEqual([cast.members[0].number, cast.members.at(-1)?.number !== null], [1, true]);
});

test("a board in play keeps its main character and its latest card, and stays small", () => {
  const words = ["Ann", "she", ...Array.from({ length: 30 }, (_, n) => `thing ${n}`)];
  const things = words.slice(2).map((_, n) => [n + 2, "DN"]);
  const cast = castOf(words, [[1, "DO", 0], ...things]);
  const shown = cast.inPlay().map((member) => cast.nameOf(member));
  assert.deepEqual([shown[0], shown.at(-1), shown.length], ["Ann", "thing 29", 11]);
});

test("whatever is answered, each phrase is on one card and no number is used twice", () => {
  let seed = 1;
  const dice = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  const words = Array.from({ length: 30 }, (_, id) => `thing ${id}`);
  for (let round = 0; round < 200; round++) {
    const findings = Array.from({ length: 25 }, () => {
      const id = 2 + dice(28);
      const [one, other] = [dice(id - 1), id - 1];
      return [
        [id, "DN"],
        [id, "NR"],
        [id, "DO", one],
        [id, "PR", one],
        [id, "DO", one, other],
      ][dice(5)];
    });
    const cast = castOf(words, findings);
    const pinned = cast.members.flatMap((member) => [...member.mentions, ...member.descriptions]);
    const numbers = cast.members.map(({ number }) => number).filter(Boolean);
    assert.equal(new Set(pinned.map(({ id }) => id)).size, pinned.length);
    assert.equal(new Set(numbers).size, numbers.length);
    for (const [one, other] of cast.threads()) {
      assert.ok(one !== other && cast.members.includes(other) && isThreaded(one));
    }
  }
});
