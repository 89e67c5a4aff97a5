"""Exports and imports through real files, as the terminal does them."""

import json


def attached(answer):
    """The one file of an answer, which only its caller gets."""
    assert not answer.outcome.public_files
    (file,) = answer.outcome.private_files
    return file


def saved(table, content, name="upload.json"):
    """The path of a file that holds bytes, text or JSON data."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content, indent=2)
    path = table.path.parent / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def exported(table, channel="table"):
    return json.loads(attached(table("/table export", channel=channel)).content)


def line_of(data, text):
    """The first line of the saved data that holds the text."""
    return next(number for number, line in enumerate(json.dumps(data, indent=2).split("\n"), 1) if text in line)
