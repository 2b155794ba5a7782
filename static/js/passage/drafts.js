// Unfinished passages, kept in the browser. A draft outlives handing in, so that an answer that is
// taken back or lost on the way returns as it was.

const STORE = "passage-drafts";
const MOST_DRAFTS = 10;

// Storage may be full or forbidden. Play goes on without drafts then.
function stored() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    return new Map();
  }
}

export const loadDraft = (key) => stored().get(key);

export function saveDraft(key, draft) {
  const drafts = stored();
  drafts.delete(key);
  try {
    localStorage.setItem(STORE, JSON.stringify([...drafts, [key, draft]].slice(-MOST_DRAFTS)));
  } catch {
    // See above.
  }
}

/** A short name for any JSON value (FNV-1a), to tell a passage again when it is dealt anew. */
export function fingerprint(value) {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(value))
    hash = Math.imul(hash ^ character.codePointAt(0), 0x1000193);
  return (hash >>> 0).toString(36);
}
