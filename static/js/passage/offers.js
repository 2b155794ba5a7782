// The shortcuts that the panel offers. They go by position and spelling alone, so that none is a
// guess at the answer. No DOM: Node tests this file.

/** How many loose phrases can be jumped to. */
export const AHEAD = 6;
// A description is offered a subject that ends within this many characters of it.
const BESIDE = 30;

/**
 * `phraseOf(id)` gives a phrase's {start, end, text}. The offers are:
 *   ahead      the next loose phrases, each of which can be jumped to
 *   seesEnd    whether those are all that are left
 *   repeats    sets of loose phrases with the same words, which can be tied in one move
 *   subject    the phrase just before a lone one, which it may describe; or null
 */
export function offersFor(grouping, phraseOf) {
  const { current, state } = grouping;
  const loose = grouping.loose();
  const isTying = state.mode === "tie" && current?.kind === "entity";
  return {
    ahead: loose.slice(0, AHEAD),
    seesEnd: loose.length <= AHEAD,
    repeats: isTying ? repeatsAmong(loose, phraseOf) : [],
    subject: isTying && current.fresh ? phraseBefore(grouping, phraseOf) : null,
  };
}

function repeatsAmong(ids, phraseOf) {
  const byWords = new Map();
  for (const id of ids) {
    const { start, end, text } = phraseOf(id);
    // A dropped pronoun has no words to share.
    const words = start < end && text.toLowerCase();
    if (words) byWords.set(words, [...(byWords.get(words) ?? []), id]);
  }
  return [...byWords.values()].filter((same) => same.length > 1);
}

/** Of the referring phrases that end before the one in hand, the last to end, and the outermost. */
function phraseBefore(grouping, phraseOf) {
  const [held] = grouping.current.members;
  const owners = grouping.owners();
  const gap = (id) => phraseOf(held).start - phraseOf(id).end;
  const near = grouping.order.filter(
    (id) => id !== held && owners.get(id)?.kind === "entity" && gap(id) >= 0 && gap(id) <= BESIDE,
  );
  return near.toSorted((a, b) => gap(a) - gap(b))[0] ?? null;
}
