// The play page: joins its controls to a sitting.

import { format, gettext, ngettext } from "../i18n.js";
import { listen } from "../socket.js";
import { pageData, shortcuts, toast } from "../ui.js";
import { playAsGuest } from "./guest.js";
import { Outbox } from "./outbox.js";
import { Screen } from "./screen.js";
import { Sitting } from "./sitting.js";
import { bindWishes, readWishes } from "./wishes.js";

const byId = (id) => document.getElementById(id);
const { project, player, wishes: fixedWishes } = pageData("play-data");
const screen = new Screen(player?.points);

function bindTools(sitting) {
  const flagForm = byId("flag-form");
  const skip = () => sitting.current?.submit({ skip: true });
  const flag = () => {
    if (!sitting.current) return;
    flagForm.reset();
    byId("flag-dialog").showModal();
  };
  const guide = (event) => {
    const { guide: guideUrl, openGuide } = sitting.current?.game ?? {};
    // A game's own guide opens at once, unless the button would then hide the curator's guidelines.
    if (openGuide && (event.key || !byId("guidelines"))) return openGuide({ project });
    const url = guideUrl?.({ project });
    Object.assign(byId("game-guide"), { hidden: !url, href: url ?? "" });
    byId("guide-dialog").showModal();
  };
  flagForm.addEventListener("submit", () => {
    byId("flag-dialog").close();
    sitting.current?.submit(Object.fromEntries(new FormData(flagForm)));
    toast(gettext("Flagged. Thank you!"));
  });
  byId("skip").addEventListener("click", (event) => event.detail < 2 && skip());
  byId("flag").addEventListener("click", flag);
  byId("guide").addEventListener("click", guide);
  screen.takeBack.addEventListener("click", () => sitting.takeBack());
  shortcuts({ s: skip, f: flag, b: () => sitting.takeBack(), "?": guide });
}

let confirmed = null;

function showConfirmation({ type, points, answers }) {
  if (type !== "points" || !points) return;
  screen.addPoints(points);
  if (points < 0) return toast(gettext("Other players have since overturned an earlier answer."));
  // News that comes in a rush adds up in one note, and does not pile up over the story.
  if (confirmed?.note.isConnected) {
    confirmed.note.remove();
    points += confirmed.points;
    answers += confirmed.answers;
  }
  const message = ngettext(
    "%(answers)s answer confirmed: +%(points)s",
    "%(answers)s answers confirmed: +%(points)s",
    answers,
  );
  confirmed = { points, answers, note: toast(format(message, { points, answers }), "good") };
}

async function start() {
  const outbox = new Outbox(player.id, (kind) => screen.showTrouble(kind));
  const sitting = new Sitting(screen, outbox, { project, player });
  const wishes = fixedWishes ?? readWishes();
  bindTools(sitting);
  bindWishes(byId("wishes-form"), wishes, (changed) => sitting.deal(changed));
  listen("/ws/player/", showConfirmation, { onReconnect: () => outbox.retry() });
  screen.card("loading");
  for (const { value } of await outbox.resume()) screen.addPoints(value?.result.points);
  sitting.deal(wishes);
}

if (player) start();
else screen.card("welcome", {}, () => playAsGuest(location.pathname + location.search));
