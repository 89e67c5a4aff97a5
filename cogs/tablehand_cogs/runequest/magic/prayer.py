"""/magic pray: regaining divine spells and a cult's spirit."""

from typing import Annotated

from tablehand.engine.options import Flag
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.runequest.grades import Modifier, given
from tablehand.rules.runequest.magic.casting import regain_divine
from tablehand.rules.runequest.magic.spells import title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.text import code, listing
from tablehand_cogs.runequest.common import TONES, Actor, check_line, experience_line
from tablehand_cogs.runequest.magic.common import magic, spirits_of


def _regain_spirit(turn: Turn, cultist: Sheet, modifiers: list[Modifier]) -> Reply:
    spirit = next((each for each in spirits_of(turn, cultist) if each.tie and each.tie.lost), None)
    if spirit is None or spirit.tie is None:
        raise Refusal(f"{cultist.name} has lost no cult spirit of possession.")
    if "ceremony" not in cultist.skills:
        raise Refusal(f"That takes a Ceremony roll. A sheet gains the skill as {code('ceremony 20%')}.")
    chance = skill_chance(cultist, "ceremony", cultist.skills["ceremony"]).plus(*modifiers)
    check = chance.roll(turn.dice("check", cultist))
    if check.succeeded:
        spirit.tie = spirit.tie.model_copy(update={"lost": False})
    return say(
        f"{cultist} {'regains' if check.succeeded else 'fails to regain'} the cult's spirit",
        check_line("Ceremony", check, cultist),
        experience_line(cultist, "ceremony", check.grade),
        tone=TONES[check.grade],
        to=sheet_audience(cultist),
        facts={"grade": check.grade},
    )


@magic.command("pray", example="spirit:true")
def pray(
    turn: Turn,
    spirit: Annotated[bool, Flag("For a lost cult spirit: only at a temple, and in good standing")] = False,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Pray to regain divine spells, as an acolyte, lord or priest, or a lost cult spirit."""
    if spirit:
        return _regain_spirit(turn, by, given(bonus, penalty))
    if bonus or penalty:
        raise Refusal(f"Only {code('spirit:true')} takes a roll, so a bonus or penalty would do nothing.")
    if not by.is_ordained:
        raise Refusal(f"{by.name} is no acolyte, lord or priest, so their spells come back only at Sacred Time.")
    if not (regained := regain_divine(by)):
        raise Refusal(f"{by.name} has no reusable divine magic to regain.")
    return say(f"{by} regains {listing(map(title, regained))}", to=sheet_audience(by), facts={"regained": regained})
