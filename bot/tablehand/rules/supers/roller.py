"""From a character and what they put into a roll, to the dice that they roll."""

from dataclasses import dataclass, field

from tablehand.rules.supers.abilities import MARKS, PHYSICAL, ROLL, Rating, rank
from tablehand.rules.supers.pool import Modifier, Pool, stepped
from tablehand.rules.supers.settings import SupersSettings
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.traits import IMPLIED, TRAITS, Trait, highest_skill
from tablehand.text import signed


@dataclass(frozen=True)
class Pull:
    """Points of one industry's Pull, on each of the three dials."""

    industry: str = ""
    size: int = 0
    bonus: int = 0
    dice: int = 0

    @property
    def points(self) -> int:
        return self.size + self.bonus + self.dice


NO_PULL = Pull()


@dataclass(frozen=True)
class Effort:
    """What goes into one roll. An ability or a skill is a name, or a value that stands for itself."""

    ability: str | int = ""
    skill: str | int = ""
    traits: dict[str, Trait] = field(default_factory=dict)
    reserve: int = 0
    pool: str = ""
    pull: Pull = NO_PULL
    dice: int = 0
    bonus: int = 0
    penalty: int = 0
    harmful: bool = False

    @property
    def telekinetic(self) -> bool:
        return "telekinesis" in self.traits


STEADYING = Effort("stability", "meditation")
NOTICING = Effort("perception", "observation")


@dataclass(frozen=True)
class Roller:
    """A character as the dice see them. A mind clone has another's `mind`: skills, reserves and mental abilities."""

    body: Sheet
    mind: Sheet
    traits: dict[str, Trait]
    settings: SupersSettings

    @property
    def nameable(self) -> dict[str, Trait]:
        """The traits that can be named on a roll."""
        usable = {
            name: trait
            for name, trait in self.traits.items()
            if trait.changes_rolls and trait.applies in ("named", "harm")
        }
        implied = {"needs two arms": self.body.has("one arm"), "telekinesis": self.body.holding}
        return usable | {name: IMPLIED[name] for name, has in implied.items() if has}

    def traits_in(self, effort: Effort) -> dict[str, Trait]:
        standing = ("always", "harm") if effort.harmful else ("always",)
        found = {name: trait for name, trait in self.traits.items() if trait.applies in standing} | effort.traits
        return {name: trait for name, trait in found.items() if trait.fits(effort.ability, effort.skill)}

    def rating(self, effort: Effort) -> Rating:
        """The ability as it stands for this effort, before any penalty."""
        ability = ability_used(effort)
        if marks := [trait.mark for trait in self.traits_in(effort).values() if trait.mark]:
            return min(marks, key=rank)
        if isinstance(ability, int):
            return ability
        if effort.telekinetic and ability == "strength":
            return "+"
        if ability == "stability" and self.body.unhinged:
            return "-"
        return MARKS.get(ability) or (self.body if ability in PHYSICAL else self.mind).abilities.get(ability, 0)

    def has_plus(self, ability: str) -> bool:
        return self.rating(Effort(ability)) == "+"

    def skill_level(self, effort: Effort) -> int:
        level = effort.skill if isinstance(effort.skill, int) else self.mind.skills.get(effort.skill, 0)
        if self.mind.debt_broken and effort.skill == highest_skill(self.mind):
            level -= TRAITS["debt_penalty"]
        traits = self.traits_in(effort).values()
        level += sum(trait.skill_points for trait in traits)
        return min((trait.skill_becomes for trait in traits if trait.skill_becomes is not None), default=level)

    def ability_penalties(self, ability: str | int) -> list[Modifier]:
        """What Madness and a bad night take off an ability that is a number."""
        mad = self.body.unhinged or (self.body.shaken and ability == "stability")
        return [
            ("Madness", -TRAITS["madness_penalty"] * mad),
            ("no sleep", -TRAITS["sleepless_penalty"] * self.body.sleepless),
        ]

    def wounds(self) -> Modifier:
        for name, trait in self.traits.items():
            if trait.reverses_wounds:
                return name.title(), -self.body.penalty
        return "wounds", self.body.penalty


def ability_used(effort: Effort) -> str | int:
    """An object held by telekinesis is as nimble as its holder is perceptive."""
    return "perception" if effort.telekinetic and effort.ability == "dexterity" else effort.ability


def _ability_modifiers(roller: Roller, effort: Effort, mark_worth: int) -> list[Modifier]:
    ability, rating = ability_used(effort), roller.rating(effort)
    name = ability_name(ability)
    if isinstance(rating, int):
        return [(name, rating), *roller.ability_penalties(ability)]
    return [(f"{name}{rating}", mark_worth if rating == "+" else -mark_worth)]


def ability_name(ability: str | int) -> str:
    return ability.title() if isinstance(ability, str) and ability and ability not in MARKS else "ability"


def _skill_label(skill: str | int, level: int) -> str:
    return f"{skill.title()} {signed(level) if level < 0 else level}" if skill and isinstance(skill, str) else ""


def pool_for(roller: Roller, effort: Effort, mark_worth: int = ROLL["mark_worth"]) -> Pool:
    """Turn the three dials: the size of the die, the number of dice, and the bonus."""
    traits, level, gives = roller.traits_in(effort), roller.skill_level(effort), roller.settings.skill_gives
    from_skill = {"size": 0, "dice": 0, "bonus": 0} | {gives: level}
    sides, beyond = stepped(ROLL["plain_die"][gives], from_skill["size"] + effort.pull.size)
    count = 1 + from_skill["dice"] + effort.reserve + effort.pull.dice + effort.dice
    count += sum(trait.dice for trait in traits.values())
    modifiers = [
        *_ability_modifiers(roller, effort, mark_worth),
        ("skill", from_skill["bonus"]),
        (f"past d{sides}", beyond),
        *((name.title(), trait.bonus) for name, trait in traits.items()),
        ("Pull", effort.pull.bonus),
        roller.wounds(),
        ("strain", -roller.body.strain),
        ("bonus", effort.bonus),
        ("penalty", -effort.penalty),
    ]
    rating = roller.rating(effort)
    return Pool(
        count=min([max(0, count), *(trait.most_dice for trait in traits.values() if trait.most_dice)]),
        sides=sides,
        modifiers=[(reason, amount) for reason, amount in modifiers if amount],
        explodes=roller.settings.dice_explode,
        skill=_skill_label(effort.skill, level),
        ability=ability_name(ability_used(effort)),
        mark=None if isinstance(rating, int) else rating,
        traits=[name for name, trait in traits.items() if trait.changes_rolls or name in effort.traits],
        doomed=any(trait.fails for trait in traits.values()),
    )
