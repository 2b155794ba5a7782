// Unfinished passages, kept in the browser. A draft outlives handing in, so that an answer that is
// taken back or lost on the way returns as it was.

const STORE = "passage-drafts";
const MOST_DRAFTS = 10;

// Storage may be full or forbidden. Play goes on without drafts then.
function stored(storage) {
  try {
    return new Map(JSON.parse(globalThis[storage].getItem(STORE) ?? "[]"));
  } catch {
    return new Map();
  }
}

function store(storage, key, draft) {
  const drafts = stored(storage);
  drafts.delete(key);
  try {
    const kept = [...drafts, [key, draft]].slice(-MOST_DRAFTS);
    globalThis[storage].setItem(STORE, JSON.stringify(kept));
  } catch {
    // See above.
  }
}

/** These two are shared by all of the browser's tabs. */
export const loadDraft = (key) => stored("localStorage").get(key);
export const saveDraft = (key, draft) => store("localStorage", key, draft);

/** The tab's own work. A tab that has done none takes up the latest from any other. */
export const loadTabsDraft = (key) => stored("sessionStorage").get(key) ?? loadDraft(key);

export function saveTabsDraft(key, draft) {
  store("sessionStorage", key, draft);
  saveDraft(key, draft);
}

/**
 * Where the phrases of a draft have gone, as a map from old id to new. Both lists hold {id, start, end}.
 * A phrase that has been edited goes to the new one that shares most of its text, if there is one.
 */
export function successors(before, now) {
  const [known, present] = [before, now].map((phrases) => new Set(phrases.map(({ id }) => id)));
  const fresh = now.filter(({ id }) => !known.has(id));
  const shared = (a, b) =>
    a.start === b.start && a.end === b.end
      ? 1
      : (Math.min(a.end, b.end) - Math.max(a.start, b.start)) /
        (Math.max(a.end, b.end) - Math.min(a.start, b.start));
  const pairs = before
    .filter(({ id }) => !present.has(id))
    .flatMap((old) => fresh.map((heir) => ({ old, heir, share: shared(old, heir) })))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  const heirs = new Map([...present].map((id) => [id, id]));
  const taken = new Set();
  for (const { old, heir } of pairs) {
    if (heirs.has(old.id) || taken.has(heir.id)) continue;
    heirs.set(old.id, heir.id);
    taken.add(heir.id);
  }
  return heirs;
}

/** A short name for any JSON value (FNV-1a), to tell a passage again when it is dealt anew. */
export function fingerprint(value) {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(value))
    hash = Math.imul(hash ^ Number(character.codePointAt(0)), 0x1000193);
  return (hash >>> 0).toString(36);
}
