"""Summoned creatures in play: arriving, joining the fight, holding their summoner's attention, and leaving."""

from collections import Counter
from collections.abc import Sequence

from tablehand.engine.context import Context
from tablehand.engine.fight import MAX_FIGHTERS, Fight, Slot, current_fight, this_round
from tablehand.engine.reply import Reply, say
from tablehand.engine.sheets import apply_items
from tablehand.engine.system import system_of
from tablehand.engine.turn import Turn
from tablehand.names import key
from tablehand.refusal import Refusal
from tablehand.rules.tristat import summoning as rules
from tablehand.rules.tristat.creature_lists import pieces
from tablehand.rules.tristat.exorcism import is_exorcised, make_extraplanar
from tablehand.rules.tristat.nouns import known_as
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import Bestiary, Kind, Summons
from tablehand.text import code, listing, shorten
from tablehand_grammar.stat_block import parse_items

# The level of Concentration that rules a command out. The rest are the use of other powers, which level 2 stops.
_STOPPED_AT = {"tristat attack": 1, "tristat check": 3, "summon call": len(rules.CONCENTRATION) + 1}
_OTHERS_STOPPED_AT = 2


def creatures_of(context: Context, summoner: Sheet) -> list[Sheet]:
    roster = context.roster(Sheet)
    return [creature for id in context.document(Summons, summoner.id).present if (creature := roster.maybe(id))]


def kinds_held(context: Context, summoner: Sheet) -> list[str]:
    """The kind of each creature that takes a slot: those on their way do, and those exorcised do not."""
    summons = context.document(Summons, summoner.id)
    here = [summons.present[each.id] for each in creatures_of(context, summoner) if not is_exorcised(each)]
    return here + summons.coming


def chosen(context: Context, summoner: Sheet, typed: str) -> list[Sheet]:
    """The creatures that a list means, by name ("Fox 2") or by kind ("2 fox", "foxes", "all fox")."""
    found = {each.id: each for piece in pieces(typed) for each in _meant_by(context, summoner, piece)}
    if not found:
        raise Refusal(f"Name the creatures, as in {code('Fox 1, 2 badger')}.")
    return list(found.values())


def _meant_by(context: Context, summoner: Sheet, piece: str) -> list[Sheet]:
    own, kinds = creatures_of(context, summoner), context.document(Summons, summoner.id).present
    if by_name := [each for each in own if key(piece) in (key(each.name), key(f"all {each.group}"))]:
        return by_name
    count, _, rest = piece.lower().partition(" ")
    if not (count == "all" or count.isdecimal()):
        count, rest = "", piece.lower()
    of_kind = [each for each in own if known_as(rest, [kinds[each.id]]) or piece.lower() == "all"]
    if not of_kind or (count.isdecimal() and not 0 < int(count) <= len(of_kind)):
        raise Refusal(f"{summoner.name} did not summon {shorten(piece, 60)}. See {code('/summon list')}.")
    if not count and len(of_kind) > 1 and rest == kinds[of_kind[0].id]:
        raise Refusal(f"There are {len(of_kind)} of those. Name one, or write {code(f'all {rest}')}.")
    return of_kind[-int(count) :] if count.isdecimal() else of_kind


def fight_of(context: Context, sheet: Sheet) -> Fight | None:
    fight = current_fight(context)
    return fight if fight and sheet.id in fight.fighters else None


def brought_this_round(context: Context, summoner: Sheet) -> int:
    summons = context.document(Summons, summoner.id)
    return summons.brought if fight_of(context, summoner) and summons.round == this_round(context) else 0


def _make(turn: Turn, summoner: Sheet, kind: Kind, count: int) -> list[Sheet]:
    roster, group = turn.roster(Sheet), kind.name.capitalize()
    made = roster.add_numbered(group, count, summoner.player)
    # "all Fox" must not mix two summoners' foxes, or neither could command theirs with it.
    own = turn.document(Summons, summoner.id).present
    others = [each for each in roster.where("group", group) if each.id not in own and each not in made]
    if any(roster.knows(each) for each in others):
        group = f"{summoner.name}'s {kind.name}"
    items = parse_items("\n".join([*kind.stats, *kind.skills]))
    for creature in made:
        creature.group, creature.lent_to = group, summoner.lent_to
        apply_items(turn, creature, items)
        if kind.is_demon:
            make_extraplanar(creature)
    return made


