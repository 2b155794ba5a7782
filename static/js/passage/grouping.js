// A passage's phrases, sorted into threads. No DOM: Node tests this file.
//
// A state is never changed in place, so undo is a list of earlier states:
//   threads  [{key, kind, members, number, cast, parts, subject, fresh}], by first member
//   current  the key of the thread in hand, or null
//   mode     what a pick means: "tie", "subject" (of a description) or "parts" (of a group)
// A `fresh` thread is only the phrase that Next lit up. It is loose again if left untouched.

const MOST_UNDO = 500;
export const MOST_PARTS = 20;

const BLANK = { kind: "entity", number: null, cast: null, parts: [], subject: null, fresh: false };

/** Whether the thread is one phrase that stands alone. Such a thread has no number. */
export const isLoner = ({ kind, members, cast, parts }) =>
  kind === "entity" && members.length === 1 && cast === null && !parts.length;

/**
 * @typedef {object} Answer
 * @property {{markables: number[], cast?: number, parts?: number[]}[]} entities
 * @property {{markable: number, of: number}[]} predicative
 * @property {number[]} non_referring
 */

export class Grouping {
  #rank;
  #cast;
  #past = [];
  #future = [];

  /**
   * @param {number[]} order the phrases' ids, in reading order
   * @param {{cast?: Iterable<number>, answer?: Partial<Answer> | null}} [options]
   */
  constructor(order, { cast = [], answer = null } = {}) {
    this.order = order;
    this.#rank = new Map(order.map((id, index) => [id, index]));
    this.#cast = new Set(cast);
    this.#start(answer);
  }

