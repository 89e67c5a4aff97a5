"""What a super's sheet means by its headings."""

from dataclasses import replace

from tablehand.rules.drafts import Draft
from tablehand.rules.supers.sheet import Sheet
from tablehand_grammar.stat_block import Item


def read_paste(draft: Draft[Sheet]) -> None:
    """What stands under Powers, and would otherwise be a skill, is a power of the character's own."""

    def read(item: Item) -> list[Item]:
        is_own = item.section == "powers" and item.name.startswith("attribute ")
        return [replace(item, name=f"power {item.name.removeprefix('attribute ')}") if is_own else item]

    draft.rewrite(read)
