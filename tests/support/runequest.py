"""Characters for RuneQuest tests. Their load puts them at fatigue 2, which changes no roll."""

from types import SimpleNamespace

from tablehand.rules.runequest.stat_block import LAYOUT

# 12 HP: legs, abdomen and head 4, chest 5, arms 3. No damage modifier, and strike rank 5.
PLAIN = {"str": 12, "con": 12, "siz": 12, "dex": 10, "enc": 6}
SWORD = "sword 60% (1d8+1, slash, parry 50%, ap 8, sr 2)"


def add(table, name, stats="", player=None, **changed):
    numbers = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in (PLAIN | changed).items())
    return table(f'/char new name:{name} stats:"{numbers}, {stats}"' + (f" player:{player}" if player else ""))


def next_round(table):
    """Move the fight on to the next round, and return that answer."""
    now = table("/fight show")["round"]
    while (answer := table("/fight next"))["round"] == now:
        pass
    return answer


# No RuneQuest field reads the table's documents.
_NO_TABLE = SimpleNamespace(document=None)


def apply_items(sheet, items):
    return LAYOUT.apply(_NO_TABLE, sheet, items)


def stat_block(sheet, *, current):
    return LAYOUT.stat_block(_NO_TABLE, sheet, current=current)
