"""A report's plots as inline SVG.

Places across (x) are in percent of the width, so that text keeps its size on any screen. Places down (y) are in pixels.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from math import floor

from ..statistics import Estimate
from .number_formats import format_number, format_percent
from .tables import Row, Table

_GRID_STEPS = 4  # about how many steps a vertical axis has


def histogram(label: str, series: Mapping[str, Mapping[int, float]], markers: Mapping[str, float]) -> str:
    """The share of each range of whole numbers, for each series by its CSS class.

    `markers` are one or two upright lines, by their texts.
    """
    plot = _Histogram(series, markers)
    return _svg(label, plot.HEIGHT, [*plot.grid(), *plot.bars(), *plot.ticks(), *plot.markers()])


class _Histogram:
    """The scales of a histogram, and its parts. Bin number n has the `bin_size` scores from n * `bin_size` on."""

    HEIGHT = 210
    TOP = 26  # of the tallest bar
    BOTTOM = 186
    LEFT = 10
    RIGHT = 96
    MOST_BINS = 45
    BAR_GAP = 0.06  # the part of a bin that stays free on each side of its bar
    BAR_WIDTH = 0.88

    def __init__(self, series: Mapping[str, Mapping[int, float]], markers: Mapping[str, float]) -> None:
        self._markers = markers
        values = [int(value) for value in markers.values()]
        for counts in series.values():
            values.extend(counts)
        self._lowest, self._highest = min(values), max(values)
        self._bin_size = _round_step(self._highest - self._lowest + 1, self.MOST_BINS)
        # One bin stays empty on each side. The end is the bin after the last.
        self._first_bin = self._lowest // self._bin_size - 1
        self._end_bin = self._highest // self._bin_size + 2
        self._bin_count = self._end_bin - self._first_bin
        self._shares = {css_class: self._shares_by_bin(counts) for css_class, counts in series.items()}
        self._tallest_percent = 100 * max(max(shares.values()) for shares in self._shares.values())

    def _shares_by_bin(self, counts: Mapping[int, float]) -> dict[int, float]:
        bins: defaultdict[int, float] = defaultdict(float)
        for score, count in counts.items():
            bins[score // self._bin_size] += count
        total = sum(bins.values())
        return {number: count / total for number, count in bins.items()}

    def _x(self, score: float) -> float:
        """A whole number stands in the middle of the room that it has."""
        bins_from_left = (score + 0.5) / self._bin_size - self._first_bin
        return self.LEFT + (self.RIGHT - self.LEFT) * bins_from_left / self._bin_count

    def _y(self, share: float) -> float:
        return self.BOTTOM - (self.BOTTOM - self.TOP) * 100 * share / self._tallest_percent

    def grid(self) -> Iterator[str]:
        step = _round_step(self._tallest_percent, _GRID_STEPS)
        for percent in range(0, int(self._tallest_percent) + 1, step):
            y = self._y(percent / 100)
            yield f'<line class="grid" x1="{self.LEFT}%" x2="{self.RIGHT}%" y1="{y:.1f}" y2="{y:.1f}"/>'
            yield f'<text x="{self.LEFT - 1}%" y="{y + 4:.1f}" text-anchor="end">{percent}%</text>'

    def bars(self) -> Iterator[str]:
        for css_class, shares in self._shares.items():
            for number, share in sorted(shares.items()):
                yield self._bar(css_class, number * self._bin_size, share)

    def _bar(self, css_class: str, first_score: int, share: float) -> str:
        scores = f"{first_score:,}"
        if self._bin_size > 1:
            scores += f" to {first_score + self._bin_size - 1:,}"
        bin_width = (self.RIGHT - self.LEFT) / self._bin_count
        x = self._x(first_score - 0.5) + bin_width * self.BAR_GAP
        y = self._y(share)
        return (
            f'<rect class="{css_class}" x="{x:.2f}%" width="{bin_width * self.BAR_WIDTH:.2f}%" '
            f'y="{y:.1f}" height="{self.BOTTOM - y:.1f}"><title>{scores}: {format_percent(share)}</title></rect>'
        )

    def ticks(self) -> Iterator[str]:
        """Round scores along the bottom."""
        start = self._first_bin * self._bin_size
        end = self._end_bin * self._bin_size
        has_long_numbers = max(abs(self._lowest), abs(self._highest)) >= 1000
        step = _round_step(end - start, most_steps=3 if has_long_numbers else 7)
        to_next_multiple = -start % step
        for score in range(start + to_next_multiple, end, step):
            x = f"{self._x(score):.2f}%"
            yield f'<line class="tick" x1="{x}" x2="{x}" y1="{self.BOTTOM}" y2="{self.BOTTOM + 5}"/>'
            yield f'<text x="{x}" y="{self.BOTTOM + 19}" text-anchor="middle">{format_number(score, 0)}</text>'

    def markers(self) -> Iterator[str]:
        """The text of one marker stands over its line. Those of two point away from each other."""
        texts = sorted(self._markers, key=lambda text: self._markers[text])
        if len(texts) == 1:
            yield self._marker(texts[0], anchor="middle", shift=0)
        else:
            lower, higher = texts
            yield self._marker(lower, anchor="end", shift=-3)
            yield self._marker(higher, anchor="start", shift=3)

    def _marker(self, text: str, anchor: str, shift: int) -> str:
        x = self._x(self._markers[text])
        text_x = x if anchor == "middle" else min(max(x, 30), 70)  # a text that points outward needs room there
        return (
            f'<line class="mark" x1="{x:.2f}%" x2="{x:.2f}%" y1="17" y2="{self.BOTTOM}"/>'
            f'<text class="strong" x="{text_x:.2f}%" dx="{shift}" y="12" text-anchor="{anchor}">{text}</text>'
        )


def curve(label: str, points: Sequence[tuple[str, Estimate]], base: float | None, height: int) -> str:
    """A mean with its interval at each of some labelled values, and the base's mean as a dashed line."""
    plot = _Curve(points, base, height)
    parts = list(plot.grid())
    if base is not None:
        parts.append(plot.line_across("mark", base))
    return _svg(label, height, [*parts, *plot.connections(), *plot.points()])


