"""The options that the /char commands share."""

from typing import Annotated

from tablehand.engine.character_options import Acting, Someone
from tablehand.engine.command import Group
from tablehand.engine.options import Text, User
from tablehand.engine.reply import Button
from tablehand.rules.character import Character

char = Group("char", "Characters and their sheets")


LONGEST_BLOCK = 6_000


Played = Annotated[Character, Someone("Which character", "played")]


Own = Annotated[Character, Acting("Which character, if not yours")]


Name = Annotated[str, Text("The character's name", 100)]


Stats = Annotated[str, Text("A stat block, such as body 6, mind 8, dr 1", LONGEST_BLOCK, lines=True)]


Player = Annotated[str | None, User("GMs: whose character it is")]

PLAY = Button("Play", "play")
PASTE_OWN = Button("Paste my character", "char paste own", primary=True)
