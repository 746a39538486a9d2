"""An author's files of rules: one given by its path, and those in a site's ``_rules`` folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from touchline.data.competitions import label_key
from touchline.data.readers.text import read_text
from touchline.errors import TouchlineError
from touchline.paths import site_around

OWN_RULES = "_rules"
SUFFIXES = {".yml", ".yaml"}


def given_file(name: str) -> Path | None:
    """The file that a choice of rules points to, unless it is only a name."""
    if not (Path(name).is_file() or Path(name).suffix in SUFFIXES):
        return None
    if not (path := Path(name).expanduser()).is_file():
        raise TouchlineError(f"There is no file of rules at {name}.")
    return path


def own_files() -> list[Path]:
    """The files in the ``_rules`` folder of the site that holds the working directory."""
    site = site_around(Path.cwd()) or Path.cwd()
    # The folder is asked for even if absent, so that a page is known to depend on it.
    with suppress(FileNotFoundError), os.scandir(site / OWN_RULES) as found:
        return sorted(path for path in map(Path, found) if path.suffix.lower() in SUFFIXES)
    return []


def own_file(*labels: str) -> Path | None:
    """The site's file for the first of these labels that has one, by its name or its ``names``."""
    known = {}
    for path in own_files():
        stated = read_rules(path)
        others = stated.get("names") or []
        for name in [stated.get("name", ""), *(others if isinstance(others, list) else [others])]:
            known[label_key(str(name))] = path
        known[label_key(path.stem)] = path
    return next((known[key] for key in map(label_key, labels) if key and key in known), None)


def read_rules(path: Path) -> dict[str, Any]:
    """What a file states, not yet checked."""
    try:
        stated = yaml.safe_load(read_text(path)) or {}
    except (yaml.MarkedYAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", error)
        raise TouchlineError(f"{path}{line}: this is not valid YAML: {problem}.") from None
    if not isinstance(stated, dict):
        raise TouchlineError(f"{path} must hold one rule a line, such as `win: 2`.")
    return stated
