// One sitting at the play page: case after case, with answers sent in the background.

import { gettext } from "../i18n.js";
import { loadStyles, toast } from "../ui.js";
import { showFeedback } from "./feedback.js";

// A little less than the server allows.
const TAKE_BACK_MS = 12000;

/**
 * The case being played. It is `resumed` if some of it was answered before this page opened it.
 * @typedef {{caseInfo: any, queue: any[], answered: number, right: number, resumed: boolean}} Round
 */

const games = new Map();

function loadGame(name) {
  if (!games.has(name)) {
    const loading = import(`../games/${name}.js`).then(async (game) => {
      if (game.styles) await loadStyles(game.styles);
      return game;
    });
    games.set(name, loading);
  }
  return games.get(name);
}

export class Sitting {
  /**
   * The task on screen.
   * @type {{task: any, game: any, submit: Function, flagPhrase: Function} | null}
   */
  current = null;
  #screen;
  #outbox;
  #setting;
  #wishes = {};
  /** @type {Round | null} */
  #round = null;
  /** @type {boolean | null} */
  #wasTraining = null;
  /** @type {{task: any, round: Round, answer: object} | null} */
  #latest = null;
  #takeBackTimer;

  /** `setting` is {project, player, dailyCase}. With a daily case's id, only that case is played. */
  constructor(screen, outbox, setting) {
    this.#screen = screen;
    this.#outbox = outbox;
    this.#setting = setting;
  }

  /** Asks for the player's case, with new wishes if given. An `ending` is shown again first. */
  async deal(wishes = this.#wishes, ending = null) {
    this.#wishes = wishes;
    const signal = this.#leaveTask();
    this.#offerTakeBack(null);
    this.#round = null;
    this.#screen.card("loading");
    const { project, dailyCase } = this.#setting;
    const url = dailyCase
      ? `/api/cases/${dailyCase}/daily/`
      : `/api/projects/${project.slug}/next/`;
    try {
      const state = await this.#outbox.call(url, wishes);
      if (!signal.aborted) this.#open({ ...state, ending: state.ending ?? ending });
    } catch (error) {
      this.#fail(error);
    }
  }

  async takeBack() {
    if (!this.#latest) return;
    const { task, round, answer } = this.#latest;
    this.#offerTakeBack(null);
    const signal = this.#leaveTask();
    this.#screen.wait();
    try {
      const state = await this.#outbox.call(`/api/tasks/${task.id}/take-back/`);
      this.#screen.score.tookBack(state.result.points);
      round.answered -= Number(isAnswer(answer));
      if (!signal.aborted) this.#open(state, round);
    } catch (error) {
      toast(error.message, "warn");
      this.deal();
    }
  }

  #leaveTask() {
    this.current = null;
    return this.#screen.begin();
  }

