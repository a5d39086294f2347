"""The reports' plots, as SVG. The page's style sheet gives them their fonts and greys."""

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from xml.etree.ElementTree import tostring

import leather
from markupsafe import Markup

from foretype_builder.report.cloud import Placed, lay_out
from foretype_builder.report.commonest import Ranking

Points = Sequence[tuple[float, float]]

WIDTH, HEIGHT = 520, 340
CLOUD_AREA = (1040, 440)
CLOUD_SIZES = (13, 76)
# Okabe and Ito's colours, which colour-blind readers can tell apart; dashes say the same again.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
DASHES = ("none", "8 3", "2 3", "10 3 2 3", "4 4")


def line_plot(series: Mapping[str, Points], ticks: list[float], x_name: str, y_name: str) -> Markup:
    """A line for each series, over a logarithmic x axis that runs between the outer ticks."""
    chart = leather.Chart()
    for (name, points), colour, dashes in zip(series.items(), COLOURS, DASHES, strict=False):
        logged = [(math.log10(x), y) for x, y in points]
        if len(points) > 1:
            chart.add_line(logged, name=name, stroke_color=colour, stroke_dasharray=dashes)
        else:
            chart.add_dots(logged, name=name, fill_color=colour)
    _log_axis(chart.add_x_scale, chart.add_x_axis, ticks, x_name)
    chart.add_y_axis(tick_formatter=lambda value, *_: f"{float(value):,g}", name=y_name)
    return _svg(chart, f"{y_name} against {x_name.lower()}")


def log_log_plot(points: Points, x_name: str, y_name: str) -> Markup:
    """Dots over two logarithmic axes."""
    chart = leather.Chart()
    chart.add_dots([(math.log10(x), math.log10(y)) for x, y in points], fill_color=COLOURS[0])
    xs, ys = zip(*points, strict=True)
    _log_axis(chart.add_x_scale, chart.add_x_axis, powers_of_ten(max(xs)), x_name)
    _log_axis(chart.add_y_scale, chart.add_y_axis, powers_of_ten(max(ys)), y_name)
    return _svg(chart, f"{y_name} against {x_name.lower()}")


def word_cloud(words: Ranking) -> list[Placed]:
    """The cloud's layout. The reader's font is unknown, so widths are generous guesses."""
    return lay_out(words, lambda word: (sum(map(_width, word)), 1.1), CLOUD_AREA, CLOUD_SIZES)


def _width(letter: str) -> float:
    if letter in "fijlrt'-":
        return 0.34
    is_wide = letter in "mwжмфшщыю" or unicodedata.east_asian_width(letter) == "W"
    return 0.92 if is_wide else 0.58


def powers_of_ten(reach: float) -> list[float]:
    """Ticks from 1 to ``reach`` or just past it."""
    return [10.0**power for power in range(math.ceil(math.log10(reach)) + 1)]


def _log_axis(
    add_scale: Callable[..., None], add_axis: Callable[..., None], ticks: list[float], name: str
) -> None:
    labels = {math.log10(tick): _short(tick) for tick in ticks}
    low, high = min(labels), max(labels)
    add_scale(*((low, high) if low < high else (low - 1, high + 1)))
    add_axis(list(labels), lambda value, *_: labels[value], name)


def _short(number: float) -> str:
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if number >= size:
            return f"{number / size:g}{unit}"
    return f"{number:g}"


def _svg(chart: leather.Chart, description: str) -> Markup:
    drawing = Markup(tostring(chart.to_svg_group(WIDTH, HEIGHT), encoding="unicode"))
    frame = Markup('<svg class="plot" viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return frame.format(WIDTH, HEIGHT, description, drawing)
