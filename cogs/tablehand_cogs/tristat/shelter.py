"""The rite that keeps a vulnerable creature off the exorcist and those behind them."""

from tablehand.engine.context import Context
from tablehand.engine.reply import GMS, TABLE, Audience, Line, Reply, Veiled, player_of, say
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.exorcism import Rite
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import listing


def rites(context: Context) -> list[tuple[Sheet, Rite]]:
    """Each rite that is being kept up, with its exorcist. One who is down protects nobody."""
    found = [(context.roster(Sheet).maybe(id), rite) for id, rite in context.documents(Rite).items()]
    return [
        (exorcist, rite)
        for exorcist, rite in found
        if exorcist and rite.repelled and not system_of(context).is_out(context, exorcist)
    ]


def sheltered_by(context: Context, rite: Rite) -> list[Sheet]:
    return [sheet for id in rite.sheltered if (sheet := context.roster(Sheet).maybe(id))]


def require_unsheltered(turn: Turn, attacker: Sheet, target: Sheet) -> None:
    """Refuse an attack by a repelled creature on its exorcist, or on anyone sheltering behind them."""
    for exorcist, rite in rites(turn):
        if attacker.id in rite.repelled and target.id in (exorcist.id, *rite.sheltered):
            raise Refusal(
                f"{attacker.name} is repelled by an exorcism, and cannot attack {target.name} while the rite lasts."
            )


def _audience(exorcist: Sheet, rite: Rite) -> Audience:
    return player_of(exorcist) | GMS if rite.secret else TABLE


def end_rite(turn: Turn, exorcist: Sheet) -> Reply:
    """Says nothing if there was none."""
    rite = turn.document(Rite, exorcist.id)
    if not rite.repelled:
        return Reply()
    exposed = [exorcist, *sheltered_by(turn, rite)]
    turn.discard(Rite, exorcist.id)
    return say(f"{exorcist}'s rite ends", f"{listing(exposed)} can be attacked again.", to=_audience(exorcist, rite))


def stop_repelling(turn: Turn, creature: Sheet) -> Reply:
    """A rite has nothing more to do once all that it held at bay are exorcised. The table may not know of that."""
    reply = Reply()
    for exorcist, rite in rites(turn):
        if creature.id not in rite.repelled or (turn.hidden and not rite.secret):
            continue
        if len(rite.repelled) > 1:
            rite.repelled.remove(creature.id)
        else:
            turn.discard(Rite, exorcist.id)
            reply += say(f"{exorcist}'s rite is complete", to=_audience(exorcist, rite))
    return reply


def before_acting(turn: Turn, sheet: Sheet, command: str) -> Reply:
    """Anything but more exorcism ends the exorcist's rite, and any action takes a person out of shelter."""
    reply = Reply() if command == "exorcism attempt" else end_rite(turn, sheet)
    for exorcist, rite in rites(turn):
        # A plain check is often the GM's call, such as to spot something, and no action of the character's.
        if sheet.id not in rite.sheltered or command == "tristat check":
            continue
        if sheet.id in rite.owing:
            raise Refusal(f"{sheet.name} gave up this turn to shelter behind {exorcist.name}, and can only defend.")
        rite.sheltered.remove(sheet.id)
        reply += say(f"{sheet} steps out from behind {exorcist}", to=_audience(exorcist, rite))
    return reply


def start_turn(turn: Turn, sheet: Sheet) -> Reply:
    reply = Reply()
    for exorcist, rite in rites(turn):
        if sheet.id in rite.sheltered:
            advice = "This turn goes on defending." if sheet.id in rite.owing else "Acting would leave the shelter."
            reply += say(f"{sheet} shelters behind {exorcist}", advice, to=_audience(exorcist, rite))
    return reply


def settle_turn(turn: Turn, sheet: Sheet) -> None:
    """The turn that was given up has passed, or the fight is over."""
    for rite in turn.documents(Rite).values():
        if sheet.id in rite.owing:
            rite.owing.remove(sheet.id)


def fight_lines(context: Context) -> list[Line]:
    lines: list[Line] = []
    for exorcist, rite in rites(context):
        behind = sheltered_by(context, rite)
        line = f"{exorcist}'s rite shelters {listing(behind) or 'nobody else'} ({len(behind)} of {rite.room})."
        lines.append(Veiled("", line) if rite.secret else line)
    return lines
