// The play page: joins its controls to a sitting.

import { listen } from "../socket.js";
import { pageData, shortcuts } from "../ui.js";
import { ignoreStrayClicks } from "./clicks.js";
import { playAsGuest } from "./guest.js";
import { Outbox } from "./outbox.js";
import { askForFlag, askToSkip } from "./passing.js";
import { nextStep } from "./path.js";
import { Score } from "./points.js";
import { Screen } from "./screen.js";
import { Sitting } from "./sitting.js";
import { bindWishes, readWishes } from "./wishes.js";

const byId = (id) => document.getElementById(id);
const { project, player, wishes: fixedWishes, dailyCase } = pageData("play-data");
const score = new Score(player?.points, project.slug);
const screen = new Screen(score);

function bindTools(sitting) {
  const skip = () => sitting.current && askToSkip(sitting.current);
  const flag = () => sitting.current && askForFlag(sitting.current, screen.view);
  const guide = (event) => {
    const { guide: guideUrl, openGuide } = sitting.current?.game ?? {};
    // A game's own guide opens at once, unless the button would then hide the curator's guidelines.
    if (openGuide && (event.key || !byId("guidelines"))) return openGuide({ project });
    const url = guideUrl?.({ project });
    Object.assign(byId("game-guide"), { hidden: !url, href: url ?? "" });
    byId("guide-dialog").showModal();
  };
  byId("skip").addEventListener("click", (event) => event.detail < 2 && skip());
  byId("flag").addEventListener("click", flag);
  byId("guide").addEventListener("click", guide);
  screen.takeBack.addEventListener("click", () => sitting.takeBack());
  shortcuts({ s: skip, f: flag, b: () => sitting.takeBack(), "?": guide });
}

function fillCard({ detail: card }) {
  card.querySelector("[data-receipt]")?.append(score.receipt());
  card.querySelector("[data-path]")?.append(nextStep(project));
}

async function start() {
  const outbox = new Outbox(player.id, (kind) => screen.showTrouble(kind));
  const sitting = new Sitting(screen, outbox, { project, player, dailyCase });
  const wishes = fixedWishes ?? readWishes();
  bindTools(sitting);
  if (!fixedWishes && !dailyCase)
    bindWishes(byId("wishes-form"), wishes, (changed) => sitting.deal(changed));
  listen("/ws/player/", (message) => score.hear(message), { onReconnect: () => outbox.retry() });
  screen.card("loading");
  for (const sent of await outbox.resume()) {
    const result =
      sent.status === "fulfilled" ? sent.value?.result : { dropped: sent.reason.message };
    score.answered(result?.points);
    if (result?.dropped) screen.warn(result.dropped);
  }
  sitting.deal(wishes, history.state?.ending);
}

ignoreStrayClicks();
document.addEventListener("play:card", fillCard);
if (player) start();
else screen.card("welcome", {}, () => playAsGuest(location.pathname + location.search));
