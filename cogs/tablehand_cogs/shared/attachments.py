"""Files to and from users, within Discord's limit of 10 MiB."""

import gzip
import io
import json
import re
import zlib
from typing import Any

from tablehand.engine.reply import File
from tablehand.engine.request import Upload
from tablehand.refusal import Refusal

MIB = 2**20
LARGEST_FILE = 9 * MIB
LARGEST_UNPACKED = 64 * MIB


def file_name(name: str, extension: str) -> str:
    """A name that any system can save."""
    stem = re.sub(r"\W+", "-", name).strip("-")
    return f"{stem or 'tablehand'}.{extension}"


def json_file(name: str, data: Any) -> File:
    """Indented for reading, and compressed if it would otherwise be too large to send."""
    content = json.dumps(data, indent=2, ensure_ascii=False).encode() + b"\n"
    if len(content) <= LARGEST_FILE:
        return File(file_name(name, "json"), content)
    if len(content) > LARGEST_UNPACKED or len(packed := gzip.compress(content, 6)) > LARGEST_FILE:
        raise Refusal(
            f"That is too much for one file, which holds {LARGEST_UNPACKED // MIB} MiB of text "
            f"compressed to {LARGEST_FILE // MIB} MiB. Delete what you no longer need, then try again."
        )
    return File(file_name(name, "json.gz"), packed)


def unpacked(upload: Upload) -> bytes:
    if not upload.name.lower().endswith(".gz"):
        return upload.content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(upload.content)).read(LARGEST_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"{upload.name} is damaged or is not a gzip file. Download it again.") from None
    if len(content) > LARGEST_UNPACKED:
        raise Refusal(f"{upload.name} unpacks to more than the limit of {LARGEST_UNPACKED // MIB} MiB.")
    return content


def text_of(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line} is not UTF-8 text. Save the file as plain text, with UTF-8 as its encoding."
        ) from None
