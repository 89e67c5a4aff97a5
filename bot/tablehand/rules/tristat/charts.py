"""The progression charts, which turn a level into a number of people or things."""


def on_chart(chart: list[int], level: int) -> int:
    """A level past the end of the chart gets its last step."""
    return chart[min(level, len(chart)) - 1] if level > 0 else 0
