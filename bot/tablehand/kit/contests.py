"""Steps that the games' attacks share. The order of those steps is each game's own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import TypeVar

from tablehand.engine.reply import TABLE, Line, Part, Reply, Tone, joined, player_of, say
from tablehand.engine.turn import Turn
from tablehand.rules.character import Character
from tablehand.text import bold

A = TypeVar("A")
C = TypeVar("C", bound=Character)


def share_targets(blows: Sequence[A], targets: Sequence[C], is_down: Callable[[C], bool]) -> list[tuple[A, C]]:
    """Deal blows round the targets as listed, passing over any who are down unless all are.

    Give only the blows of those who can strike, so that a fallen attacker's target goes to the next.
    """
    return list(zip(blows, cycle([each for each in targets if not is_down(each)] or targets)))


def merge_attacks(replies: Sequence[Reply], *, leading: Sequence[str] = (), summed: Sequence[str] = ()) -> Reply:
    """Several attacks as one reply. Its `attacks` fact lists each one's facts.

    The other facts are those of the first that waits, else the first whose outcome is in `leading`, else the first.
    Those named in `summed` are added up.
    """
    if len(replies) == 1:
        return replies[0].about()
    whole = sum((reply.about() for reply in replies), Reply())
    attacks = [reply.facts for reply in replies if reply.facts]
    if len(attacks) <= 1:
        return whole
    ranked = (each for outcome in ("waiting", *leading) for each in attacks if each.get("outcome") == outcome)
    totals = {name: sum(each.get(name, 0) for each in attacks) for name in summed}
    listed = [one for each in attacks for one in each.get("attacks", [dict(each)])]
    return replace(whole, facts={**next(ranked, attacks[0]), **totals, "attacks": listed})


def as_one_card(title: str, reply: Reply) -> Reply:
    """A reply's public parts under one heading, so that five mooks do not fill the screen."""
    public = [part for part in reply.parts if part.audience == TABLE]
    lines: list[Line] = []
    for part in public:
        told = [bold(part.title), *part.lines]
        lines += [joined(*told, between=" · ")] if part.tone is Tone.WAITING else told
    card = Part(
        title, lines, Tone.WAITING if any(part.tone is Tone.WAITING for part in public) else Tone.NEUTRAL, TABLE
    )
    return replace(reply, parts=(card, *(part for part in reply.parts if part.audience != TABLE)))


def tell_victim(turn: Turn, victim: Character, title: str, *lines: Line, tone: Tone = Tone.BAD) -> Reply:
    """The table sees nothing of a hidden action, so its victim's player is told what befell them, but not from whom."""
    if not turn.hidden or victim.is_npc:
        return Reply()
    return say(title, *lines, "The others have not been told.", tone=tone, to=player_of(victim))
