// The people and things that a player's own answers add up to. No DOM: Node tests this file.

// Each has a digit for its key.
const MOST_NUMBERED = 9;
const MOST_UNNUMBERED = 2;
const MAIN_CHARACTER = 4;
const LONGEST_NAME = 40;

const inOrder = (a, b) => a.start - b.start || b.end - a.end || a.id - b.id;
const isCapitalised = (word) => word[0] !== word[0].toLowerCase();

/**
 * @typedef {{id: number, start: number, end: number, text: string}} Phrase
 * @typedef {{key: number, number: number | null, mentions: Phrase[], descriptions: Phrase[], parts: Member[], touched: number}} Member
 */

/** How much is known of a member, up to what makes a main character. */
export const weightOf = ({ mentions, descriptions, parts }) =>
  Math.min(mentions.length + descriptions.length + Math.sign(parts.length), MAIN_CHARACTER);

/** One that was mentioned once, and not described, is only a scrap. */
export const isThreaded = (member) => weightOf(member) > 1;

export class Cast {
  /** @type {Member[]} In the order in which they were found. */
  members = [];
  /** @type {Map<number, Member>} By the id of each mention and description. */
  #owners = new Map();
  #pronouns;
  #clock = 0;

  /** Takes a `board` of the play API. */
  constructor({ findings, pronouns }) {
    this.#pronouns = new Set(pronouns);
    for (const finding of findings) this.add(finding);
  }

  /** Returns the member that the finding is about, or null if it refers to nothing. */
  add({ markable, label, antecedents }) {
    if (label === "NR" || (label === "PR" && !antecedents.length)) return null;
    const others = [...new Set(antecedents.map((phrase) => this.#memberFor(phrase)))];
    const isTheirGroup = ({ parts }) =>
      parts.length > 1 &&
      parts.length === others.length &&
      parts.every((part) => others.includes(part));
    const known = others.length === 1 ? others[0] : this.members.find(isTheirGroup);
    const list = label === "PR" ? "descriptions" : "mentions";
    const member = known ? this.#join(known, markable, list) : this.#memberFor(markable);
    if (!known && others.length) member.parts = others.filter((part) => part !== member);
    member.touched = ++this.#clock;
    this.#number(member);
    return member;
  }

  /** The cards of a board in play. The others can be picked in the text. */
  inPlay() {
    const unnumbered = this.members.filter(({ number }) => !number);
    const latest = unnumbered.sort((a, b) => b.touched - a.touched).slice(0, MOST_UNNUMBERED);
    return this.members.filter((member) => member.number || latest.includes(member));
  }

  memberOf(id) {
    return this.#owners.get(id);
  }

  /** The best wording among its mentions: a name, else a description, else a pronoun. */
  namingMention({ mentions }) {
    const merit = ({ start, end, text }) => {
      if (start === end) return 0;
      if (this.#isPronoun(text)) return 1;
      if (text.length > LONGEST_NAME) return 2;
      return text.trim().split(/\s+/).every(isCapitalised) ? 4 : 3;
    };
    return mentions.reduce((best, mention) => (merit(mention) > merit(best) ? mention : best));
  }

  /** So far it is known only by pronouns or blanks. */
  isNameless({ mentions }) {
    return mentions.every(({ start, end, text }) => start === end || this.#isPronoun(text));
  }

  nameOf(member) {
    const wording = (each) => this.namingMention(each).text;
    if (!this.isNameless(member)) return wording(member);
    if (member.parts.length) return member.parts.map(wording).join(" + ");
    return member.descriptions[0]?.text ?? wording(member);
  }

  /** What the player calls the entity of this phrase, if it is on their board. */
  nameFor(id) {
    const member = this.memberOf(id);
    return member && this.nameOf(member);
  }

  /**
   * The mention that an answer names when the player picks this member, among those that pass the
   * test. It is the one on the card, so that an earlier slip does not spoil this answer too.
   */
  standIn(member, isAllowed) {
    const mentions = member.mentions.filter(isAllowed);
    return mentions.length ? this.namingMention({ mentions }) : null;
  }

  /** Pairs of members: a group with its parts, and any other with the one it is oftenest next to. */
  threads() {
    const threaded = this.members.filter(isThreaded);
    const walk = threaded.flatMap(({ mentions }) => mentions).sort(inOrder);
    const owners = walk.map(({ id }) => this.memberOf(id));
    const steps = owners.slice(1).map((next, at) => [owners[at], next]);
    const meetings = (a, b) => steps.filter((step) => step.includes(a) && step.includes(b)).length;
    return threaded.flatMap((member, at) => {
      if (member.parts.length) return member.parts.map((part) => [member, part]);
      const earlier = threaded
        .slice(0, at)
        .map((other) => ({ other, met: meetings(member, other) }));
      earlier.sort((a, b) => b.met - a.met);
      // A second thread needs more than a chance meeting, or the board would be all thread.
      return earlier
        .filter(({ met }, place) => place < 2 && met > place)
        .map(({ other }) => [member, other]);
    });
  }

  #isPronoun(text) {
    return this.#pronouns.has(text.toLowerCase().replaceAll("’", "'"));
  }

  #memberFor(phrase) {
    let member = this.memberOf(phrase.id);
    if (!member) {
      const lists = { mentions: [phrase], descriptions: [], parts: [] };
      member = { key: phrase.id, number: null, touched: ++this.#clock, ...lists };
      this.members.push(member);
      this.#owners.set(phrase.id, member);
      this.#number(member);
    }
    return member;
  }

  /** If the phrase has a card already, the two cards become one. */
  #join(member, phrase, list) {
    const other = this.memberOf(phrase.id);
    if (other === member) return member;
    if (other) {
      this.members = this.members.filter((each) => each !== other);
      for (const group of this.members)
        group.parts = [...new Set(group.parts.map((part) => (part === other ? member : part)))];
      member.parts = member.parts.filter((part) => part !== member);
      member.mentions.push(...other.mentions.filter(({ id }) => id !== phrase.id));
      member.descriptions.push(...other.descriptions.filter(({ id }) => id !== phrase.id));
    }
    member[list].push(phrase);
    member.mentions.sort(inOrder);
    for (const { id } of [...member.mentions, ...member.descriptions]) this.#owners.set(id, member);
    return member;
  }

  /** Numbers stay put. When they run out, the least mentioned and stalest card gives up its own. */
  #number(member) {
    if (member.number) return;
    const numbered = this.members.filter(({ number }) => number);
    if (numbered.length < MOST_NUMBERED) {
      const taken = numbered.map(({ number }) => number);
      for (member.number = 1; taken.includes(member.number);) member.number++;
      return;
    }
    const [least] = numbered.sort((a, b) => weightOf(a) - weightOf(b) || a.touched - b.touched);
    if (weightOf(member) >= weightOf(least)) [member.number, least.number] = [least.number, null];
  }
}
