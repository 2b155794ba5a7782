// The play page during a round: shows the clock, and goes to the class's page when it is over.

import { runClock } from "./clock.js";

const clock = document.getElementById("round-clock");
const leave = () => location.replace(clock.dataset.home);

runClock(clock, leave);
document.addEventListener("play:done", (event) => {
  event.preventDefault();
  leave();
});
document.addEventListener("play:state", ({ detail }) => detail.idle && leave());
// The teacher may have ended it early.
document.addEventListener("class:changed", ({ detail: rounds }) => {
  if (!rounds.some((round) => round.url === location.pathname)) leave();
});
