// Judges the moves of a tutorial step against its solution. No DOM: Node tests this file.
// A fault is {kind, id, other}: what is wrong, the phrase to hint at, and the one it concerns.

import { Grouping } from "./grouping.js";

export class Coach {
  #owners;

  /** Both cover the earlier text too, whose phrases stand for the cast. */
  constructor(order, solution) {
    this.#owners = new Grouping(order, { answer: solution }).owners();
  }

  /** What is wrong with the move that took `grouping` from the state `before`, or null. */
  objection(grouping, move, id, before) {
    const held = before.threads.find((thread) => thread.key === before.current);
    if (move === "restAlone") return this.fault(grouping);
    if (move === "jump") return this.#passedOver(grouping, before);
    if (!held) return null;
    const [first] = held.members;
    const wanted = this.#owners.get(first);
    const asItWas = { kind: "right-already", id: first };
    switch (move) {
      case "pick":
        // A pick that ends the choosing of a group's members ties its phrase.
        return this.#wrongPick(held, id, (before.mode === "parts" ? grouping.state : before).mode);
      case "tieAll":
        return id.map((one) => this.#wrongPick(held, one, "tie")).find(Boolean) ?? null;
      case "describe":
        if (wanted.kind !== "description") return { kind: "no-description", id: first };
        return this.#wrongPick(held, id, "subject");
      case "next":
        return this.#unfinished(held, grouping);
      // These three moves can also undo themselves, which must be allowed so that a wrong start can
      // be mended.
      case "nothing":
        if (held.kind === "nothing") return wanted.kind === "nothing" ? asItWas : null;
        return wanted.kind === "nothing" ? null : { kind: "refers", id: first };
      case "describes":
        if (held.kind === "description") return this.#isRight(held, grouping) ? asItWas : null;
        return wanted.kind === "description" ? null : { kind: "no-description", id: first };
      case "group":
        return wanted.parts.length || held.parts.length ? null : { kind: "no-group", id: first };
      default:
        return null;
    }
  }

  /** The first thing that keeps `grouping` from being the solution, or null. */
  fault(grouping) {
    for (const thread of grouping.state.threads) {
      const [first] = thread.members;
      const stranger = thread.members.find((id) => !this.#same(id, first));
      if (stranger !== undefined) return { kind: "different", id: stranger, other: first };
      const fault = this.#unfinished(thread, grouping);
      if (fault) return fault;
    }
    const [loose] = grouping.loose();
    return loose === undefined ? null : { kind: "unfinished", id: loose };
  }

  #same(id, other) {
    return this.#owners.get(id) === this.#owners.get(other);
  }

  /** A jump ends the thread that was in hand, and leaves alone the phrases that it passes. */
  #passedOver(grouping, before) {
    const settled = grouping.owners(before);
    const ended = grouping.state.threads.filter(
      (thread) => thread.key === before.current || !settled.has(thread.members[0]),
    );
    const faults = ended.map((t) => t !== grouping.current && this.#unfinished(t, grouping));
    return faults.find(Boolean) || null;
  }

  #wrongPick(held, id, mode) {
    const [first] = held.members;
    const wanted = this.#owners.get(first);
    if (mode !== "tie") {
      const right = mode === "subject" ? [wanted.subject] : wanted.parts;
      const isLeftOut = mode === "parts" && held.parts.some((part) => this.#same(part, id));
      const isRight = isLeftOut || right.some((one) => this.#same(one, id));
      return isRight ? null : { kind: "other-pick", id: first };
    }
    // A thread's first phrase decides its entity. Phrases that the step wrongly put on it do not
    // count.
    const belongs = this.#same(id, first);
    if (held.members.includes(id) || held.cast === id) {
      const other = held.members.find((member) => member !== id && this.#same(member, id));
      return belongs && other !== undefined ? { kind: "belongs", id, other } : null;
    }
    if (belongs) return null;
    // "It" tied to anything is a mistake about "It", whatever was picked.
    const isSpecial = wanted.kind !== "entity" || wanted.parts.length > 0;
    return isSpecial
      ? { kind: "different", id: first, other: id }
      : { kind: "different", id, other: first };
  }

  /** Whether the thread is of the right kind, and points at the right others. */
  #isRight(thread, grouping) {
    const wanted = this.#owners.get(thread.members[0]);
    const parts = grouping.partsOf(thread);
    return (
      thread.kind === wanted.kind &&
      (thread.kind !== "description" || this.#same(thread.subject, wanted.subject)) &&
      parts.length === wanted.parts.length &&
      wanted.parts.every((part) => parts.some((picked) => this.#same(picked, part)))
    );
  }

  #unfinished(thread, grouping) {
    const [first] = thread.members;
    const wanted = this.#owners.get(first);
    if (!this.#isRight(thread, grouping)) return { kind: "unfinished", id: first };
    const isOwn = (id) => grouping.order.includes(id);
    if (thread.cast === null && !wanted.members.every(isOwn))
      return { kind: "met-before", id: first };
    const missed = wanted.members.find((id) => isOwn(id) && !thread.members.includes(id));
    return missed === undefined ? null : { kind: "missed", id: missed, other: first };
  }
}
