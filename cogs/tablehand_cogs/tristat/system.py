"""Tri-Stat as the shared commands see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, Reply, veil
from tablehand.engine.system import Initiative, Rule, System
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import Effect
from tablehand.rules.tristat import power_items, sheet_items
from tablehand.rules.tristat.combat import items as combat_items
from tablehand.rules.tristat.combat.conditions import is_down
from tablehand.rules.tristat.exorcism import is_exorcised
from tablehand.rules.tristat.mind_control import SCALE
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet, Stat
from tablehand.rules.tristat.specials import items as special_items
from tablehand.rules.tristat.summoning import Bestiary
from tablehand.text import bold
from tablehand_cogs.shared.stat_blocks import built_from
from tablehand_cogs.tristat import creatures, powers, shelter
from tablehand_cogs.tristat.combat import rounds
from tablehand_cogs.tristat.combat.figures import combat_figures
from tablehand_cogs.tristat.combat.wording import health_words
from tablehand_cogs.tristat.specials.reference import generated_rules
from tablehand_grammar.stat_block import Item

_STATS: tuple[Stat, ...] = ("body", "mind", "soul")
_HEADLINE = (*_STATS, *(f"{stat} lost" for stat in _STATS), "acv", "dcv", "max hp", "max energy", "shock")


def scale_lines() -> list[str]:
    return [f"Control {level}: {meaning}" for level, meaning in enumerate(SCALE, 1)]


def _stat_text(sheet: Sheet, stat: Stat) -> str:
    now, whole = sheet.check_value(stat), getattr(sheet, stat)
    return f"{stat.capitalize()} {bold(now)}{'' if now == whole else f'/{whole}'}"


class TriStat(System[Sheet]):
    name = "tristat"
    title = "Tri-Stat dX"
    sheet = Sheet
    settings = TriStatSettings
    documents = powers.DOCUMENTS
    earlier_settings = tuple({"strict_builds": False, "stat_costs": costs} for costs in ("flat", "varied"))
    example = "body 4, mind 10, soul 6, mind control 5, dr 2"

    def apply(self, context: Context, sheet: Sheet, items: Sequence[Item]) -> list[str]:
        return sheet_items.apply_items(sheet, items, context.document(TriStatSettings))

    def stat_block(self, context: Context, sheet: Sheet, *, current: bool) -> list[str]:
        return sheet_items.stat_block(sheet, current=current)

    def card(self, context: Context, sheet: Sheet) -> list[str]:
        numbers = {name: getattr(sheet, field) for name, (field, _, _) in sheet_items.NUMBERS.items()}
        attributes = [f"{name.title()} {level}" for name, level in numbers.items() if level and name not in _HEADLINE]
        return [
            " · ".join(_stat_text(sheet, stat) for stat in _STATS),
            f"Health {bold(sheet.hp)}/{sheet.max_hp} · Energy {bold(sheet.energy)}/{sheet.max_energy}",
            f"ACV {sheet.acv} · DCV {sheet.dcv} · Shock {sheet.shock}",
            " · ".join(attributes),
            *power_items.card_lines(sheet),
            *combat_items.card_lines(sheet),
            special_items.card_line(sheet),
            f"Skills: {', '.join(f'{name} {level}' for name, level in sheet.skills.items())}" if sheet.skills else "",
            f"Tags: {', '.join(sheet.tags)}" if sheet.tags else "",
        ]

    def values(self, context: Context, sheet: Sheet) -> dict[str, Any]:
        fields = [
            name.replace(" ", "_") for name in (*sheet_items.NUMBERS, *sheet_items.CURRENT, *sheet_items.WORD_LISTS)
        ]
        skills = {name.replace(" ", "_"): level for name, level in sheet.skills.items()}
        stats = {str(stat): sheet.check_value(stat) for stat in _STATS}
        current = stats | power_items.values(sheet) | combat_items.values(sheet)
        return skills | {field: getattr(sheet, field) for field in fields} | current

    def health(self, context: Context, sheet: Sheet) -> Line:
        return veil(health_words(sheet), f"Health {sheet.hp}/{sheet.max_hp}", sheet)

    def initiative(self, turn: Turn, sheet: Sheet) -> Initiative:
        die = turn.document(TriStatSettings).die
        first, second = turn.dice("initiative", sheet).roll(2, die)
        score = first + second + sheet.acv
        return Initiative(score, f"2d{die} ({first}, {second}) + ACV {sheet.acv} = {score}")

    def is_out(self, context: Context, sheet: Sheet) -> bool:
        return is_down(sheet) or is_exorcised(sheet)

    def start_turn(self, turn: Turn, sheet: Sheet) -> Reply:
        return powers.start_turn(turn, sheet) + rounds.start_turn(turn, sheet)

    def end_turn(self, turn: Turn, sheet: Sheet) -> Reply:
        return powers.end_turn(turn, sheet) + rounds.land_flights(turn, sheet)

    def leave_fight(self, turn: Turn, sheet: Sheet) -> Reply:
        rounds.leave_fight(sheet)
        return powers.leave_fight(turn, sheet)

    def tick(self, turn: Turn, sheet: Sheet, effect: Effect) -> Line:
        return rounds.tick(sheet, effect)

    def fight_lines(self, context: Context, fighters: Sequence[Sheet]) -> list[Line]:
        return shelter.fight_lines(context)

    def before_acting(self, turn: Turn, sheet: Sheet, command: str) -> Reply:
        return powers.before_acting(turn, sheet, command)

    def followers(self, context: Context, sheet: Sheet) -> Sequence[Sheet]:
        return creatures.creatures_of(context, sheet)

    def before_deleting(self, turn: Turn, sheet: Sheet) -> None:
        powers.before_deleting(turn, sheet)

    def figures(self, context: Context) -> Mapping[str, Any]:
        settings = context.document(TriStatSettings)
        return {"control_scale": "\n".join(scale_lines()), "top_roll": 2 * settings.die, **combat_figures(settings)}

    def check_import(self, context: Context, sheet: Sheet) -> None:
        combat_items.require_consistent(sheet)
        for kind in context.document(Bestiary, sheet.id).kinds.values():
            try:
                built_from(context, [*kind.stats, *kind.skills])
            except Refusal as refusal:
                raise Refusal(f"{sheet.name}'s saved kind {kind.name} is faulty. {refusal}") from None

    def generated_rules(self) -> list[Rule]:
        return generated_rules()


SYSTEM = TriStat()
