"""Bar charts as PNG. A phone shows one about 350 points wide, so the text is large and there is little of it."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from tablehand.dice.bar_chart import BarChart, round_step

_BACKGROUND, _GRID, _TEXT, _FAINT_TEXT = "#1e2126", "#3a3f47", "#ffffff", "#c4c9d1"
_WIDTH, _HEIGHT, _HEIGHT_OF_SEVERAL, _MARGIN = 960, 600, 400, 32
_HEADING_SIZE, _TEXT_SIZE = 48, 32


def draw(charts: Sequence[BarChart]) -> bytes:
    height = _HEIGHT if len(charts) == 1 else _HEIGHT_OF_SEVERAL
    image = Image.new("RGB", (_WIDTH, height * len(charts)), _BACKGROUND)
    for place, chart in enumerate(charts):
        _Painter(ImageDraw.Draw(image), chart, place * height, height).paint()
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


class _Painter:
    def __init__(self, pen: ImageDraw.ImageDraw, chart: BarChart, top: int, height: int) -> None:
        self._pen, self._chart, self._chart_top = pen, chart, top
        self._font = ImageFont.load_default(_TEXT_SIZE)
        self._stacks = list(zip(*(series.heights for series in chart.series), strict=True))
        self._tallest = max(chart.level or 0, *map(sum, self._stacks))
        self._left, self._right = 0.0, _WIDTH - _MARGIN
        self._top, self._bottom = top + 160, top + height - 64

    def paint(self) -> None:
        self._headings()
        self._grid()
        self._bars()
        self._values()
        if self._chart.level is not None:
            y = self._y(self._chart.level)
            self._pen.line((self._left, y, self._right, y), _TEXT, 4)

    def _y(self, height: float) -> float:
        return self._bottom - (self._bottom - self._top) * height / self._tallest

    def _write(self, x: float, y: float, text: str, anchor: str) -> None:
        self._pen.text((x, y), text, _FAINT_TEXT, self._font, anchor)

    def _headings(self) -> None:
        chart, y = self._chart, self._chart_top + 104
        self._pen.text((_MARGIN, y - 56), chart.heading, _TEXT, ImageFont.load_default(_HEADING_SIZE), "lm")
        x: float = self._right
        for series in reversed([each for each in chart.series if each.name]):
            self._write(x, y, series.name, "rm")
            x -= self._font.getlength(series.name) + 34
            self._pen.rectangle((x, y - 12, x + 24, y + 12), series.colour)
            x -= 24
        caption = chart.caption
        while _MARGIN + self._font.getlength(caption) > x:
            caption = f"{caption[:-4]}..."
        self._write(_MARGIN, y, caption, "lm")

    def _grid(self) -> None:
        percentages = self._chart.percentages
        step = round_step(self._tallest / 4, -6 if percentages else 0)
        heights = [step * line for line in range(int(self._tallest / step + 1e-9) + 1)]
        labels = [f"{100 * height:g}%" if percentages else f"{height:,.0f}" for height in heights]
        self._left = _MARGIN + max(map(self._font.getlength, labels)) + 14
        for height, label in zip(heights, labels, strict=True):
            self._pen.line((self._left, self._y(height), self._right, self._y(height)), _GRID, 2)
            self._write(self._left - 14, self._y(height), label, "rm")

    def _bars(self) -> None:
        width = (self._right - self._left) / len(self._stacks)
        gap = max(1, round(width * 0.08))
        for place, stack in enumerate(self._stacks):
            left, right, below = round(self._left + place * width), round(self._left + (place + 1) * width), 0.0
            for series, height in zip(self._chart.series, stack, strict=True):
                if height:
                    box = left + gap, self._y(below + height), right - gap, self._y(below)
                    self._pen.rectangle(box, series.colour)
                    below += height

    def _values(self) -> None:
        start, values = self._chart.start, len(self._stacks) * self._chart.step
        width = (self._right - self._left) / values
        widest = max(self._font.getlength(f"{value:,}") for value in (start, start + values - 1))
        every = int(round_step((widest + (10 if self._chart.step == 1 and values <= 20 else 36)) / width))
        for value in range(start + -start % every, start + values, every):
            x = self._left + (value - start + 0.5) * width
            self._pen.line((x, self._bottom, x, self._bottom + 8), _FAINT_TEXT, 2)
            self._write(min(x, _WIDTH - 4 - widest / 2), self._bottom + 32, f"{value:,}", "mm")
