// A letter on each of the nearest earlier phrases, so that one key picks it. They go by position
// alone, and so hint at no answer.

import { shortcuts } from "../ui.js";
import { readingOrder } from "./typeset.js";

// The nearest phrase gets the first. No game that shows these has another use for them.
const LETTERS = [..."JKLHUIOPMTRE"];

/**
 * Letters the phrases before `markable` that have no card's number, until `signal` aborts.
 * Backspace moves the letters further back, and at last round to the nearest again.
 */
export function offerLetters(view, markable, signal) {
  const isUnnumbered = (other) =>
    readingOrder(other, markable) < 0 && view.lookOf(other.id).badge == null;
  let passed = 0;
  let lettered = [];

  function show() {
    const earlier = view.markables.filter(isUnnumbered).reverse();
    if (passed >= earlier.length) passed = 0;
    lettered = earlier.slice(passed, passed + LETTERS.length).map(({ id }) => id);
    view.setLetters(lettered.map((id, index) => [id, LETTERS[index]]));
  }

  function goBack() {
    passed += LETTERS.length;
    show();
    view.reveal(passed ? lettered.at(-1) : markable.id);
  }

  const picks = LETTERS.map((key, index) => [key.toLowerCase(), () => view.pick(lettered[index])]);
  shortcuts({ ...Object.fromEntries(picks), Backspace: goBack }, { signal });
  signal.addEventListener("abort", () => view.setLetters([]));
  show();
}