class _Curve:
    """The scales of a curve, and its parts. Grid line number n is at the value n * `step`."""

    TOP = 10
    ROOM_FOR_LABELS = 24
    LEFT = 14
    RIGHT = 96

    def __init__(self, points: Sequence[tuple[str, Estimate]], base: float | None, height: int) -> None:
        self._labels = [label for label, _estimate in points]
        self._estimates = [estimate for _label, estimate in points]
        self._bottom = height - self.ROOM_FOR_LABELS
        values = [value for estimate in self._estimates for value in _low_mean_high(estimate)]
        if base is not None:
            values.append(base)
        span = (max(values) - min(values)) or 1
        self._step = _round_step(10 * span, _GRID_STEPS) / 10  # found in tenths, which is as fine as it gets
        self._first_line = floor(min(values) / self._step)
        self._last_line = floor(max(values) / self._step) + 1

    def _x(self, index: int) -> str:
        """The points are evenly spaced, each in the middle of its room."""
        room = (self.RIGHT - self.LEFT) / len(self._labels)
        return f"{self.LEFT + room * (index + 0.5):.2f}%"

    def _y(self, value: float) -> str:
        steps_up = value / self._step - self._first_line
        pixels_up = (self._bottom - self.TOP) * steps_up / (self._last_line - self._first_line)
        return f"{self._bottom - pixels_up:.1f}"

    def line_across(self, css_class: str, value: float) -> str:
        y = self._y(value)
        return f'<line class="{css_class}" x1="{self.LEFT}%" x2="{self.RIGHT}%" y1="{y}" y2="{y}"/>'

    def grid(self) -> Iterator[str]:
        digits = 1 if self._step < 1 else 0
        for number in range(self._first_line, self._last_line + 1):
            value = number * self._step
            text = format_number(value, digits)
            yield self.line_across("grid", value)
            yield f'<text x="{self.LEFT}%" dx="-5" y="{self._y(value)}" dy="4" text-anchor="end">{text}</text>'

    def connections(self) -> Iterator[str]:
        for index, (before, after) in enumerate(pairwise(self._estimates)):
            yield (
                f'<line class="course" x1="{self._x(index)}" x2="{self._x(index + 1)}" '
                f'y1="{self._y(before.mean)}" y2="{self._y(after.mean)}"/>'
            )

    def points(self) -> Iterator[str]:
        for index, estimate in enumerate(self._estimates):
            x = self._x(index)
            low, mean, high = map(self._y, _low_mean_high(estimate))
            tooltip = format_number(estimate.mean)
            yield f'<line class="range" x1="{x}" x2="{x}" y1="{low}" y2="{high}"/>'
            yield f'<circle class="main" cx="{x}" cy="{mean}" r="4"><title>{tooltip}</title></circle>'
            yield f'<text x="{x}" y="{self._bottom + 18}" text-anchor="middle">{escape(self._labels[index])}</text>'


