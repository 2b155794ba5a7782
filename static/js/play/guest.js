// Playing with no account.

import { post } from "../api.js";
import { toast } from "../ui.js";

/** Signs the visitor in as a guest, whose progress a later sign-up keeps, and opens `url`. */
export async function playAsGuest(url) {
  try {
    await post("/api/guest/");
    location.assign(url);
  } catch (error) {
    toast(error.message, "error");
  }
}

/** Makes each link with `data-as-guest` sign the visitor in on its way. */
export function bindGuestLinks() {
  for (const link of document.querySelectorAll("a[data-as-guest]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      playAsGuest(link.href);
    });
  }
}
