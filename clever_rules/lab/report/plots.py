"""A report's plots as inline SVG. They are laid out in percent, so their text keeps its size on any screen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count, pairwise
from math import floor

from ..statistics import Estimate
from .numbers import figure, percent
from .tables import Table

_TOP, _BASE, _HEIGHT = 26, 186, 210  # of a histogram, in pixels
_LEFT, _RIGHT = 10, 96  # of its bars, in percent


def histogram(label: str, series: Mapping[str, Mapping[int, float]], marks: Mapping[str, float]) -> str:
    """The share of each range of whole numbers, for each series by its CSS class. `marks` are labelled lines."""
    ends = [score for scores in series.values() for score in (min(scores), max(scores))] + [*map(int, marks.values())]
    width = _round_step(max(ends) - min(ends) + 1, 45)
    first, last = min(ends) // width - 1, max(ends) // width + 2
    shares = {style: _binned(scores, width) for style, scores in series.items()}
    tallest = 100 * max(share for bins in shares.values() for share in bins.values())

    def x(score: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * ((score + 0.5) / width - first) / (last - first)

    def y(share: float) -> float:
        return _BASE - (_BASE - _TOP) * 100 * share / tallest

    parts = []
    for level in range(0, int(tallest) + 1, _round_step(tallest, 4)):
        at = y(level / 100)
        parts.append(f'<line class="grid" x1="{_LEFT}%" x2="{_RIGHT}%" y1="{at:.1f}" y2="{at:.1f}"/>')
        parts.append(f'<text x="{_LEFT - 1}%" y="{at + 4:.1f}" text-anchor="end">{level}%</text>')
    span = (_RIGHT - _LEFT) / (last - first)
    for style, bins in shares.items():
        for index, share in sorted(bins.items()):
            scores = f"{index * width:,}" + f" to {(index + 1) * width - 1:,}" * (width > 1)
            parts.append(
                f'<rect class="{style}" x="{x(index * width - 0.5) + span * 0.06:.2f}%" width="{span * 0.88:.2f}%" '
                f'y="{y(share):.1f}" height="{_BASE - y(share):.1f}"><title>{scores}: {percent(share)}</title></rect>'
            )
    step = _round_step((last - first) * width, 7 if max(map(abs, ends)) < 1000 else 3)
    for score in range(-(-first * width // step) * step, last * width, step):
        parts.append(f'<line class="tick" x1="{x(score):.2f}%" x2="{x(score):.2f}%" y1="{_BASE}" y2="{_BASE + 5}"/>')
        parts.append(f'<text x="{x(score):.2f}%" y="{_BASE + 19}" text-anchor="middle">{figure(score, 0)}</text>')
    ranked = sorted(marks.items(), key=lambda mark: mark[1])
    for (text, value), anchor in zip(ranked, ["middle"] if len(marks) == 1 else ["end", "start"], strict=True):
        at, shift = x(value), {"end": -3, "start": 3}.get(anchor, 0)
        parts.append(f'<line class="mark" x1="{at:.2f}%" x2="{at:.2f}%" y1="17" y2="{_BASE}"/>')
        room = min(max(at, 30), 70) if shift else at
        parts.append(f'<text class="strong" x="{room:.2f}%" dx="{shift}" y="12" text-anchor="{anchor}">{text}</text>')
    return f'<svg class="plot" height="{_HEIGHT}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'


def curve(label: str, points: Sequence[tuple[str, Estimate]], base: float | None, height: int = _HEIGHT) -> str:
    """A mean with its interval at each of some labelled values, and the base's mean as a dashed line."""
    ends = [end for _, mean in points for end in _ends(mean)] + ([] if base is None else [base])
    step = _round_step(10 * (max(ends) - min(ends)) or 10, 4) / 10
    first, last = floor(min(ends) / step), floor(max(ends) / step) + 1
    bottom, left, room = height - 24, 14, 82 / len(points)

    def y(value: float) -> str:
        return f"{bottom - (bottom - 10) * (value / step - first) / (last - first):.1f}"

    def across(style: str, value: float) -> str:
        return f'<line class="{style}" x1="{left}%" x2="96%" y1="{y(value)}" y2="{y(value)}"/>'

    parts = []
    for level in (number * step for number in range(first, last + 1)):
        text = figure(level, int(step < 1))
        parts += [
            across("grid", level),
            f'<text x="{left}%" dx="-5" y="{y(level)}" dy="4" text-anchor="end">{text}</text>',
        ]
    parts += [] if base is None else [across("mark", base)]
    placed = [(f"{left + room * (number + 0.5):.2f}%", *point) for number, point in enumerate(points)]
    for (x1, _, before), (x2, _, after) in pairwise(placed):
        parts.append(f'<line class="course" x1="{x1}" x2="{x2}" y1="{y(before.mean)}" y2="{y(after.mean)}"/>')
    for x, name, mean in placed:
        low, middle, high = map(y, _ends(mean))
        parts.append(f'<line class="range" x1="{x}" x2="{x}" y1="{low}" y2="{high}"/>')
        parts.append(f'<circle class="main" cx="{x}" cy="{middle}" r="4"><title>{figure(mean.mean)}</title></circle>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{escape(name)}</text>')
    return f'<svg class="plot" height="{height}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'


def row_plots(table: Table) -> list[str]:
    """For each row, a bar or else a dot, with its interval. All share one scale."""
    ends = [0, table.even, *(end for row in table.rows if row.plotted for end in _ends(row.plotted))]
    low, high = min(ends), max(ends)
    if any(row.verdict for row in table.rows):
        low, high = min(low, -high) or -1, max(high, -low) or 1

    def x(value: float) -> float:
        return 3 + 94 * (value - low) / (high - low or 1)

    plots = []
    for row in table.rows:
        parts = []
        if row.plotted and not row.verdict:
            left, right = sorted((x(0), x(row.plotted.mean)))
            paint = f' style="fill:{escape(row.color)}"' if row.color else ""
            parts.append(f'<rect class="bar" x="{left:.2f}%" width="{right - left:.2f}%" y="5" height="14"{paint}/>')
        if row.verdict or table.even:
            parts.append(f'<line class="mark" x1="{x(table.even):.2f}%" x2="{x(table.even):.2f}%" y2="24"/>')
        if row.plotted:
            left, middle, right = map(x, _ends(row.plotted))
            parts.append(f'<line class="range" x1="{left:.2f}%" x2="{right:.2f}%" y1="12" y2="12"/>')
            parts += [f'<circle cx="{middle:.2f}%" cy="12" r="4"/>'] if row.verdict else []
        plots.append(f'<svg class="plot" height="24" aria-hidden="true">{"".join(parts)}</svg>')
    return plots


def _ends(estimate: Estimate) -> Sequence[float]:
    return [estimate.mean if end is None else end for end in (estimate.low, estimate.mean, estimate.high)]


def _binned(scores: Mapping[int, float], width: int) -> dict[int, float]:
    bins: defaultdict[int, float] = defaultdict(float)
    for score, times in scores.items():
        bins[score // width] += times
    total = sum(bins.values())
    return {index: times / total for index, times in bins.items()}


def _round_step(length: float, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers a length in at most so many steps."""
    steps: Iterator[int] = (size * 10**power for power in count() for size in (1, 2, 5))
    return next(step for step in steps if step * most >= length)