  #fail(error) {
    this.#leaveTask();
    const isShutOut = error.status === 404;
    const message = isShutOut
      ? gettext("This collection is no longer open to you.")
      : error.message;
    this.#screen.card("error", { message }, () => location.reload());
  }

  /**
   * Starts on the case in `state`, after the ending of any story that has just been solved.
   * @param {Round | null} [earlier] the round that was on screen a moment ago
   */
  #open(state, earlier = null) {
    const { player } = this.#setting;
    const screen = this.#screen;
    // The server names an ending only until it has been fetched, so a reload finds it here.
    history.replaceState({ ending: state.ending }, "");
    if (state.ending && !this.#setting.dailyCase) return this.#showEnding(state);
    const { in_training: isTraining, right } = state.standing;
    const isSentBack =
      isTraining &&
      (this.#wasTraining === null ? player.hasGraduated && !right : !this.#wasTraining);
    this.#wasTraining = isTraining;
    this.#leaveTask();
    if (!earlier) this.#offerTakeBack(null);
    document.dispatchEvent(new CustomEvent("play:state", { detail: state }));
    if (state.idle) return screen.card(state.idle, {}, () => this.deal());
    if (isSentBack && isLesson(state.case))
      return screen.card("refresher", {}, () => this.#open(state));

    const queue = [state.task, ...state.upcoming];
    const isSameCase = earlier?.caseInfo.id === state.case.id;
    this.#round = Object.assign(
      isSameCase && earlier ? earlier : { answered: 0, right: 0, resumed: state.case.done > 0 },
      { caseInfo: state.case, queue },
    );
    // Fetched now, so that a case can be finished with no connection.
    for (const task of queue) loadGame(task.game).catch(() => {});
    screen.showStanding({ ...state.standing, in_training: isTraining && isLesson(state.case) });
    screen.showCase(state.case, earlier?.caseInfo.title === state.case.title);
    this.#showTask(this.#round);
  }

  async #showEnding(state) {
    const signal = this.#leaveTask();
    let ending, story;
    try {
      ending = await import("../story/ending.js");
      const told = this.#outbox.call(ending.endingUrl(state.ending));
      [story] = await Promise.all([told, ending.loadEndingStyles()]);
    } catch (error) {
      // Its document has been deleted.
      if (error.status === 404) return this.#open({ ...state, ending: null });
      return this.#fail(error);
    }
    if (signal.aborted) return;
    this.#screen.showProgress(1, 1);
    // The next case is asked for again, since its lease may run out while the ending is read.
    const card = this.#screen.card("solved", {}, () => this.deal());
    ending.showEnding(card, state.ending, story);
    if (story.is_the_end) return;
    ending.offerToLeave(card, () => {
      // Calls are made in order, so the next case is asked for after this one.
      const left = this.#outbox.call(`/api/stories/${state.ending}/leave/`);
      left.catch((error) => toast(error.message, "warn"));
      this.deal();
    });
  }

  async #showTask(round) {
    const { caseInfo, queue } = round;
    const [task, ...upcoming] = queue;
    const { view, corkboard } = this.#screen;
    const signal = this.#leaveTask();
    const game = await loadGame(task.game).catch((error) => this.#fail(error));
    if (signal.aborted) return;

    const shownAt = performance.now();
    const submit = (answer) => {
      if (signal.aborted) return Promise.resolve(false);
      const duration = Math.round(performance.now() - shownAt);
      return this.#submit(round, task, { ...answer, duration_ms: duration, seen_from: view.start });
    };
    const flagPhrase = (flag) =>
      this.#outbox.send(task.id, "flag", flag).catch((error) => this.#screen.warn(error.message));
    this.current = { task, game, submit, flagPhrase };
    this.#showProgress(round);
    const panel = this.#screen.panel(task.game);
    panel.dataset.task = task.id;
    view.setPassage(caseInfo.chapter ?? null);
    view.setLooks([]);
    view.thread([]);
    if (!task.markable) view.setPickable(() => false);
    view.focus(task.markable?.id ?? null);
    const { cast } = corkboard;
    const story = { caseInfo, cast, board: cast && corkboard.pins };
    try {
      game.play({ task, upcoming, view, panel, submit, signal, ...story, ...this.#setting });
    } catch (error) {
      // Better than a panel with no controls.
      this.#fail(error);
      throw error;
    }
  }

  #showProgress({ caseInfo: { total, chapter }, queue }) {
    this.#screen.showProgress(total - queue.length, total, chapter);
  }

  async #submit(round, task, answer) {
    const screen = this.#screen;
    const { caseInfo, queue } = round;
    const reply = this.#outbox.send(task.id, "answer", answer);
    const signal = this.#leaveTask();
    queue.shift();
    round.answered += isAnswer(answer);
    this.#showProgress(round);
    screen.corkboard.note(task, answer);
    // What follows a chapter or a class's round is known only from the reply.
    const readsOn = !queue.length && Boolean(caseInfo.chapter || this.#setting.dailyCase);
    if (caseInfo.is_training) {
      screen.wait();
    } else {
      this.#offerTakeBack({ task, round, answer });
      if (queue.length) this.#showTask(round);
      else if (readsOn) screen.wait();
      else this.#sumUp(round, reply);
    }

    let state;
    try {
      state = await reply;
    } catch (error) {
      screen.warn(
        error.status === 404
          ? gettext("That case is no longer open to you, so your answer could not be kept.")
          : error.message,
      );
      // The server still holds the task open, so asking again brings it back.
      this.deal();
      return false;
    }
    screen.score.answered(state.result.points, { caseInfo });
    const { dropped } = state.result;
    if (dropped) screen.warn(dropped);
    if (round !== this.#round) return !dropped;
    if (dropped || isOvertaken(round, state)) {
      this.deal();
      return !dropped;
    }
    // The case was closed early, by graduation or by a long absence: the clue on screen is its last.
    if (state.case?.id !== caseInfo.id) queue.splice(caseInfo.is_training ? 0 : 1);
    if (caseInfo.is_training) {
      this.#teach(round, task, answer, state);
    } else if (readsOn && !signal.aborted) {
      if (caseInfo.chapter) this.#open(state, round);
      else this.#sumUp(round, reply);
    }
    return true;
  }

  #teach(round, task, answer, state) {
    const screen = this.#screen;
    const { feedback, graduated } = state.result;
    const onward = () => {
      if (round.queue.length) return this.#showTask(round);
      if (!graduated) return this.#sumUp(round, Promise.resolve(state));
      this.#leaveTask();
      screen.showProgress(1, 1);
      screen.card("graduated", {}, () => this.#open(state));
    };
    if (isLesson(round.caseInfo)) screen.showStanding(state.standing);
    if (!feedback) return onward();
    round.right += feedback.is_right;
    const signal = this.#leaveTask();
    showFeedback({
      task,
      answer,
      feedback,
      view: screen.view,
      panel: screen.panel(null),
      signal,
      onward,
    });
  }

  #sumUp({ caseInfo, answered, right, resumed }, reply) {
    const signal = this.#leaveTask();
    if (!document.dispatchEvent(new CustomEvent("play:done", { cancelable: true }))) return;
    const isMarked = caseInfo.is_training;
    const slots = { title: caseInfo.title, answered, right: isMarked ? right : null };
    const onward = async () => {
      this.#offerTakeBack(null);
      this.#screen.card("loading");
      const state = await reply.catch(() => null);
      if (!signal.aborted) this.#open(state);
    };
    this.#screen.showProgress(1, 1);
    this.#screen.card(
      answered || isMarked || resumed ? "summary" : "skipped",
      { ...slots, training: (isMarked && this.#wasTraining) || null, work: !isMarked || null },
      onward,
    );
  }

  #offerTakeBack(latest) {
    clearTimeout(this.#takeBackTimer);
    this.#latest = latest;
    this.#screen.takeBack.ariaDisabled = !latest;
    if (latest) this.#takeBackTimer = setTimeout(() => this.#offerTakeBack(null), TAKE_BACK_MS);
  }
}

const isAnswer = (answer) => !answer.skip && !answer.flag;
const isLesson = (caseInfo) => caseInfo.is_training && !caseInfo.is_daily;

/** Whether another tab has answered the task that is on screen here. */
function isOvertaken({ caseInfo, queue }, state) {
  if (!queue.length || state.case?.id !== caseInfo.id) return false;
  return ![state.task, ...state.upcoming].some(({ id }) => id === queue[0].id);
}
