"""Sheets with no table."""

from tablehand_grammar.stat_block import parse_items


class NoTable:
    """Every document has its defaults."""

    def document(self, kind, id=""):
        return kind()


def apply(layout, sheet, block):
    return layout.apply(NoTable(), sheet, parse_items(block))


def written(layout, sheet, *, current=True):
    return "\n".join(layout.stat_block(NoTable(), sheet, current=current))
