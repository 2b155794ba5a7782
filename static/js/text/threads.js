// The red thread, pinned from one phrase to another.

import { svg } from "../ui.js";

const PIN_RADIUS = 4.5;

/** Draws a thread for each pair of frames into `layer`, whose corner is the origin. */
export function drawThreads(layer, pairs) {
  const origin = layer.getBoundingClientRect();
  const pinOf = (frame) => {
    const [line] = frame.getClientRects();
    return line && { x: line.left + line.width / 2 - origin.left, y: line.top - origin.top };
  };
  const shapes = pairs.flatMap(({ from, to, isNew }) => {
    const [a, b] = [pinOf(from), pinOf(to)];
    if (!a || !b) return [];
    const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    // On one line it arches over the words; between lines it hangs slack.
    const sag = down < 12 ? -Math.min(10 + across / 10, 26) : Math.min(across / 5, 44);
    const sway = across < 40 && down >= 12 ? 24 : 0;
    const d = `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + sway} ${(a.y + b.y) / 2 + sag} ${b.x} ${b.y}`;
    return [
      svg("path", { d, pathLength: 1, class: isNew && "is-new" }),
      ...[a, b].map(({ x, y }) => svg("circle", { cx: x, cy: y, r: PIN_RADIUS })),
    ];
  });
  layer.replaceChildren(...shapes);
}
