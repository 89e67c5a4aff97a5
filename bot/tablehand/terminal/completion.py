"""Tab completion, from the same definitions as Discord's autocomplete."""

from collections.abc import AsyncGenerator, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tablehand.refusal import Refusal
from tablehand.terminal import lines
from tablehand.terminal.session import Session


class CommandCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Commands, and the words that start other lines."""
        typed = document.text_before_cursor.lower()
        starts = {f"/{name} ": each.description for name, each in sorted(self._session.engine.catalogue.listed.items())}
        starts |= {
            "as ": "Be another user",
            "in ": "Go to a channel",
            "dice ": "Enter faces",
            "press ": "Press a button",
        }
        for start, meaning in starts.items():
            if start.startswith(typed) and start != typed:
                yield Completion(start, -len(typed), display_meta=meaning)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        found = list(self.get_completions(document, complete_event))
        if not found and document.text.startswith("/"):
            try:
                found = await self._options(document.text_before_cursor)
            except Refusal:
                return
        for completion in found:
            yield completion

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
