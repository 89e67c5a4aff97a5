"""The supers game as the shared commands see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, Reply, joined, veil
from tablehand.engine.system import Initiative, System
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.supers import sheet_items, stat_block
from tablehand.rules.supers.abilities import ROLL
from tablehand.rules.supers.pool import SIZES, roll_pool
from tablehand.rules.supers.roller import Effort, pool_for
from tablehand.rules.supers.settings import SupersSettings
from tablehand.rules.supers.sheet import ALL_BOXES, BACKGROUNDS, PENALTIES, Sheet
from tablehand.rules.supers.traits import PRINTED, TraitBook
from tablehand.rules.supers.weapons import DAMAGE, examples_of
from tablehand.text import listing, signed
from tablehand_cogs.supers.attempts import clones_at, working
from tablehand_cogs.supers.backgrounds import refill
from tablehand_cogs.supers.card import sheet_card, sheet_values, visible_states
from tablehand_cogs.supers.efforts import roller_for
from tablehand_cogs.supers.track import looks, track
from tablehand_cogs.supers.traits import effects
from tablehand_grammar.stat_block import Item

# Dexterity+ goes before any number, and Dexterity- after.
_MARK_IN_INITIATIVE = 100


class Supers(System[Sheet]):
    name = "supers"
    title = "Supers"
    sheet = Sheet
    open_to_the_helpless = ("supers attack",)
    settings = SupersSettings
    documents = (TraitBook,)
    example = "dexterity 2, brawl 2, athletics 1, will pool 3, professional"

    def apply(self, context: Context, sheet: Sheet, items: Sequence[Item]) -> list[str]:
        return sheet_items.apply_items(sheet, items, context.document(TraitBook))

    def stat_block(self, context: Context, sheet: Sheet, *, current: bool) -> list[str]:
        lasting = stat_block.lasting_items(sheet, context.document(TraitBook))
        return lasting + stat_block.current_items(sheet) if current else lasting

    def card(self, context: Context, sheet: Sheet) -> list[str]:
        return sheet_card(sheet)

    def values(self, context: Context, sheet: Sheet) -> dict[str, Any]:
        return sheet_values(sheet)

    def health(self, context: Context, sheet: Sheet) -> Line:
        return joined(
            veil(looks(sheet), track(sheet), sheet) if sheet.boxes else looks(sheet),
            *visible_states(sheet),
            between=" · ",
        )

    def initiative(self, turn: Turn, sheet: Sheet) -> Initiative:
        pool = pool_for(roller_for(turn, sheet), Effort("dexterity"), mark_worth=0)
        roll = roll_pool(turn.dice("initiative", sheet), pool)
        lead, note = {
            "+": (_MARK_IN_INITIATIVE, ", and Dexterity+ goes first"),
            "-": (-_MARK_IN_INITIATIVE, ", and Dexterity- goes last"),
            None: (0, ""),
        }[pool.mark]
        return Initiative(roll.total + lead, working(roll) + note)

    def is_out(self, context: Context, sheet: Sheet) -> bool:
        return sheet.out or super().is_out(context, sheet)

    def fight_lines(self, context: Context, fighters: Sequence[Sheet]) -> list[Line]:
        able = {each.id: each for each in fighters if not each.out}
        pairs = {
            frozenset((id, each.fighting)): (each, able[each.fighting])
            for id, each in able.items()
            if each.fighting in able
        }
        return [f"Engaged: {one} and {other}" for one, other in pairs.values()]

    def leave_fight(self, turn: Turn, sheet: Sheet) -> Reply:
        for each in (sheet, *turn.roster(Sheet).where("fighting", sheet.id)):
            each.fighting = None
        sheet.in_cover = False
        return Reply()

    def before_deleting(self, turn: Turn, sheet: Sheet) -> None:
        self.leave_fight(turn, sheet)
        clones = clones_at(turn)
        for clone, infection in clones.all():
            if sheet.id in (clone.id, infection.source):
                clones.free(clone)

    def check_import(self, context: Context, sheet: Sheet) -> None:
        if sheet.infection and not context.roster(Sheet).maybe(sheet.infection.source):
            raise Refusal(f"{sheet.name} is a mind clone of a character that is not at the table.")

    def new_session(self, turn: Turn) -> list[Line]:
        if turn.document(SupersSettings).reserves_refill != "session":
            return []
        refill(turn, "pools_spent")
        return ["Reserves are full again."]

    def figures(self, context: Context) -> Mapping[str, Any]:
        lowest_skill = -SIZES.index(ROLL["plain_die"]["size"])
        tiers = (f"Tier {tier}, {damage} damage: {listing(examples_of(tier))}" for tier, damage in enumerate(DAMAGE, 1))
        return {
            "die_ladder": ", ".join(
                f"{signed(level) if level else 0} is d{sides}" for level, sides in enumerate(SIZES, lowest_skill)
            ),
            "tier_lines": "\n".join(tiers),
            "all_boxes": ALL_BOXES,
            "penalty_list": ", ".join(signed(penalty) if penalty else "none" for penalty in PENALTIES),
            "effect": {name: effects(trait) for name, trait in PRINTED.items()},
            "levels": {
                name: "\n".join(f"{level}: {meaning}" for level, meaning in enumerate(BACKGROUNDS[name]))
                for name in sheet_items.LEVELS
            },
        }


SYSTEM = Supers()
