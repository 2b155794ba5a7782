// A round's countdown. It starts from the server's figure, since a pupil's clock may be wrong.

const twoDigits = (number) => String(number).padStart(2, "0");
const HURRY_SECONDS = 15;

/** Runs the clock in `element` for as long as that is on the page. */
export function runClock(element, onEnd) {
  const endsAt = Date.now() + 1000 * Number(element.dataset.seconds);
  const tick = () => {
    if (!element.isConnected) return;
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    element.textContent = `${Math.floor(left / 60)}:${twoDigits(left % 60)}`;
    element.classList.toggle("is-nearly-over", left <= HURRY_SECONDS);
    if (left) setTimeout(tick, 250);
    else onEnd();
  };
  tick();
}
