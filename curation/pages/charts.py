"""Lays out charts in percentages, so that they fit any width and their lettering keeps its size."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

Chart = dict[str, Any]
MOST_LABELS = 7


def column_chart(values: Sequence[tuple[str, int]], most_labels: int = MOST_LABELS) -> Chart | None:
    if not any(value for _, value in values):
        return None
    step = _round_step(max(value for _, value in values) / 4)
    lines = ceil(max(value for _, value in values) / step)
    top, slot = lines * step, 1 / len(values)
    width = min(0.72 * slot, 0.1)
    return {
        "rows": values,
        "levels": [
            {"y": _share(1 - n / lines), "label": _short(n * step)} for n in range(lines + 1)
        ],
        "labels": _labels([label for label, _ in values], most_labels),
        "columns": [
            {
                "x": _share((position + 0.5) * slot - width / 2),
                "y": _share(1 - value / top),
                "width": _share(width),
                "height": _share(value / top),
                "label": label,
                "value": value,
            }
            for position, (label, value) in enumerate(values)
        ],
    }


def line_chart(labels: Sequence[str], series: Mapping[str, Sequence[float]]) -> Chart:
    """For scores from 0 to 1."""
    lines = []
    for name, values in series.items():
        spots = [
            {"x": _share((position + 0.5) / len(labels)), "y": _share(1 - value)}
            for position, value in enumerate(values)
        ]
        lines.append({"name": name, "spots": spots, "segments": list(pairwise(spots))})
    return {
        "levels": [{"y": _share(1 - n / 4), "label": f"{25 * n}%"} for n in range(5)],
        "labels": _labels(labels, len(labels)),
        "lines": lines,
    }


def band_chart(
    points: Sequence[tuple[float, float, float, float]],
    beneath: Callable[[float], str] | None,
    mark: float | None = None,
) -> Chart:
    """Each point is an amount, and a score from 0 to 1 with its low and high ends.

    `beneath` words an amount in a second unit, and `mark` is an amount to draw a line at.
    """
    amounts, scores, lows, highs = zip(*points, strict=True)
    rise = next(step for step in (1, 2, 5, 10, 25) if 4 * step >= 100 * (max(highs) - min(lows)))
    bottom = rise * floor(100 * min(lows) / rise)
    top = max(rise * ceil(100 * max(highs) / rise), bottom + rise)
    width, step = amounts[-1], _round_step(amounts[-1] / 5)

    def path(values: Sequence[float]) -> list[str]:
        pairs = zip(amounts, values, strict=True)
        return [
            f"{100 * x / width:.2f},{100 * (top - 100 * y) / (top - bottom):.2f}" for x, y in pairs
        ]

    return {
        "levels": [
            {"y": _share((top - level) / (top - bottom)), "label": f"{level}%"}
            for level in range(bottom, top + 1, rise)
        ],
        "labels": [
            {"x": _share(x / width), "label": _short(x), "beneath": beneath(x) if beneath else ""}
            for x in range(0, floor(width) + 1, step)
        ],
        "curve": " ".join(path(scores)),
        "band": " ".join(path(lows) + path(highs)[::-1]),
        "mark": _share(mark / width) if mark is not None and 0 <= mark <= width else None,
    }


def _labels(labels: Sequence[str], most: int) -> list[dict[str, str]]:
    every = ceil(len(labels) / most)
    return [
        {"x": _share((position + 0.5) / len(labels)), "label": labels[position]}
        for position in range(every // 2, len(labels), every)
    ]


def _round_step(least: float) -> int:
    power = 10 ** max(0, floor(log10(least)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)


def _short(number: int) -> str:
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return str(number)


def _share(fraction: float) -> str:
    return f"{fraction:.2%}"
