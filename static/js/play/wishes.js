// What the player asks to be dealt. It lives in the address, so a reload or a bookmark keeps it.

export function readWishes(parameters = new URLSearchParams(location.search)) {
  const games = parameters.getAll("games").flatMap((names) => names.split(","));
  return {
    games: games.filter(Boolean),
    genre: parameters.get("genre") ?? "",
    // Asking for every phrase gives plain cases, one after another through a document.
    follow: !parameters.has("every"),
    stay: parameters.has("every"),
  };
}

/** Shows `wishes` in the form, and calls onChange with new ones when it is sent. */
export function bindWishes(form, wishes, onChange) {
  const { games, genre, every } = form.elements;
  if (games) games.value = wishes.games.join(",");
  if (genre) genre.value = wishes.genre;
  every.checked = !wishes.follow;
  form.addEventListener("submit", () => {
    const parameters = new URLSearchParams();
    for (const [name, value] of new FormData(form)) if (value) parameters.append(name, `${value}`);
    history.replaceState(null, "", parameters.size ? `?${parameters}` : location.pathname);
    // Wait until the dialog has closed and given the focus back.
    setTimeout(() => onChange(readWishes(parameters)));
  });
}
