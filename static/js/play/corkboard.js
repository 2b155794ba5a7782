// The corkboard beside the story that is being played. It grows as the player answers.

import { Cast } from "../story/cast.js";
import { looksOf, Pinboard } from "../story/pinboard.js";

const byId = (id) => document.getElementById(id);

export class Corkboard {
  /** @type {Cast | null} Null in a case that has no board. */
  cast = null;
  pins = new Pinboard(byId("pinboard"), (start, end) => this.#view.slice(start, end));
  #view;

  constructor(view) {
    this.#view = view;
    const toggle = byId("whole-board");
    toggle.addEventListener("click", () => this.#open(toggle.ariaExpanded !== "true"));
  }

  /** Call it once the view shows the case's text. */
  showCase({ board, language }) {
    this.cast = board ? new Cast(board) : null;
    byId("pinboard").hidden = !board;
    byId("stage").classList.toggle("with-board", Boolean(board));
    this.#open(false);
    if (!this.cast) return;
    this.pins.show(this.cast, language);
    this.#view.setBaseLooks(looksOf(this.cast));
  }

  /** Pins up what an answer says, without waiting for the server. */
  note(task, answer) {
    const { cast } = this;
    const said = answer.agree ? task.interpretation : answer;
    if (!cast || !said.label) return;
    const antecedents = answer.agree ? said.antecedents : said.antecedents.map(this.#phrase, this);
    const member = cast.add({ markable: task.markable, label: said.label, antecedents });
    this.#open(false);
    this.pins.draw(member);
    this.#view.setBaseLooks(looksOf(cast));
    // The thread is shown to the nearest mention, which is likelier to be in sight.
    const before = member?.mentions.filter(({ start }) => start < task.markable.start) ?? [];
    const isLink = said.label === "DO" && antecedents.length === 1 && before.length > 0;
    const ends = isLink ? before.slice(-1) : antecedents;
    this.#view.flash(ends.map(({ id }) => [task.markable.id, id]));
  }

  /** A card may stand for a phrase that is too far back to be in the view. */
  #phrase(id) {
    const shown = this.#view.markable(id);
    if (shown) return { ...shown, text: this.#view.textOf(id) };
    return this.cast?.memberOf(id)?.mentions.find((mention) => mention.id === id);
  }

  /** On a phone the board is one row, until it is opened over the story. */
  #open(isOpen) {
    byId("whole-board").ariaExpanded = isOpen;
    byId("pinboard").classList.toggle("is-open", isOpen);
  }
}
