"""/exorcism shelter and stop."""

from typing import Annotated

from tablehand.engine.character_options import ActingTogether, Someone
from tablehand.engine.fight import current_fight
from tablehand.engine.reply import Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.exorcism import Rite
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code, listing
from tablehand_cogs.shared.fight.panel import up_now
from tablehand_cogs.tristat.combat.clock import round_now
from tablehand_cogs.tristat.common import Actor
from tablehand_cogs.tristat.exorcism import exorcism
from tablehand_cogs.tristat.shelter import end_rite, rites, sheltered_by


def _rite_to_join(turn: Turn, behind: Sheet | None) -> tuple[Sheet, Rite]:
    known = [
        (exorcist, rite)
        for exorcist, rite in rites(turn)
        if (behind is None or behind is exorcist) and (not rite.secret or turn.roster(Sheet).plays(exorcist))
    ]
    if not known:
        raise Refusal(f"{f'{behind.name} is not' if behind else 'Nobody is'} holding anything at bay with an exorcism.")
    if len(known) > 1:
        raise Refusal(f"Say whose rite with {code('behind:')}: {listing((each.name for each, _ in known), 'or')}.")
    return known[0]


def _require_free_to_shelter(turn: Turn, sheet: Sheet, exorcist: Sheet, rite: Rite) -> None:
    if sheet.id in (exorcist.id, *rite.sheltered):
        raise Refusal(f"{sheet.name} is covered by the rite already.")
    if sheet.id in rite.repelled:
        raise Refusal(f"The rite is what holds {sheet.name} at bay, so it gives them no shelter.")
    fight = current_fight(turn)
    if fight and sheet.attacks_made.during(round_now(turn)) and any(each is sheet for each in up_now(turn, fight)):
        raise Refusal(f"{sheet.name} has spent this turn attacking. Once it ends, they can give up the next.")


@exorcism.command("shelter", example="behind:Seer")
def take_shelter(
    turn: Turn,
    behind: Annotated[Sheet | None, Someone("The exorcist, if there are several", "known")] = None,
    *,
    by: Annotated[list[Sheet], ActingTogether("Who shelters, if not your character")],
) -> Reply:
    """Give up your turn to stand behind an exorcist, where the repelled creature cannot attack you."""
    exorcist, rite = _rite_to_join(turn, behind)
    for each in by:
        _require_free_to_shelter(turn, each, exorcist, rite)
    if (free := max(0, rite.room - len(sheltered_by(turn, rite)))) < len(by):
        raise Refusal(f"{exorcist.name}'s rite shelters {rite.room}, and has room for {free or 'no'} more.")
    if rite.secret:
        turn.hide()
    fight = current_fight(turn)
    rite.sheltered += [each.id for each in by]
    rite.owing += [each.id for each in by if fight and each.id in fight.fighters]
    return sum((end_rite(turn, each) for each in by), Reply()) + say(
        f"{listing(by)} {'takes' if len(by) == 1 else 'take'} shelter behind {exorcist}",
        f"Their turn goes on defending. Room for {free - len(by) or 'no'} more.",
        tone=Tone.GOOD,
        facts={"outcome": "sheltered", "room": free - len(by)},
    )


@exorcism.command("stop", example="by:Seer")
def stop(turn: Turn, *, by: Actor) -> Reply:
    """Break off the rite, and its shelter with it. Any other action does the same."""
    if not (ended := end_rite(turn, by)).parts:
        raise Refusal(f"{by.name} is not holding anything at bay with an exorcism.")
    return ended.with_facts(outcome="stopped")
