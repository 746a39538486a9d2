"""Files to bytes, and bytes to text."""

import gzip
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from touchline.errors import TouchlineError

# What spreadsheets and editors write. A longer list guesses wrong: with cp1250 in it, most Western
# files that have a name such as La Coruña or Liège are garbled.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
JSON_SUFFIXES = {".json", ".jsonl", ".gz"}
_BLANK = re.compile(r"\s*")


def short_names(paths: list[Path]) -> list[str]:
    """What messages call each file: its name, with only as many folders as tell them apart."""
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        names = ["/".join(path.parts[-depth:]) for path in paths]
        if len(set(names)) == len(names):
            break
    return names


def read_bytes(path: Path, size: int = -1) -> bytes:
    """The file's content, or its first ``size`` bytes, unpacked if it is gzipped."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise TouchlineError(f"{path} cannot be read: {error}.") from error


def read_text(path: Path) -> str:
    """The file's text, whichever of the usual encodings it was saved in."""
    content = read_bytes(path)
    if b"\0" not in content:  # Nothing but UTF-16 is valid UTF-8 by chance.
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    text = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None:
        raise TouchlineError(f"{path} is not text in a usual encoding. Save it as UTF-8.")
    return str(text)


def json_values(path: Path) -> list[Any]:
    """Each JSON value in the file, whether it stands alone, in a list or on a line of its own."""
    text, position, found = read_text(path), 0, []
    try:
        while (blank := _BLANK.match(text, position)) and blank.end() < len(text):
            value, position = json.JSONDecoder().raw_decode(text, blank.end())
            found += value if isinstance(value, list) else [value]
    except (json.JSONDecodeError, RecursionError) as error:
        raise TouchlineError(f"{path} is damaged or cut short ({error}). Save it again.") from None
    return found
