// On each of a pupil's pages: takes them to a round when their teacher starts one.

import { get } from "../api.js";
import { listen } from "../socket.js";

// Some schools' networks block sockets.
const WITHOUT_A_SOCKET_MS = 4000;

let isListening = false;

async function look() {
  if (document.hidden) return;
  const rounds = (await get("/classes/running/").catch(() => null))?.rounds;
  if (!rounds) return;
  document.dispatchEvent(new CustomEvent("class:changed", { detail: rounds }));
  // Only once, so that a pupil who has left a round is not dragged back.
  const fresh = rounds.find((round) => !round.is_opened);
  if (fresh) location.assign(fresh.url);
}

listen("/ws/player/", ({ type }) => type === "class" && look(), {
  onOpen() {
    isListening = true;
    look();
  },
  onDown() {
    isListening = false;
  },
});
setInterval(() => isListening || look(), WITHOUT_A_SOCKET_MS);
document.addEventListener("visibilitychange", look);
