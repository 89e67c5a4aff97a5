"""What a release promises to every later one, as plain data."""

from pydantic_core import to_jsonable_python

from tablehand.engine.options import Choice
from tablehand.rules.character import Character
from tablehand.rules.document import Document
from tablehand_cogs import catalogue


def _descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *_descendants(child))]


def document_kinds(system):
    sheet = catalogue().systems[system].sheet
    named = (kind for kind in _descendants(Document) if "kind" in vars(kind) and kind.__module__.startswith("tableh"))
    return {kind.kind: kind for kind in named} | {Character.kind: sheet}


def _options(name, signature):
    yield name
    for option in signature.options.values():
        yield f"{name} {option.name}:"
        if isinstance(option.kind, Choice):
            yield from (f"{name} {option.name}:{word}" for word in option.kind.words)


def names():
    """Every command, question, option and choice. Stored buttons and entries use them too."""
    known = catalogue()
    commands = (name for each in known.commands.values() for name in _options(f"/{each.name}", each.signature))
    prompts = (name for each in known.prompts.values() for name in _options(each.name, each.signature))
    return sorted({*commands, *prompts})


def defaults():
    """Each stored field and setting with its default. Stored data leaves defaults out, so they can never change."""
    kinds = {name: kind for name, kind in document_kinds("tristat").items() if name != Character.kind}
    kinds |= {f"{name} sheet": system.sheet for name, system in catalogue().systems.items()}
    return {
        f"{name}: {field}": "required"
        if info.is_required()
        else to_jsonable_python(info.get_default(call_default_factory=True))
        for name, kind in sorted(kinds.items())
        for field, info in kind.model_fields.items()
    }