def _join_fight(turn: Turn, summoner: Sheet, newcomers: list[Sheet]) -> None:
    """A summoner's creatures share one turn, straight after the summoner's."""
    fight = fight_of(turn, summoner)
    if not fight or not (joining := [each.id for each in newcomers][: max(0, MAX_FIGHTERS - len(fight.fighters))]):
        return
    if earlier := [each for each in turn.document(Summons, summoner.id).present if each in fight.fighters]:
        place = fight.place_of(earlier[0])
        fight.order[place] = Slot(members=fight.order[place].members + joining, score=fight.order[place].score)
    else:
        place = fight.place_of(summoner.id)
        fight.insert(place + 1, Slot(members=joining, score=fight.order[place].score))


def bring(turn: Turn, summoner: Sheet, *, at_once: bool = False) -> list[Sheet]:
    """As many as this round still allows. Outside a fight no rounds are counted, and they all come."""
    summons, bestiary = turn.document(Summons, summoner.id), turn.document(Bestiary, summoner.id)
    arriving = summons.coming
    if fight_of(turn, summoner) and not at_once:
        already = brought_this_round(turn, summoner)
        arriving = arriving[: max(0, rules.per_round(turn.document(TriStatSettings), summoner) - already)]
        summons.round, summons.brought = this_round(turn), already + len(arriving)
    summons.coming = summons.coming[len(arriving) :]
    summons.present = {each.id: summons.present[each.id] for each in creatures_of(turn, summoner)}
    arrived: list[Sheet] = []
    for name, count in Counter(arriving).items():
        made = _make(turn, summoner, bestiary.kind_called(name), count)
        summons.present |= {creature.id: name for creature in made}
        arrived += made
    if not at_once:
        _join_fight(turn, summoner, arrived)
    return arrived


def bring_the_rest(turn: Turn, summoner: Sheet, *, at_once: bool = False) -> Reply:
    if not turn.document(Summons, summoner.id).coming or not (arrived := bring(turn, summoner, at_once=at_once)):
        return Reply()
    return say(f"More answer {summoner}'s call", listing(arrived))


def send_away(turn: Turn, summoner: Sheet, creatures: Sequence[Sheet]) -> None:
    summons = turn.document(Summons, summoner.id)
    for creature in creatures:
        del summons.present[creature.id]
        if fight := fight_of(turn, creature):
            fight.take_out([creature.id])
        system_of(turn).before_deleting(turn, creature)
        turn.roster(Sheet).delete(creature)


def send_all_away(turn: Turn, summoner: Sheet) -> list[Sheet]:
    creatures = creatures_of(turn, summoner)
    send_away(turn, summoner, creatures)
    turn.document(Summons, summoner.id).coming = []
    return creatures


def require_attention(turn: Turn, summoner: Sheet, command: str) -> None:
    """Refuse what the summoner cannot do while concentrating on their creatures."""
    if not kinds_held(turn, summoner):
        return
    if (level := rules.concentration(summoner)) >= _STOPPED_AT.get(command, _OTHERS_STOPPED_AT):
        raise Refusal(
            f"{summoner.name} is concentrating on their creatures (level {level}: {rules.CONCENTRATION[level - 1]}). "
            f"Let them go first with {code('/summon dismiss')}."
        )


def lose_if_down(turn: Turn, summoner: Sheet) -> Reply:
    if not (kinds_held(turn, summoner) and system_of(turn).is_out(turn, summoner) and rules.concentration(summoner)):
        return Reply()
    gone = send_all_away(turn, summoner)
    return say(f"{summoner}'s creatures vanish", f"Nobody is concentrating on {listing(gone) or 'them'} any more.")
