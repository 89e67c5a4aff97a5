"""A Tri-Stat sheet to and from a stat block."""

from collections.abc import Sequence

from tablehand.rules import items as reading
from tablehand.rules.character import SHARED_ITEMS
from tablehand.rules.tristat import power_items, spellings
from tablehand.rules.tristat.combat import items as combat_items
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials import items as special_items
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_LEVEL = 99
MAX_POINTS = 99_999
MAX_SKILLS = 100
MAX_TAGS = 30

# The name in a stat block, the field, and its range.
NUMBERS = {
    "body": ("body", 0, MAX_LEVEL),
    "mind": ("mind", 0, MAX_LEVEL),
    "soul": ("soul", 0, MAX_LEVEL),
    "acv": ("set_acv", -MAX_LEVEL, MAX_LEVEL),
    "dcv": ("set_dcv", -MAX_LEVEL, MAX_LEVEL),
    "max hp": ("set_max_hp", 1, MAX_POINTS),
    "max energy": ("set_max_energy", 0, MAX_POINTS),
    "shock": ("set_shock", 0, MAX_POINTS),
    "armor": ("armor", 0, MAX_POINTS),
    "force field": ("force_field", 0, MAX_POINTS),
    "mind control": ("mind_control", 0, MAX_LEVEL),
    "mind shield": ("mind_shield", 0, MAX_LEVEL),
    "power usage": ("power_usage", 0, MAX_LEVEL),
    "telepathy": ("telepathy", 0, MAX_LEVEL),
    "exorcism": ("exorcism", 0, MAX_LEVEL),
    "summoning": ("summoning", 0, MAX_LEVEL),
    "summoning slots": ("summoning_slots", 0, MAX_POINTS),
    "summoning concentration": ("summoning_concentration", 0, 3),
    "damage": ("damage", 0, MAX_POINTS),
    "extra attacks": ("extra_attacks", 0, MAX_LEVEL),
    "extra defences": ("extra_defences", 0, MAX_LEVEL),
    "massive damage": ("massive_damage", 0, MAX_LEVEL),
    "superstrength": ("superstrength", 0, MAX_LEVEL),
    "insubstantial": ("insubstantial", 0, MAX_LEVEL),
    "blocks incorporeal": ("blocks_incorporeal", 0, MAX_LEVEL),
    "body lost": ("body_lost", -MAX_LEVEL, MAX_LEVEL),
    "mind lost": ("mind_lost", -MAX_LEVEL, MAX_LEVEL),
    "soul lost": ("soul_lost", -MAX_LEVEL, MAX_LEVEL),
    "armor lost": ("armor_lost", 0, MAX_POINTS),
    "force field lost": ("force_field_lost", 0, MAX_POINTS),
}
WORD_LISTS = {"tags": "tags", "telepathy scope": "telepathy_scope"}
CURRENT = ("hp", "energy")
ALIASES = spellings.ALIASES | combat_items.ALIASES
KNOWN = (*NUMBERS, *WORD_LISTS, *CURRENT, *power_items.NAMES, *combat_items.NAMES, *SHARED_ITEMS)


def apply_items(sheet: Sheet, items: Sequence[Item], settings: TriStatSettings) -> list[str]:
    specials = [item for item in items if special_items.is_special(sheet, item)]
    special_items.apply_items(sheet, specials, settings)
    others = spellings.respell([item for item in items if item not in specials], KNOWN)
    named = [(reading.recognise(item, KNOWN, ALIASES), item) for item in others]
    new_skills = []
    # Current values go last, because they depend on maximums that the same block may change.
    for name, item in sorted(named, key=lambda each: each[0] in CURRENT):
        with reading.reading(item):
            if name in NUMBERS:
                reading.set_number(sheet, item, *NUMBERS[name])
            elif name in WORD_LISTS:
                setattr(sheet, WORD_LISTS[name], [] if item.removed else _words(item))
            elif name in power_items.NAMES:
                power_items.apply_item(sheet, name, item)
            elif name and name in combat_items.NAMES:
                combat_items.apply_item(sheet, name, item, settings.die)
            elif name in CURRENT:
                _set_current(sheet, name, item)
            elif skill := _set_skill(sheet, item):
                new_skills.append(skill)
    combat_items.require_consistent(sheet)
    return reading.new_skills_remark(new_skills)


def _words(item: Item) -> list[str]:
    if not (words := reading.words(item)):
        raise reading.ItemRefusal(f"{item.name} needs words, as in {code(f'{item.name}: tall french')}.", item.line)
    reading.within_limit(words, MAX_TAGS, item.name)
    return words


def _set_current(sheet: Sheet, name: str, item: Item) -> None:
    most: int = getattr(sheet, f"max_{name}")
    value = most if item.removed else reading.whole_number(reading.without_details(item), -MAX_POINTS, MAX_POINTS)
    if value > most:
        advice = f"To raise the maximum, write {code(f'max {name} {value}')}."
        raise reading.ItemRefusal(f"{name} is the current value, and cannot be above {most}. {advice}", item.line)
    setattr(sheet, f"{name}_lost", most - value)


def _set_skill(sheet: Sheet, item: Item) -> str | None:
    """Returns the skill's name if it is new."""
    skill = reading.as_skill(reading.without_details(item), [*KNOWN, *ALIASES], sheet.skills)
    is_new = skill.name not in sheet.skills
    if skill.removed:
        if is_new:
            raise reading.ItemRefusal(f"The sheet has no {skill.name} to remove.", item.line)
        del sheet.skills[skill.name]
        return None
    if skill.value is None:
        levelled, tags = code(f"{skill.name} 2"), code("tags: tall french")
        advice = f"A skill needs a level, as in {levelled}. Several tags go together: {tags}."
        raise reading.ItemRefusal(f"I do not know {skill.name}. {advice}", item.line)
    sheet.skills[skill.name] = reading.whole_number(skill, 0, MAX_LEVEL)
    reading.within_limit(sheet.skills, MAX_SKILLS, "skills")
    return skill.name if is_new else None


def stat_block(sheet: Sheet, *, current: bool) -> list[str]:
    values = {
        name: (getattr(sheet, field), Sheet.model_fields[field].default) for name, (field, _, _) in NUMBERS.items()
    }
    lasting = [name for name in values if current or not name.endswith(" lost")]
    items = [f"{name} {value}" for name, (value, blank) in values.items() if value != blank and name in lasting]
    items += power_items.stat_block(sheet) + combat_items.stat_block(sheet, current=current)
    items += [f"{name} ({', '.join(words)})" for name, field in WORD_LISTS.items() if (words := getattr(sheet, field))]
    items += [
        f"{reading.skill_item(name, [*KNOWN, *ALIASES], sheet.skills)} {level}" for name, level in sheet.skills.items()
    ]
    items += special_items.stat_block(sheet)
    lowered = [name for name in CURRENT if current and getattr(sheet, f"{name}_lost") > 0]
    return items + [f"{name} {getattr(sheet, name)}" for name in lowered]
