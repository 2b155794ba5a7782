// The points in the play page's bar. Every change goes through here, and leaves a line to read.

import { format, gettext } from "../i18n.js";
import { el, loadStyles, toast } from "../ui.js";
import { addLine, causeOf, figure, row, rowsOf } from "./receipts.js";

const byId = (id) => document.getElementById(id);

export class Score {
  #total;
  #slug;
  // The socket brings later points to every tab, but only one tab gets the reply to an answer.
  #tabs;
  // The changes since the player left the last summary, and those that the latest toast tells of.
  #lines = new Map();
  #told = new Map();
  /** @type {Element | null} */
  #toast = null;
  #receipt = el("ul", { class: "receipt", "aria-label": gettext("Your points") });

  /** `total` is what the player has in the project with this slug. */
  constructor(total, slug) {
    this.#total = total;
    this.#slug = slug;
    this.#tabs = new BroadcastChannel(`points:${slug}`);
    this.#tabs.addEventListener("message", ({ data: line }) => this.#add([line]));
  }

  /** @param {any} [from] has the `caseInfo` of the answer's case, if that is known */
  answered(points, from) {
    const caseInfo = from?.caseInfo;
    const taught = caseInfo?.is_daily ? "daily" : "trained";
    this.#addInEveryTab({ cause: caseInfo?.is_training ? taught : "answered", count: 1, points });
  }

  tookBack(points) {
    this.#addInEveryTab({ cause: "taken_back", count: 1, points });
  }

  /** A message from the player's socket, which also carries their other projects' news. */
  hear({ type, project, lines }) {
    if (type !== "points" || project !== this.#slug) return;
    this.#add(lines);
    if (!this.#receipt.isConnected) this.#tell(lines);
  }

  /** The lines for a summary, which end in the bar's figure. It keeps itself up to date. */
  receipt() {
    loadStyles("path.css");
    this.#draw();
    return this.#receipt;
  }

  turnPage() {
    this.#lines.clear();
    this.#receipt.remove();
  }

  #addInEveryTab(line) {
    this.#add([line]);
    this.#tabs.postMessage(line);
  }

  #add(lines) {
    const changes = lines.filter(({ points }) => points);
    if (!changes.length) return;
    const change = changes.reduce((sum, { points }) => sum + points, 0);
    for (const line of changes) addLine(this.#lines, line);
    this.#total += change;
    byId("points").textContent = figure(this.#total, "auto");
    const gain = el("span", { class: "gain", "aria-hidden": true }, figure(change));
    gain.addEventListener("animationend", () => gain.remove());
    byId("gains").replaceChildren(gain);
    this.#draw();
  }

  #draw() {
    const lines = [...this.#lines.values()];
    const before = lines.reduce((rest, { points }) => rest - points, this.#total);
    this.#receipt.replaceChildren(
      ...(before && lines.length ? [row(gettext("You had"), figure(before, "auto"))] : []),
      ...rowsOf(lines),
      row(gettext("Your points"), figure(this.#total, "auto"), { class: "sum" }),
    );
  }

  /** News that arrives together is added up in one note, so that it does not cover the story. */
  #tell(lines) {
    if (!this.#toast?.isConnected) this.#told.clear();
    this.#toast?.remove();
    for (const line of lines) addLine(this.#told, line);
    const told = [...this.#told.values()];
    const sentence = (line) =>
      format(gettext("%(cause)s: %(points)s"), {
        cause: causeOf(line),
        points: figure(line.points),
      });
    this.#toast = toast(
      told.map((line) => el("div", null, sentence(line))),
      told.every(({ points }) => points > 0) ? "good" : "",
    );
  }
}
