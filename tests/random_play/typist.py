"""Types random commands. It knows none by name: all comes from the catalogue, autocomplete and the game's data."""

import tablehand_data
from tablehand.engine.character_options import Several, Someone
from tablehand.engine.options import Attachment, Channel, Flag, User, Whole
from tablehand.engine.request import Caller, Place, Request
from tablehand.terminal import lines
from tablehand.terminal.session import SERVER
from tablehand_grammar.stat_block import parse_items

SILLY = [
    *("0", "-1", "1.5", "999", "1000000", "9" * 30, "1e9", "nan", "inf", "²", "٣", "50%", "1/0", "1,2,3", "-"),
    *("d0", "0d6", "1d6-100", "1000d1000", "1d6!", "2d6 vs 7", "3#1d4", "1d4; 1d6", "@body", "4dF", "1d6/0"),
    *("all", "none", "default", "no", "x", ",", "a, a", "()", "x (", "x ()", "x 0", "x -1", "0 x", "x 1d6", "x 50%"),
    *("@everyone", "**_`|", "{0}{x}%s", "'; --", "=1+1", "\\", '"', "a\nb", "🎲" * 30, "\u200b", "İß", "a:b/c"),
    *("*" * 40, "x" * 41, "*x " * 66, "_" * 300, "y 1, " * 900),
]
PLAIN = ["1", "2", "3", "5", "12", "1d6", "2d6+1", "Fox", "Wolf pack"]


def quoted(value):
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _written(options):
    return " ".join(f"{name}:{quoted(value)}" for name, value in options.items())


def line_for(command, options):
    return f"/{command.name} {_written(options)}"


class Typist:
    def __init__(self, table, random, system, party, users, channels):
        self.table, self.random, self.users, self.channels = table, random, users, channels
        self.blocks = [character["stats"] for character in party]
        # The rule texts quote stat block items, among other things, that the party may not have.
        quoted_in_rules = (span for rule in tablehand_data.reference(system) for span in rule["text"].split("`")[1::2])
        self.items = [item for block in self.blocks for item in parse_items(block)]
        self.rule_examples = [span for span in quoted_in_rules if not set(span) & set("/:")] or ["xp 3"]
        self.files = [table.path.with_name("missing")]

    def options(self, command, user, like):
        """Its example with some options changed, or options made from nothing. Characters are those in `like`."""
        example = lines.read_options(command.example, command.options, lines.free_text(command))
        follows_example, chosen = self.random.random() < 0.6, {}
        extra_chance = self.random.choice((0, 0.1, 0.3))
        # Who acts comes first, since the other options' suggestions depend on it.
        for name, option in sorted(command.options.items(), key=lambda each: each[0] != "by"):
            is_usual = option.required or (follows_example and name in example)
            needs_actor = option.kind.has_default and user == "GM" and self.random.random() < 0.9
            if name in like and isinstance(option.kind, Someone):
                chosen[name] = like[name]
            elif is_usual or needs_actor or self.random.random() < extra_chance:
                chosen[name] = self._value(command, option, example.get(name), user, chosen)
        return chosen

    def form(self, form):
        values = {field.option: self._form_value(field) for field in form.fields}
        return f"submit {_written(values)}"

    def _form_value(self, field):
        if field.value:
            kept = [line for line in field.value.split("\n") if self.random.random() < 0.9]
            return "\n".join([*kept, self._item()])
        if self.random.random() < 0.2:
            return self.random.choice([*PLAIN, *SILLY])
        return self.random.choice(["", "", field.hint, self.random.choice(PLAIN)])

    def _value(self, command, option, example, user, others):
        kind, pick = option.kind, self.random.choice
        if self.random.random() < 0.07:
            return pick(SILLY)
        if isinstance(kind, Whole):
            small = self.random.randint(max(kind.low, min(1, kind.high)), max(kind.low, min(8, kind.high)))
            return pick([small, small, small, example or small, example or small, kind.low, kind.high])
        fixed = {Flag: ("true", "true", "false"), User: self.users, Channel: (*self.channels, "notes")}
        for base, values in (fixed | {Attachment: self.files}).items():
            if isinstance(kind, base):
                return pick(values)
        if option.name == "stats":
            return pick([pick(self.blocks), example or self._item(), self._item(), self._item()])
        offers = self._suggestions(command, option, user, others)
        if isinstance(kind, Several) and len(offers) > 1 and self.random.random() < 0.2:
            return ", ".join(self.random.sample(offers, 2))
        if offers and (isinstance(kind, Someone) or not example or self.random.random() < 0.7):
            return pick(offers)
        return example if example and self.random.random() < 0.8 else pick(PLAIN)

    def _suggestions(self, command, option, user, others):
        request = Request(Caller(user, user), Place("table", SERVER))
        typed = {name: str(value) for name, value in others.items()}
        offers = self.table.wait(self.table.engine.suggest(request, command.name, option.name, "", typed))
        return [offer.value for offer in offers]

    def _item(self):
        """One item of the party's sheets: as it is, taken away, or with another value."""
        item = self.random.choice(self.items)
        value = self.random.choice([*PLAIN[:5], *SILLY[:15]])
        return self.random.choice(
            [
                str(item),
                self.random.choice(self.rule_examples),
                f"no {item.name}",
                f"{item.name} {value}",
                "auto defend",
                "hp 1",
            ]
        )
