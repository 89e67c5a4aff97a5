"""What happens when a spell takes hold, and how that is told."""

from collections.abc import Callable
from dataclasses import dataclass

from tablehand import names
from tablehand.dice.source import Dice
from tablehand.engine.reply import Line, Veiled, joined, veil
from tablehand.engine.turn import Turn
from tablehand.rules.runequest.body import LOCATION_DIE, location_hit
from tablehand.rules.runequest.magic import effects
from tablehand.rules.runequest.magic.caster import Casting, Maintained, Tie, Weaving
from tablehand.rules.runequest.magic.casting import rounds_lasted
from tablehand.rules.runequest.magic.spells import lore_of, title
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import CHARACTERISTICS, MAGIC
from tablehand.rules.runequest.wounds import Harm, hurt
from tablehand.text import listing, plural, signed
from tablehand_cogs.runequest.common import harm_lines, out_of
from tablehand_cogs.runequest.magic.common import befuddle_line

_GIFTS = {
    "attack": "{signed}% to attack",
    "damage": "{signed} damage",
    "damage dice": "{signed}d6 damage",
    "armor": "{signed} AP",
    "silence": "−{amount}% to be heard",
} | {name: f"{{signed}} {name.upper()}" for name in CHARACTERISTICS}


def heal_lines(turn: Turn, patient: Sheet, location: str | None, points: int) -> list[Line]:
    """Mend one wound: the worst that so many points can help, if none is named."""
    location = location or next(iter(effects.healable(patient, points)), None)
    restores_total = turn.document(RuneQuestSettings).heal_restores_total
    if location is None or not (mended := effects.heal(patient, location, points, restores_total=restores_total)):
        return [f"It does {patient} no good."]
    told = veil(f"{patient}'s {location} mends.", f"{patient}'s {location} mends by {mended}.", patient)
    return [told, *harm_lines(patient, Harm(), location)]


def _span(rounds: int | None) -> str:
    if rounds is None:
        return "as long as it is kept up"
    hours = rounds // MAGIC.rounds_per_hour
    return f"over {plural(hours, 'hour')}" if hours else plural(rounds, "round")