  #start(answer) {
    const threads = [
      ...(answer?.entities ?? []).map(({ markables, cast = null, parts = [] }) => ({
        members: markables,
        cast: this.#cast.has(cast) ? cast : null,
        parts,
      })),
      ...(answer?.predicative ?? []).map(({ markable, of }) => ({
        kind: "description",
        members: [markable],
        subject: of,
      })),
      ...(answer?.non_referring ?? []).map((id) => ({ kind: "nothing", members: [id] })),
    ].map((thread, key) => ({ ...BLANK, ...thread, key }));
    this.state = this.#advanced(this.#tidied({ threads, current: null, mode: "tie" }));
  }

  get current() {
    return this.state.threads.find((thread) => thread.key === this.state.current) ?? null;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The thread of each phrase that has one. */
  owners(state = this.state) {
    const owners = new Map();
    for (const thread of state.threads) for (const id of thread.members) owners.set(id, thread);
    return owners;
  }

  loose(state = this.state) {
    const owners = this.owners(state);
    return this.order.filter((id) => !owners.has(id));
  }

  /** Why `id` cannot be picked just now, or null if it can. */
  refusal(id) {
    const { current, state } = this;
    if (!current) return this.#cast.has(id) ? "no-thread" : null;
    if (state.mode === "tie") {
      return current.members.length === 1 && current.members[0] === id ? "only-member" : null;
    }
    if (current.members.includes(id)) return "itself";
    if (this.#cast.has(id)) return this.#tooManyParts(id);
    const owner = this.owners().get(id);
    if (owner && owner.kind !== "entity") return "not-an-entity";
    if (state.mode === "subject" || this.#followsGroup(id)) return null;
    if (!owner || !this.#before(owner.members[0], current.members[0])) return "not-earlier";
    return this.#tooManyParts(id);
  }

  /**
   * The move that a control makes now. While a subject or parts are being picked, two controls end
   * that instead.
   */
  meaningOf(move) {
    const { mode } = this.state;
    const endsMode =
      (move === "putDown" && mode !== "tie") || (move === "next" && mode === "parts");
    return endsMode ? "leaveMode" : move;
  }

  /** Picks a phrase, or a member of the cast. Like every move, returns whether anything changed. */
  pick(id) {
    if (this.refusal(id)) return false;
    const { current, state } = this;
    if (!current) return this.open(id);
    if (state.mode === "subject") return this.describe(id);
    if (this.#followsGroup(id)) return this.#commit({ ...this.#tied(id), mode: "tie" });
    if (state.mode === "parts") {
      const name = this.#namer();
      const others = current.parts.filter((part) => name(part) !== name(id));
      const parts = others.length < current.parts.length ? others : [...others, id];
      return this.#commit(this.#edited({ kind: "entity", subject: null, cast: null, parts }));
    }
    return this.#commit(this.#cast.has(id) ? this.#attached(id) : this.#tied(id));
  }

  /** What picking `id` means just now. As a subject or a part, a description stands for its own. */
  meant(id) {
    const owner = this.owners().get(id);
    const isDetour = this.state.mode !== "tie" && owner?.kind === "description";
    return isDetour && owner !== this.current ? (owner.subject ?? id) : id;
  }

  /** Ties those of `ids` that are loose to the thread in hand. */
  tieAll(ids) {
    const loose = this.loose().filter((id) => ids.includes(id));
    if (!loose.length || this.current?.kind !== "entity") return false;
    return this.#commit(this.#edited({ members: [...this.current.members, ...loose] }));
  }

  /** Says that the lone phrase in hand describes `id`. */
  describe(id) {
    if (!this.isAlone) return false;
    const described = this.#edited({ ...BLANK, kind: "description", subject: id });
    return this.#commit(this.#advanced(described));
  }

  /** Goes on to a loose phrase. Those that are passed over stand alone. */
  jump(id) {
    const loose = this.loose();
    if (!loose.includes(id)) return false;
    return this.#commit(this.#holding(this.#leftAlone(loose.slice(0, loose.indexOf(id))), id));
  }

  /** Takes up the thread of a phrase, or starts one from a loose phrase. */
  open(id) {
    const owner = this.owners().get(id);
    if (owner && owner === this.current) return false;
    return this.#commit(this.#holding(this.#released(), id));
  }

  putDown() {
    return this.current !== null && this.#commit(this.#released());
  }

  next() {
    if (!this.current && !this.loose().length) return false;
    return this.#commit(this.#advanced(this.#edited({})));
  }

  back() {
    const { threads } = this.state;
    const earlier = threads[(this.current ? threads.indexOf(this.current) : threads.length) - 1];
    return earlier ? this.open(earlier.members[0]) : false;
  }

  /** Only a phrase that is tied to no other can be nothing, or a description. */
  get isAlone() {
    return this.current?.members.length === 1;
  }

  nothing() {
    if (!this.isAlone) return false;
    if (this.current.kind === "nothing") return this.#commit(this.#edited(BLANK));
    return this.#commit(this.#advanced(this.#edited({ ...BLANK, kind: "nothing" })));
  }

  describes() {
    if (!this.isAlone) return false;
    if (this.current.kind === "description") return this.#commit(this.#edited(BLANK));
    return this.#switch("subject");
  }

  group() {
    return this.current !== null && this.#switch("parts");
  }

  leaveMode() {
    return this.#switch("tie");
  }

  restAlone() {
    const loose = this.loose();
    return (loose.length > 0 || this.current !== null) && this.#commit(this.#leftAlone(loose));
  }

  undo() {
    return this.#travel(this.#past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#past);
  }

  /** Runs a move, and forgets it if `objection(before)` returns anything, which is passed on. */
  attempt(move, objection) {
    const kept = [this.state, [...this.#past], [...this.#future]];
    const changed = move();
    const objected = changed ? objection(kept[0]) : null;
    if (objected) [this.state, this.#past, this.#future] = kept;
    return { changed: changed && !objected, objected };
  }

  /** A thread that other moves have made invalid. It must be mended before handing in. */
  broken() {
    const owners = this.owners();
    const refers = (id) => this.#cast.has(id) || owners.get(id)?.kind === "entity";
    const isBroken = (thread) =>
      thread.kind === "description"
        ? thread.subject !== null && !refers(thread.subject)
        : thread.parts.length > 0 && this.partsOf(thread, owners).length < 2;
    return this.state.threads.find(isBroken) ?? null;
  }

  /** A group's members, each once: the cast's id, or the first phrase of an earlier thread. */
  partsOf(thread, owners = this.owners()) {
    const usable = (id) =>
      this.#cast.has(id) ||
      (owners.get(id)?.kind === "entity" && this.#before(id, thread.members[0]));
    return [...new Set(thread.parts.map(this.#namer(owners)))].filter(usable);
  }

  /** The answer as the API takes it. With loose phrases it is a draft. */
  answer({ draft = false } = {}) {
    const owners = this.owners();
    /** @type {Answer} */
    const answer = { entities: [], predicative: [], non_referring: [] };
    for (const thread of this.state.threads) {
      const [first] = thread.members;
      if (draft && thread.fresh) continue;
      if (thread.kind === "nothing") answer.non_referring.push(first);
      else if (thread.kind === "description") {
        answer.predicative.push({ markable: first, of: thread.subject });
      } else {
        const entity = { markables: thread.members };
        if (thread.cast !== null) entity.cast = thread.cast;
        if (thread.parts.length) entity.parts = this.partsOf(thread, owners);
        answer.entities.push(entity);
      }
    }
    return answer;
  }

  /** Takes up a saved `state`. Phrases and cast may have changed: `heirOf` gives each id's new one. */
  restore(state, heirOf = (id) => id) {
    const own = (id) => this.#rank.has(id);
    const known = (id) => own(id) || this.#cast.has(id);
    const threads = state.threads
      .filter((thread) => thread.subject === null || known(heirOf(thread.subject)))
      .map((thread) => ({
        ...thread,
        members: thread.members.map(heirOf).filter(own),
        cast: this.#cast.has(heirOf(thread.cast)) ? heirOf(thread.cast) : null,
        subject: thread.subject === null ? null : heirOf(thread.subject),
        parts: thread.parts.map(heirOf).filter(known),
      }));
    this.state = this.#tidied({ ...state, threads });
  }

  #before(id, other) {
    return this.#rank.get(id) < this.#rank.get(other);
  }

  /** Gives all phrases of one entity the same id. */
  #namer(owners = this.owners()) {
    return (id) => owners.get(id)?.cast ?? owners.get(id)?.members[0] ?? id;
  }

  /** Once a group has its members, a later loose phrase can only be another mention of it. */
  #followsGroup(id) {
    const { current, state } = this;
    if (state.mode !== "parts" || !this.loose().includes(id)) return false;
    return this.#before(current.members[0], id) && this.partsOf(current).length > 1;
  }

  #tooManyParts(id) {
    const parts = this.partsOf(this.current);
    const full = this.state.mode === "parts" && parts.length >= MOST_PARTS;
    return full && !parts.includes(this.#namer()(id)) ? "too-many" : null;
  }

  #edited(changes, state = this.state) {
    const edit = (thread) =>
      thread.key === state.current ? { ...thread, ...changes, fresh: false } : thread;
    return { ...state, threads: state.threads.map(edit) };
  }

  /** Ends the thread in hand, and gives each of `ids` one of its own. */
  #leftAlone(ids) {
    const state = this.#edited({});
    let key = nextKey(state);
    const lone = ids.map((id) => ({ ...BLANK, key: key++, members: [id] }));
    return { threads: [...state.threads, ...lone], current: null, mode: "tie" };
  }

  #tied(id) {
    const { members } = this.current;
    if (members.includes(id)) return this.#edited({ members: members.filter((m) => m !== id) });
    const without = (thread) =>
      thread.members.includes(id)
        ? { ...thread, members: thread.members.filter((member) => member !== id) }
        : thread;
    const freed = { ...this.state, threads: this.state.threads.map(without) };
    // When a whole thread is merged in, its identity is kept.
    const owner = this.owners().get(id);
    const isUnnamed = this.current.cast === null && !this.current.parts.length;
    const brought = isUnnamed && owner?.members.length === 1 ? owner : this.current;
    const { cast, parts } = brought;
    const changes = { kind: "entity", subject: null, members: [...members, id], cast, parts };
    return this.#edited(changes, freed);
  }

  /** Two threads that continue the same member of the cast are one. */
  #attached(cast) {
    const { current, state } = this;
    if (current.cast === cast) return this.#edited({ cast: null });
    const twin = state.threads.find((thread) => thread.cast === cast);
    const members = [...current.members, ...(twin?.members ?? [])];
    const number = twin?.number ?? current.number;
    const threads = state.threads.filter((thread) => thread !== twin);
    return this.#edited({ ...BLANK, cast, members, number }, { ...state, threads });
  }

  // Keys are reused once a fresh thread is dropped, so they tell threads apart within a state only.
  #released() {
    const threads = this.state.threads.filter((thread) => !thread.fresh);
    return { threads, current: null, mode: "tie" };
  }

  #holding(state, id) {
    const owner = this.owners(state).get(id);
    if (owner) return { ...state, current: owner.key, mode: "tie" };
    const thread = { ...BLANK, key: nextKey(state), members: [id], fresh: true };
    return this.#tidied({ threads: [...state.threads, thread], current: thread.key, mode: "tie" });
  }

  #advanced(state) {
    const [first] = this.loose(state);
    return first === undefined
      ? { ...state, current: null, mode: "tie" }
      : this.#holding(state, first);
  }

  #switch(mode) {
    this.state = { ...this.state, mode: this.state.mode === mode ? "tie" : mode };
    return true;
  }

  /** Sorts, drops empty threads, and gives each new thread the lowest number that is free. */
  #tidied(state) {
    const byRank = (a, b) => this.#rank.get(a) - this.#rank.get(b);
    const threads = state.threads
      .filter((thread) => thread.members.length)
      .map((thread) => ({ ...thread, members: thread.members.toSorted(byRank) }))
      .map((thread) => (isLoner(thread) ? { ...thread, number: null } : thread))
      .sort((a, b) => byRank(a.members[0], b.members[0]));
    const taken = new Set(threads.map((thread) => thread.number));
    let number = 1;
    for (const thread of threads) {
      if (thread.kind !== "entity" || thread.number !== null || isLoner(thread)) continue;
      while (taken.has(number)) number += 1;
      thread.number = number++;
    }
    const held = threads.some((thread) => thread.key === state.current);
    return held ? { ...state, threads } : { threads, current: null, mode: "tie" };
  }

  #commit(state) {
    this.#past.push(this.state);
    if (this.#past.length > MOST_UNDO) this.#past.shift();
    this.#future = [];
    this.state = this.#tidied(state);
    return true;
  }

  #travel(from, to) {
    if (!from.length) return false;
    to.push(this.state);
    this.state = from.pop();
    return true;
  }
}

function nextKey(state) {
  return state.threads.reduce((key, thread) => Math.max(key, thread.key + 1), 0);
}
