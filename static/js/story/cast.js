// The people and things that a player's own answers add up to. No DOM: Node tests this file.

// Each has a digit for its key.
const MOST_NUMBERED = 9;
const LONGEST_NAME = 40;

const inOrder = (a, b) => a.start - b.start || b.end - a.end || a.id - b.id;
const isCapitalised = (word) => word[0] !== word[0].toLowerCase();

/**
 * @typedef {{id: number, start: number, end: number, text: string}} Phrase
 * @typedef {{key: number, number: number | null, mentions: Phrase[], descriptions: Phrase[], parts: Member[], touched: number}} Member
 */

/** One that was mentioned once, and not described, is only a scrap. */
export const isThreaded = ({ mentions, descriptions, parts }) =>
  mentions.length + descriptions.length + parts.length > 1;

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
    const others = antecedents.map((phrase) => this.#memberFor(phrase));
    let member;
    if (others.length === 1) {
      member = this.#join(others[0], markable, label === "PR" ? "descriptions" : "mentions");
    } else {
      const parts = [...new Set(others)];
      const isSame = (group) =>
        group.parts.length === parts.length && parts.every((part) => group.parts.includes(part));
      const group = parts.length > 1 && this.members.find(isSame);
      member = group ? this.#join(group, markable, "mentions") : this.#memberFor(markable);
      if (parts.length > 1) member.parts = parts.filter((part) => part !== member);
    }
    member.touched = ++this.#clock;
    this.#number(member);
    return member;
  }

  memberOf(id) {
    return this.#owners.get(id);
  }

  /** The best wording among its mentions: a name, else a description, else a pronoun. */
  namingMention({ mentions }) {
    const merit = ({ start, end, text }) => {
      if (start === end) return 0;
      if (this.#pronouns.has(text.toLowerCase().replaceAll("’", "'"))) return 1;
      if (text.length > LONGEST_NAME) return 2;
      return text.trim().split(/\s+/).every(isCapitalised) ? 4 : 3;
    };
    return mentions.reduce((best, mention) => (merit(mention) > merit(best) ? mention : best));
  }

  nameOf(member) {
    const wording = (each) => this.namingMention(each).text;
    const isNameless = this.#pronouns.has(wording(member).toLowerCase());
    return isNameless && member.parts.length
      ? member.parts.map(wording).join(" + ")
      : wording(member);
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
    const meetings = (a, b) =>
      owners.filter(
        (one, at) =>
          [one, owners[at + 1]].every((m) => m === a || m === b) && one !== owners[at + 1],
      ).length;
    return threaded.flatMap((member, at) => {
      if (member.parts.length) return member.parts.map((part) => [member, part]);
      const earlier = threaded
        .slice(0, at)
        .map((other) => ({ other, count: meetings(member, other) }));
      const closest = earlier.filter(({ count }) => count).sort((a, b) => b.count - a.count);
      return closest.slice(0, 2).map(({ other }) => [member, other]);
    });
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

  /** Numbers stay put. When they run out, the stalest scrap gives up its own. */
  #number(member) {
    if (member.number) return;
    const numbered = this.members.filter(({ number }) => number);
    if (numbered.length < MOST_NUMBERED) {
      const taken = numbered.map(({ number }) => number);
      for (member.number = 1; taken.includes(member.number);) member.number++;
      return;
    }
    const [stalest] = numbered.sort(
      (a, b) => Number(isThreaded(a)) - Number(isThreaded(b)) || a.touched - b.touched,
    );
    if (isThreaded(member) || !isThreaded(stalest))
      [member.number, stalest.number] = [stalest.number, null];
  }
}
