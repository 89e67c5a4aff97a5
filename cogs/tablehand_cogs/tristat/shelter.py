"""The rite that keeps a vulnerable creature off the exorcist and those behind them."""

from tablehand.engine.context import Context
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.exorcism import Rite
from tablehand.rules.tristat.sheet import Sheet


def rites(context: Context) -> list[tuple[Sheet, Rite]]:
    """Each rite that is being kept up, with its exorcist. One who is down protects nobody."""
    found = [(context.roster(Sheet).maybe(id), rite) for id, rite in context.documents(Rite).items()]
    return [
        (exorcist, rite)
        for exorcist, rite in found
        if exorcist and rite.repelled and not context.system.is_out(context, exorcist)
    ]


def require_unsheltered(turn: Turn, attacker: Sheet, target: Sheet) -> None:
    """Refuse an attack by a repelled creature on its exorcist, or on anyone sheltering behind them."""
    for exorcist, rite in rites(turn):
        if attacker.id in rite.repelled and target.id in (exorcist.id, *rite.sheltered):
            raise Refusal(
                f"{attacker.name} is repelled by an exorcism, and cannot attack {target.name} while the rite lasts."
            )
