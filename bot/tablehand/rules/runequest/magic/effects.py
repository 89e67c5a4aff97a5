"""What spells do to a sheet."""

from collections.abc import Callable, Collection

from tablehand.rules.character import Effect
from tablehand.rules.runequest.characteristics import CHARACTERISTICS, Characteristic
from tablehand.rules.runequest.magic.caster import Weaving
from tablehand.rules.runequest.magic.spells import MAGIC, lore_of, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.wounds import is_double_negative, mend, mend_total

TO_MEND_A_LIMB: int = MAGIC["healing"]["to_mend_a_limb"]


def gifts(spell: str, points: int) -> dict[str, int]:
    """What a spell adds while it lasts, by kind of effect."""
    lore = lore_of(spell)
    return {kind: amount * (points // lore.per) for kind, amount in lore.gives.items()} or {"spell": 0}


def effect_names(spell: str) -> list[str]:
    """One for each of its gifts. They hold no number, since the whole table sees an NPC's conditions."""
    kinds = lore_of(spell).gives
    return [f"{title(spell)} {kind}" for kind in kinds] if len(kinds) > 1 else [title(spell)]


def effects_from(target: Sheet, spell: str) -> list[Effect]:
    return [effect for effect in target.effects if effect.source and effect.name in effect_names(spell)]


def lay_on(target: Sheet, caster: Sheet, weaving: Weaving, rounds: int | None, *, secret: bool) -> None:
    given = gifts(weaving.spell, weaving.points).items()
    for name, (kind, amount) in zip(effect_names(weaving.spell), given, strict=True):
        target.effects.append(
            Effect(name=name, rounds=rounds, kind=kind, amount=amount, source=caster.id, secret=secret)
        )


def lift(target: Sheet, spell: str, caster: Sheet | None) -> None:
    """End a spell. Whoever cast it no longer maintains it."""
    ended = effects_from(target, spell)
    target.effects = [effect for effect in target.effects if effect not in ended]
    if caster:
        caster.maintained = [
            each
            for each in caster.maintained
            if (effect_names(each.spell), each.target) != (effect_names(spell), target.id)
        ]


def stop_maintaining(caster: Sheet, find: Callable[[str], Sheet | None]) -> None:
    """End all that a caster keeps up."""
    for each in caster.maintained:
        if target := find(each.target):
            lift(target, each.spell, None)
    caster.maintained = []


def end_befuddle(victim: Sheet) -> bool:
    """An attack of any kind ends it. Returns whether there was one that the table knew of."""
    ended = victim.effects_of("befuddled")
    if ended:
        victim.effects = [effect for effect in victim.effects if effect not in ended]
    return any(not effect.secret for effect in ended)


def run_down(sheet: Sheet, rounds: int) -> list[Effect]:
    """Let time pass outside a fight, and return the timed effects that end in it."""
    ended = [effect for effect in sheet.effects if effect.rounds is not None and effect.rounds <= rounds]
    sheet.effects = [
        effect.model_copy(update={"rounds": effect.rounds and effect.rounds - rounds})
        for effect in sheet.effects
        if effect not in ended
    ]
    return ended


def is_ruined(sheet: Sheet, location: str) -> bool:
    """A limb that neither time nor a small spell will mend."""
    return sheet.locations[location].part == "limb" and (
        is_double_negative(sheet, location) or location in sheet.maimed
    )


def healable(sheet: Sheet, points: int) -> list[str]:
    """The wounds that so many points of healing can help, worst first."""
    wounds = (each for each in sheet.wounds if points >= TO_MEND_A_LIMB or not is_ruined(sheet, each))
    return sorted(wounds, key=sheet.hp_in)


def heal(sheet: Sheet, location: str, points: int, *, restores_total: bool) -> int:
    if location not in healable(sheet, points):
        return 0
    if is_ruined(sheet, location):
        sheet.maimed.pop(location, None)
    return mend(sheet, location, points, restores_total=restores_total)


def heal_body(sheet: Sheet, acid: Collection[str]) -> int:
    """Heal everything but acid burns and locations that were destroyed."""
    curable = {place: wound for place, wound in sheet.wounds.items() if place not in (*sheet.maimed, *acid)}
    mended = sum(mend(sheet, place, wound, restores_total=True) for place, wound in curable.items())
    return mended + mend_total(sheet, sheet.general_damage)


def repairable(sheet: Sheet) -> list[str]:
    """What is damaged and still has armour points, worst first."""
    return sorted((name for name, lost in sheet.ap_lost.items() if lost and sheet.ap_of(name)), key=sheet.ap_of)


def shapechange_damage(sheet: Sheet) -> int:
    """The armour points of the heaviest piece worn. Padding does no harm."""
    return max(map(sheet.worn_armor, sheet.locations))


def tapped_by(spell: str) -> Characteristic | None:
    """Tap STR and Tap Strength both take STR."""
    return next((name for name in CHARACTERISTICS if spell.split()[-1].startswith(name)), None)


def tap(victim: Sheet, name: Characteristic, intensity: int) -> int:
    taken = min(intensity, victim.natural(name))
    if taken:
        victim.lost[name] = victim.lost.get(name, 0) + taken
    return taken
