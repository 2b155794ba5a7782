// The page of one story on the shelf.

import { post } from "../api.js";
import { toast } from "../ui.js";
import { endingUrl, showEnding } from "./ending.js";

const root = document.getElementById("solved");
const { story: id } = root.dataset;

post(endingUrl(id)).then(
  (story) => {
    root.hidden = false;
    showEnding(root, id, story);
  },
  (error) => toast(error.message, "error"),
);
