"""What a hit does besides damage: Break, drains, Burning, Tangle, saves and shock."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from tablehand.engine.reply import Line, joined, veil
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.conditions import inflict, strength
from tablehand.rules.tristat.checks import roll_check
from tablehand.rules.tristat.combat import conditions, wounds
from tablehand.rules.tristat.combat.burning import DOSES, fire_from
from tablehand.rules.tristat.combat.conditions import STUNNED, TANGLED
from tablehand.rules.tristat.combat.damage import Blow, Impact, breakage
from tablehand.rules.tristat.combat.fighter import Pool
from tablehand.rules.tristat.combat.strike import roll_save
from tablehand.rules.tristat.combat.weapon import Trait, TraitName, Weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.tristat.combat.clock import round_for
from tablehand_cogs.tristat.combat.wording import change_line, roll_line


@dataclass(frozen=True)
class Landing:
    """One weapon striking one target."""

    turn: Turn
    attacker: Sheet
    target: Sheet
    weapon: Weapon

    def take(self, pool: Pool, amount: int) -> int:
        facet: TraitName = "no_healing_break" if pool in ("armor", "force_field") else "no_healing_drains"
        lingers = pool in ("hp", "energy") or self.weapon[facet]
        no_healing = self.weapon["no_healing"] if lingers else 0
        return wounds.lose(self.target, pool, amount, stun=bool(self.weapon["stun"]), no_healing=no_healing)

    def afflict(self, blows: list[Blow], impacts: list[Impact]) -> list[Line]:
        """Damage of every kind counts for each hit of a burst, and the rest once."""
        return [
            *self._break(past_field=any(each.armor or each.through or not each.field for each in impacts)),
            *self._drain("energy", sum(blow.energy for blow in blows)),
            *self._drain_stats(),
            *self._feed(blows, impacts),
            *self._burn(),
            *self._tangle(sum(blow.tangle for blow in blows)),
            *self._force_saves(),
            *self._shock(max(each.through for each in impacts)),
            *map(self._note, self.weapon.each("note")),
        ]

    def _note(self, note: Trait) -> Line:
        """One that Targeted pays for would tell that an NPC is its prey."""
        return veil("", note.word, self.attacker, *[self.target] * note.targeted)

    def _break(self, *, past_field: bool) -> Iterator[Line]:
        field, armor = breakage(self.weapon, self.target, past_field=past_field)
        broken: dict[Pool, int] = {"force_field": field, "armor": armor}
        for pool, amount in broken.items():
            if amount:
                yield change_line(self.target, pool, -self.take(pool, amount))

    def _drain(self, pool: Pool, amount: int) -> Iterator[Line]:
        if amount:
            # The table hears what a player's weapon drains, whether or not an NPC had that much to lose.
            told = f"It drains up to {amount} {wounds.title(pool)}" if not self.attacker.is_npc else ""
            yield change_line(self.target, pool, -self.take(pool, amount), shown=told)

    def _drain_stats(self) -> Iterator[Line]:
        for trait in self.weapon.each("drain"):
            yield from self._drain(cast(Pool, self.weapon.beside(trait).word("drains")), trait.amount)

    def _feed(self, blows: list[Blow], impacts: list[Impact]) -> Iterator[Line]:
        if not self.weapon["vampiric"]:
            return
        pool = cast(Pool, self.weapon.word("feeds_on"))
        if pool == "hp":
            taken = sum(min(blow.vampiric, each.through) for blow, each in zip(blows, impacts, strict=True))
        else:
            level = self.weapon["vampiric"]
            taken = self.take(pool, sum(level * blow.percent // 100 for blow in blows) if pool == "energy" else level)
            yield change_line(self.target, pool, -taken)
        if gained := wounds.feed(self.attacker, pool, taken, overflow=bool(self.weapon["overflow"])):
            yield change_line(self.attacker, pool, gained)

    def _suffer(self, effect: Effect, *, stacks: bool = False) -> None:
        """What a hidden attack leaves on an NPC stays off the table's fight card."""
        secret = self.turn.hidden and self.target.is_npc
        inflict(self.target, effect.model_copy(update={"secret": secret}), stacks=stacks)

    def _inflict(self, trait: TraitName, effect: Effect) -> None:
        stacks = self.weapon.beside(self.weapon.each(trait)[0])["stacks"]
        self._suffer(effect.model_copy(update={"source": self.attacker.id}), stacks=bool(stacks))

    def _burn(self) -> Iterator[Line]:
        if not (amount := self.weapon["burn"]):
            return
        self._inflict("burn", fire_from(self.weapon))
        if minutes := self.weapon["burn_minutes"]:
            state, pace = "has a slow burn", "hour" if minutes == 60 else "day"
            rate = f"{amount} each {pace} of {code('/tristat rest')}, up to {DOSES} times"
        else:
            state, rate = "is burning", f"{amount} a round for {DOSES} rounds"
        yield joined(f"{self.target} {state}", veil("", rate, self.attacker), between=": ")

    def _tangle(self, amount: int) -> Iterator[Line]:
        if amount:
            self._inflict("tangle", Effect(name=TANGLED, kind=TANGLED, amount=amount))
            penalty = conditions.tangle_penalty(self.target)
            held = f"{strength(self.target, TANGLED)} points, a penalty of {penalty}"
            stuck = f"{self.target} is tangled until {code('/tristat escape')}"
            yield joined(stuck, veil("", held, self.attacker, self.target), between=": ")

    def _force_saves(self) -> Iterator[Line]:
        settings = self.turn.document(TriStatSettings)
        for trait in self.weapon.each("inflicts"):
            feature = self.weapon.beside(trait)
            for sense in feature.words("senses") or [""]:
                save = roll_save(self.turn.dice("save", self.target), settings, self.target, feature)
                if save.succeeded:
                    fate = f"keeps their {sense}" if sense else f"is not {trait.word}"
                else:
                    fate = f"loses their {sense}" if sense else f"is {trait.word}"
                    self._suffer(Effect(name=conditions.blindness(sense) if sense else trait.word, kind=trait.word))
                working = roll_line("Save", save, self.target, self.attacker, [trait.source])
                yield joined(f"{self.target} {fate}", working, between=" · ")

    def _shock(self, hardest_hit: int) -> Iterator[Line]:
        settings, target = self.turn.document(TriStatSettings), self.target
        if not settings.shock or hardest_hit <= target.shock or target.hp <= 0:
            return
        # That an NPC had to roll would tell of their Shock value.
        dice = self.turn.dice("shock", target, secret=target.is_npc)
        check = roll_check(dice, settings.die, target.check_value("soul"), "Soul")
        if not check.succeeded and round_for(self.turn, target):
            self._suffer(Effect(name=STUNNED, kind=STUNNED, rounds=1))
        verdict = None if check.succeeded else f"{target} is stunned for a round"
        yield joined(verdict, roll_line("Shock", check, target), between=" · ")
