"""Small files that come with the package: typed matches and fitted parameters."""

import json
from pathlib import Path
from typing import Any

from touchline.errors import TouchlineError, suggest
from touchline.files import write_whole
from touchline.paths import BUNDLED

TYPED_MATCHES = BUNDLED / "data" / "timelines"
EXPECTANCY_PARAMETERS = BUNDLED / "data" / "expectancy.json"


def typed_match_file(name: str) -> Path:
    """The file of a typed match that comes with Touchline, to read or to pass to ``load``.

    Parameters
    ----------
    name
        The file's name, without ``.txt``.

    Returns
    -------
    Path
        Of a text file, which also shows how to type a match of your own.

    Examples
    --------
    >>> tl.typed_match_file("everton-wimbledon-1994").name
    'everton-wimbledon-1994.txt'
    """
    files = {path.stem: path for path in TYPED_MATCHES.glob("*.txt")}
    if name not in files:
        raise TouchlineError(f"No typed match is named '{name}'. {suggest(name, files)}")
    return files[name]


def expectancy_parameters() -> dict[str, Any]:
    """What ``touchline rebuild expectancy`` last wrote."""
    parameters: dict[str, Any] = json.loads(EXPECTANCY_PARAMETERS.read_text(encoding="utf-8"))
    return parameters


def save_expectancy_parameters(parameters: dict[str, Any]) -> Path:
    """Overwrite the shipped parameters, and return their file."""
    write_whole(EXPECTANCY_PARAMETERS, json.dumps(parameters, indent=1) + "\n")
    return EXPECTANCY_PARAMETERS