@dataclass(frozen=True)
class Working:
    """One spell as it is cast."""

    turn: Turn
    caster: Sheet
    casting: Casting
    weaving: Weaving

    def dice(self, label: str, *, secret: bool = False) -> Dice:
        # A hidden casting may finish within a public turn of the fight.
        return self.turn.dice(label, self.caster, secret=secret or (self.casting.secret and not self.turn.hidden))

    def take_hold(self, target: Sheet) -> list[Line]:
        lore = lore_of(self.weaving.spell)
        at_once: dict[str | None, Callable[[Sheet], list[Line]]] = {
            "heal": self._heal,
            "heal body": self._heal_body,
            "repair": self._repair,
            "shapechange": self._shapechange,
            "tap": self.tap,
            "control": self._control,
            "disrupt": self._disrupt,
        }
        lines = at_once[lore.does](target) if lore.does else []
        if lore.is_attack:
            lines.append(befuddle_line(target))
        lasts = lore.gives or lore.does == "shapechange" or self.weaving.duration or self.casting.maintained
        return [self._lay_on(target), *lines] if lasts else lines

    def _lay_on(self, target: Sheet) -> Line:
        caster, weaving = self.caster, self.weaving
        replaced = self._displace(target)
        if self.casting.maintained:
            rounds = None
            caster.maintained.append(
                Maintained(
                    spell=weaving.spell,
                    intensity=weaving.points,
                    target=target.id,
                    weapon=weaving.weapon,
                    exempt=self.casting.exempt,
                )
            )
        else:
            rounds = rounds_lasted(caster.spells[weaving.spell].tradition, weaving.duration)
        laid = {"rounds": rounds, "source": caster.id, "secret": self.casting.secret}
        target.effects.append(effects.effect_of(weaving).model_copy(update=laid))
        return joined(self._gift_line(target, _span(rounds)), " It replaces the earlier casting." if replaced else None)

    def _displace(self, target: Sheet) -> bool:
        """End any earlier casting of the same spell. Returns whether there was one that the table knew of."""
        earlier = effects.earlier_casting(target, self.weaving)
        for keeper in self.turn.roster(Sheet).where("maintained"):
            keeper.maintained = [each for each in keeper.maintained if not each.is_renewed_by(self.weaving)]
        if earlier:
            target.effects.remove(earlier)
        return earlier is not None and not earlier.secret

    def _gift_line(self, target: Sheet, span: str) -> Line:
        weaving, lore = self.weaving, lore_of(self.weaving.spell)
        under = f"{target} is under {title(weaving.spell)}"
        gifts = listing(
            _GIFTS[gift].format(amount=amount, signed=signed(amount))
            for gift, amount in lore.gifts(weaving.points).items()
            if gift in _GIFTS
        )
        bearer = f"{target}'s {weaving.weapon}" if weaving.weapon else f"{target}"
        if weaving.points < lore.per:
            full = f"{under} for {span}, but it takes {lore.per} intensity to add anything."
        else:
            full = f"{bearer} has {gifts} for {span}." if gifts else f"{under} for {span}."
        is_private = target.is_npc and (self.caster.is_npc or bool(lore.weapons))
        return Veiled(f"{under}.", full) if is_private else full

    def _heal(self, target: Sheet) -> list[Line]:
        location = self.casting.location if self.casting.location in target.locations else None
        return heal_lines(self.turn, target, location, self.weaving.points)

    def _heal_body(self, target: Sheet) -> list[Line]:
        healed = effects.heal_body(target, self.casting.acid)
        left = f" It cannot mend the {listing(target.wounds)}." if target.wounds else ""
        figures = veil("", f" by {healed}, to HP {out_of(target.hp, target.max_hp)}", target)
        return [joined(f"{target} is healed", figures, f".{left}")]

    def _repair(self, target: Sheet) -> list[Line]:
        damaged = {name: name for name in effects.repairable(target)}
        item = names.lookup(self.casting.item, damaged) if self.casting.item else next(iter(damaged), None)
        if item is None:
            return [f"It mends nothing of {target}'s."]
        del target.ap_lost[item]
        return [joined(f"{target}'s {item} is whole again", veil("", f", at AP {target.ap_of(item)}", target), ".")]

    def _shapechange(self, target: Sheet) -> list[Line]:
        if not (damage := effects.shapechange_damage(target)):
            return []
        told = joined(f"{target}'s armour does not change, and crushes them", veil("", f" for {damage}", target), ".")
        return [told, *harm_lines(target, hurt(target, damage))]

    def tap(self, victim: Sheet) -> list[Line]:
        if (name := effects.tapped_by(self.weaving.spell)) is None:
            return []
        taken = effects.tap(victim, name, self.weaving.points)
        lines = [veil(f"{victim} loses {name.upper()}.", f"{victim} loses {taken} {name.upper()}.", victim)]
        if victim is not self.caster:
            drawn = sum(self.dice("tapped", secret=victim.is_npc).roll(taken, MAGIC.tap_die))
            regained = min(drawn, self.caster.mp_spent)
            self.caster.mp_spent -= regained
            lines.append(veil("", f"{self.caster} draws {regained} MP from it.", self.caster))
        return lines

    def _control(self, target: Sheet) -> list[Line]:
        target.tie = Tie(master=self.caster.id, kind="bound")
        return [f"{target} is now under {self.caster}'s control."]

    def _disrupt(self, target: Sheet) -> list[Line]:
        location = location_hit(target.locations, self.dice("location").roll(1, LOCATION_DIE)[0], missile=True)
        damage = self.dice("damage").roll(1, MAGIC.disruption_die)[0]
        harm = hurt(target, damage, location)
        return [f"{damage} damage to {target}'s {location}, past any armour.", *harm_lines(target, harm, location)]
