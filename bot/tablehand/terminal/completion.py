"""Tab completion, from the same definitions as Discord's autocomplete."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.terminal import lines
from tablehand.terminal.buttons import live_labels
from tablehand.terminal.session import Session

_OTHER_LINES = {
    "as ": "Be another user",
    "in ": "Go to a channel",
    "dice ": "Enter faces",
    "press ": "Press a button",
    "submit ": "Send the open form",
}


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session
        commands = sorted(session.engine.catalogue.listed.items())
        self._starts = {f"/{name} ": command.description for name, command in commands} | _OTHER_LINES

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Commands, and the words that start other lines."""
        typed = document.text_before_cursor.lstrip().lower()
        for start, meaning in self._starts.items():
            if start.startswith(typed) and start != typed:
                yield Completion(start, -len(typed), display_meta=meaning)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        found = list(self.get_completions(document, complete_event))
        line = document.text_before_cursor.lstrip()
        word, rest = lines.first_word(line)
        # A line that cannot be read yet has no completions.
        with suppress(Refusal):
            if not found and word.startswith("/"):
                found = await self._options(line)
            elif not found and word == "press":
                found = await self._buttons(rest)
        for completion in found:
            yield completion

    async def _buttons(self, typed: str) -> list[Completion]:
        session = self._session
        labels = await live_labels(session.engine, session.request, session.shown)
        return [Completion(label, -len(typed)) for label in names.suggestions(typed, labels)]

    async def _options(self, line: str) -> list[Completion]:
        engine = self._session.engine
        command, text = lines.split_command(engine.catalogue, line)
        *done, last = lines.spans(text, command.options)
        others = {span.option: text[span.start : span.end].strip().strip('"') for span in done if span.option}
        value, word = text[last.start :], text.rpartition(" ")[2]
        found = [
            Completion(f"{name}:", -len(word), display_meta=option.kind.description)
            for name, option in command.options.items()
            if name.startswith(word.lower()) and name not in (*others, last.option)
        ]
        if current := last.option or next(iter(command.options), None):
            offers = await engine.suggest(self._session.request, command.name, current, value.strip(' "'), others)
            found += [
                Completion(offer.value, -len(value), display=offer.label)
                for offer in offers
                if offer.value != value.strip()
            ]
        return found
