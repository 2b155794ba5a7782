// The path through the games, with the player's next step, for the cards between cases.

import { el, loadStyles } from "../ui.js";

/** An element that fills itself. It stays empty if the server cannot be reached. */
export function nextStep(project) {
  const holder = el("div", { class: "path-holder" });
  fetchPath(project).then(
    (path) => path && holder.append(path),
    () => {},
  );
  return holder;
}

async function fetchPath({ slug }) {
  const [response] = await Promise.all([fetch(`/play/${slug}/path/`), loadStyles("path.css")]);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const path = page.querySelector(".path");
  // The card's own button already leads on in the game that is being played.
  const offer = path?.querySelector(".path-next");
  const here = location.pathname + location.search;
  if (offer?.querySelector("a")?.getAttribute("href") === here) offer.remove();
  return path;
}
