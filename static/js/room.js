// The buttons of a room's screen.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-full-screen]")) {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }
  const hider = target.closest("[data-hide-names]");
  if (hider) hider.ariaPressed = document.body.classList.toggle("hides-names");
});
