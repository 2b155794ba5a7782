// The profile's list of the latest changes of points, day by day.

import { rowsOf } from "./play/receipts.js";
import { pageData } from "./ui.js";

const days = pageData("points-history");
document
  .querySelectorAll("[data-points-day]")
  .forEach((list, index) => list.append(...rowsOf(days[index])));