def row_plots(table: Table) -> list[str]:
    """For each row of a table, a bar for a mean or a dot for a change, with its interval."""
    plot = _RowPlot(table)
    return [f'<svg class="plot" height="24" aria-hidden="true">{"".join(plot.parts(row))}</svg>' for row in table.rows]


class _RowPlot:
    """The scale that all rows of a table share. For changes, zero is in its middle."""

    LEFT = 3
    WIDTH = 94

    def __init__(self, table: Table) -> None:
        self._reference = table.reference
        values = [0, table.reference]
        for row in table.rows:
            if row.plotted:
                values += _low_mean_high(row.plotted)
        self._low, self._high = min(values), max(values)
        if table.shows_changes:
            reach = max(-self._low, self._high) or 1
            self._low, self._high = -reach, reach

    def _x(self, value: float) -> float:
        span = (self._high - self._low) or 1
        return self.LEFT + self.WIDTH * (value - self._low) / span

    def parts(self, row: Row) -> Iterator[str]:
        is_change = row.verdict is not None
        if row.plotted and not is_change:
            left, right = sorted((self._x(0), self._x(row.plotted.mean)))
            fill = f' style="fill:{escape(row.color)}"' if row.color else ""
            yield f'<rect class="bar" x="{left:.2f}%" width="{right - left:.2f}%" y="5" height="14"{fill}/>'
        if is_change or self._reference:
            x = self._x(self._reference)
            yield f'<line class="mark" x1="{x:.2f}%" x2="{x:.2f}%" y2="24"/>'
        if row.plotted:
            left, middle, right = map(self._x, _low_mean_high(row.plotted))
            yield f'<line class="range" x1="{left:.2f}%" x2="{right:.2f}%" y1="12" y2="12"/>'
            if is_change:
                yield f'<circle cx="{middle:.2f}%" cy="12" r="4"/>'


def _svg(label: str, height: int, parts: Iterable[str]) -> str:
    return f'<svg class="plot" height="{height}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>'


def _low_mean_high(estimate: Estimate) -> tuple[float, float, float]:
    """Without an interval, all three are the mean."""
    low = estimate.mean if estimate.low is None else estimate.low
    high = estimate.mean if estimate.high is None else estimate.high
    return low, estimate.mean, high


def _round_step(length: float, most_steps: int) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that covers a length in at most so many steps."""
    power_of_ten = 1
    while True:
        for step in (power_of_ten, 2 * power_of_ten, 5 * power_of_ten):
            if step * most_steps >= length:
                return step
        power_of_ten *= 10
