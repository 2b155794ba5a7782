// What the cast are called, and which of them a phrase is likely to mean. No DOM: Node tests this file.

const LONGEST_NAME = 60;
const CONTEXT_WORDS = 3;
const SMALL_WORD = /^\p{Ll}{1,5}$/u;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const wordings = new WeakMap();

function wordsOf(text) {
  const words = [...segmenter.segment(text)].filter((piece) => piece.isWordLike);
  return words.map(({ segment }) => segment);
}

/** The share of words that two wordings have in common, if they have a telling one in common. */
function likeness(one, other) {
  const [ours, theirs] = [one, other].map((words) => words.map((word) => word.toLowerCase()));
  // A last word is usually the head. But one small word, like "her", is not "her brother".
  const isIn = (words, lowered, within) =>
    words.length === 1 && SMALL_WORD.test(words[0])
      ? lowered[0] === within.at(-1)
      : within.includes(lowered.at(-1));
  if (!isIn(one, ours, theirs) && !isIn(other, theirs, ours)) return 0;
  return (2 * ours.filter((word) => theirs.includes(word)).length) / (one.length + other.length);
}

/** The cast, sorted by how closely their wordings match one of `phrases`. */
export function likeliest(cast, phrases) {
  const wanted = phrases.map(wordsOf);
  const score = (member) => {
    if (!wordings.has(member)) wordings.set(member, [member.name, ...member.aliases].map(wordsOf));
    const scores = wordings.get(member).flatMap((own) => wanted.map((one) => likeness(own, one)));
    return Math.max(0, ...scores);
  };
  const scores = new Map(cast.map((member) => [member, score(member)]));
  return cast.toSorted((a, b) => scores.get(b) - scores.get(a));
}

/** Cuts only the end off a name. With its middle cut out, it can read as somebody else's. */
export function clip(name, longest = LONGEST_NAME) {
  const characters = Array.from(name.replace(/\s+/g, " ").trim());
  if (characters.length <= longest) return characters.join("");
  return `${characters.slice(0, longest).join("").replace(/ \S*$/, "")} …`;
}

/** What stands in a mention's own place: of a dropped pronoun, the blank without its verb. */
export const inPlace = (words) => (/^___ | ___$/.test(words) ? " ___ " : words);

/** A mention among a few of its neighbouring words, after its speaker's name. */
export function inContext({ before, text, after, speaker = "" }) {
  const lead = before.split(/\s+/).slice(1).slice(-CONTEXT_WORDS).join(" ");
  const tail = after.split(/\s+/).slice(0, -1).slice(0, CONTEXT_WORDS).join(" ");
  const words = `${lead}${inPlace(clip(text))}${tail}`.replace(/ +/g, " ");
  return `${speaker && `${clip(speaker, 20)}: `}…${words}…`;
}

/** For each member's id, a `name`, and a `detail` that tells it from any namesakes. */
export function castLabels(cast) {
  const labels = new Map();
  const byName = new Map();
  for (const member of cast) {
    const name = clip(member.name).toLowerCase();
    byName.set(name, [...(byName.get(name) ?? []), member]);
  }
  for (const namesakes of byName.values()) {
    const contexts = namesakes.map(inContext);
    namesakes.forEach(({ id, name }, index) => {
      const context = contexts[index];
      const isTwin = contexts.indexOf(context) !== contexts.lastIndexOf(context);
      const detail = isTwin ? `${context} (${index + 1})` : context;
      labels.set(id, { name: clip(name), detail: namesakes.length > 1 ? detail : null });
    });
  }
  return labels;
}
