"""What an enchantment costs, whom it serves, and the magic points kept in matrices."""

from collections.abc import Collection, Iterable
from typing import Literal

from tablehand.dice.source import Dice
from tablehand.rules.runequest.magic.caster import Attunement, Conditions, EnchantmentKind
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import MAGIC

MAX_ENCHANTMENTS = 30

MatrixSpell = Literal["spirit", "sorcery", "divine", "enikal"]


def enchantment_cost(kind: EnchantmentKind, power: int, *, shared: bool) -> int:
    """Conditions laid at the making are free, and anyone can use a matrix."""
    return power + MAGIC.sharing_pow * (shared and kind != "matrix")


def roll_matrix(dice: Dice, spell: MatrixSpell, power: int) -> list[int]:
    """The faces, whose sum is the MP that it holds."""
    return dice.roll(MAGIC.matrix_dice * power, MAGIC.matrix_die[spell])


def all_conditions(laid: Iterable[Conditions | None]) -> Conditions | None:
    sorts = {each for each in laid if each}
    return "both" if len(sorts) > 1 else next(iter(sorts), None)


def attunement(holder: Sheet, name: str) -> Attunement:
    """An item that was written straight on to a sheet counts as that character's own work."""
    return holder.attunements.get(name) or Attunement(maker=holder.id)


def serves(holder: Sheet, name: str) -> bool:
    """Its maker and their familiar always. Others need a matrix or a shared item, within any user conditions."""
    made, tuned = holder.enchantments[name], attunement(holder, name)
    is_familiar = holder.tie is not None and (holder.tie.kind, holder.tie.master) == ("familiar", tuned.maker)
    if holder.id == tuned.maker or is_familiar:
        return True
    return (made.shared or made.kind == "matrix") and (not tuned.users or holder.id in tuned.users)


def works_on(holder: Sheet, name: str, target: str | None) -> bool:
    targets = attunement(holder, name).targets
    return not targets or target in targets


def matrices(holder: Sheet, targets: Collection[str | None] = ()) -> dict[str, int]:
    """The sizes of those that serve their holder, and will power a spell on these targets."""
    return {
        name: made.size
        for name, made in holder.enchantments.items()
        if made.kind == "matrix" and serves(holder, name) and all(works_on(holder, name, each) for each in targets)
    }


def stored_in(holder: Sheet, names: Iterable[str]) -> int:
    return sum(holder.stored_mp.get(name, 0) for name in names)


def set_stored(holder: Sheet, name: str, mp: int) -> None:
    if mp:
        holder.stored_mp[name] = mp
    else:
        holder.stored_mp.pop(name, None)


def fill(holder: Sheet, mp: int) -> None:
    for name, size in matrices(holder).items():
        had = holder.stored_mp.get(name, 0)
        put = min(mp, size - had)
        set_stored(holder, name, had + put)
        mp -= put


def draw(holder: Sheet, names: Iterable[str], mp: int) -> int:
    """Take up to so many magic points from matrices, and return how many there were to take."""
    drawn = 0
    for name in names:
        had = holder.stored_mp.get(name, 0)
        taken = min(mp - drawn, had)
        set_stored(holder, name, had - taken)
        drawn += taken
    return drawn


def discard(holder: Sheet, name: str) -> None:
    for kept in (holder.enchantments, holder.attunements, holder.stored_mp):
        kept.pop(name, None)


def hand_over(giver: Sheet, name: str, taker: Sheet) -> None:
    taker.enchantments[name], taker.attunements[name] = giver.enchantments[name], attunement(giver, name)
    set_stored(taker, name, giver.stored_mp.get(name, 0))
    discard(giver, name)
