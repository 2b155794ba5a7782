// The red thread, pinned from one phrase to another.

import { svg } from "../ui.js";

const PIN_RADIUS = 4.5;
// Tall frames on neighbouring lines may overlap by this many pixels.
const OVERLAP = 6;

/** Draws a thread for each pair of frames into `layer`, whose corner is the origin. */
export function drawThreads(layer, pairs) {
  const origin = layer.getBoundingClientRect();
  const pin = (box, edge) => ({
    x: box.left + box.width / 2 - origin.left,
    y: box[edge] - origin.top,
  });
  const shapes = pairs.flatMap(({ from, to, isNew }) => {
    const [one, other] = [from, to].map((frame) => frame.getClientRects()[0]);
    if (!one || !other) return [];
    // Pins go on the edges that face each other, so the thread covers as few words as it can.
    const a = pin(one, one.bottom <= other.top + OVERLAP ? "bottom" : "top");
    const b = pin(other, other.bottom <= one.top + OVERLAP ? "bottom" : "top");
    const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    const isOneLine = Math.abs(one.top - other.top) < one.height / 2;
    // On one line it arches over the words; between lines it hangs slack.
    const sag = isOneLine ? -Math.min(10 + across / 10, 24) : Math.min(across / 5, down / 2, 48);
    const sway = across < 40 ? Math.min(down / 4, 24) : 0;
    const d = `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + sway} ${(a.y + b.y) / 2 + sag} ${b.x} ${b.y}`;
    return [
      svg("path", { d, pathLength: 1, class: isNew && "is-new" }),
      ...[a, b].map(({ x, y }) => svg("circle", { cx: x, cy: y, r: PIN_RADIUS })),
    ];
  });
  layer.replaceChildren(...shapes);
}
