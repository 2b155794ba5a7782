import assert from "node:assert/strict";
import test from "node:test";
import { loadTabsDraft, saveTabsDraft, successors } from "../../static/js/passage/drafts.js";
import { Grouping } from "../../static/js/passage/grouping.js";

const phrases = (...spans) => spans.map(([id, start, end]) => ({ id, start, end }));

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
}

test("each tab keeps its own draft, and a new tab takes up the latest", () => {
  const use = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true });
  const [first, second, third] = [storage(), storage(), storage()];
  use("localStorage", storage());
  use("sessionStorage", first);
  saveTabsDraft("passage", "the first's");
  use("sessionStorage", second);
  saveTabsDraft("passage", "the second's");
  const drafts = [first, second, third].map((tab) => use("sessionStorage", tab) && loadTabsDraft("passage"));
  assert.deepEqual(drafts, ["the first's", "the second's", "the second's"]);
});

test("a draft follows a moved phrase, drops a removed one, and leaves an added one loose", () => {
  const before = phrases([0, 0, 7], [1, 12, 14], [2, 20, 23], [3, 30, 37], [4, 40, 43]);
  const now = phrases([6, 0, 2], [5, 4, 8], [2, 20, 23], [3, 30, 37], [4, 40, 43]);
  const answer = {
    entities: [{ markables: [0, 2] }, { markables: [1, 4] }],
    predicative: [{ markable: 3, of: 0 }],
  };
  const { state } = new Grouping([0, 1, 2, 3, 4], { answer });
  const heirs = successors(before, now);
  const grouping = new Grouping([6, 5, 2, 3, 4]);
  grouping.restore(state, (id) => heirs.get(id));
  assert.deepEqual(grouping.answer(), {
    entities: [{ markables: [5, 2] }, { markables: [4] }],
    predicative: [{ markable: 3, of: 5 }],
    non_referring: [],
  });
  assert.deepEqual(grouping.loose(), [6]);
});
