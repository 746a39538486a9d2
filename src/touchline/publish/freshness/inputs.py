"""What a page's results depend on that can be known without running it."""

import json
import os
import re
import sys
from functools import cache
from pathlib import Path

from packaging.utils import canonicalize_name

from touchline.files import fingerprint
from touchline.publish.freshness.files import digest, entries, name_of
from touchline.publish.site.command import last_command
from touchline.publish.site.pages import Page

Inputs = dict[str, str]

EXECUTE, EXTENSION_DEFAULTS = "execute settings", "the extension's settings"
# Beside a post these are for the browser. If its code opens one, that is seen when it runs.
_FOR_THE_BROWSER = {".css", ".scss", ".js", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}
_READS_VARIABLES = re.compile(r"\b(?:environ|getenv|expandvars)\b")


def is_dated(page: Page) -> bool:
    """Whether the page is a record of its day, whose numbers an upgrade must leave alone."""
    usual = "true" if page.name.startswith("reports/") else "false"
    return str(page.settings.get("dated", usual)).lower() == "true"


def declared_inputs(page: Page) -> Inputs:
    """The files beside a page, and the settings, parameters and environment that it runs with."""
    beside = _files_under(page.source.parent) if page.has_own_folder else []
    files = {name_of(path, page.site): digest(path) for path in beside if path not in page.parts}
    command = last_command(page.site)
    own = {key: value for key, value in page.own_execute.items() if key != "freeze"}
    where = [page.layers[0].get("project", {}).get("execute-dir"), command.values("--execute-dir")]
    parameters = command.values("-P", "--execute-param") + [
        digest(Path(command.folder, name)) for name in command.values("--execute-params")
    ]
    has_parameters = re.search(r"#\s*\|.*\bparameters\b", page.text)
    environments = ["_environment", *(f"_environment-{name}" for name in command.profiles)]
    return files | {
        EXECUTE: summary([own, where]),
        EXTENSION_DEFAULTS: summary(
            {k: v for k, v in page.execute.items() if k not in page.own_execute}
        ),
        "parameters": summary(parameters if has_parameters else []),
        "the environment": summary(_environment_lines(page, environments)),
    }


def local_inputs(page: Page) -> Inputs:
    """What is particular to this machine, and may be secret: the variables that a page names."""
    named = sorted(_variables_named(page))
    # Quarto's own variables differ from one step of a render to the next.
    names = [name for name in named if name == "QUARTO_PROFILE" or not name.startswith("QUARTO_")]
    variables = {f"${name}": summary(os.environ.get(name)) for name in names}
    return variables | {
        "_environment.local": summary(_environment_lines(page, ["_environment.local"]))
    }


@cache
def installed() -> dict[str, str]:
    """The version of Python, and of each library."""
    from importlib.metadata import distributions

    versions = {"python": sys.version.partition(" ")[0]}
    for library in distributions():
        # Parsing all the metadata would cost a quarter of a second on every render.
        text = library.read_text("METADATA") or library.read_text("PKG-INFO") or ""
        name, version = (re.search(rf"^{key}: (\S+)", text, re.M) for key in ("Name", "Version"))
        if name and version:
            versions.setdefault(canonicalize_name(name[1]), version[1])
    return versions


def summary(value: object) -> str:
    """A fingerprint of anything that JSON can hold."""
    return fingerprint(json.dumps(value, sort_keys=True))


def _environment_lines(page: Page, names: list[str]) -> list[str]:
    paths = filter(Path.is_file, (page.site / name for name in names))
    lines = [line for path in paths for line in path.read_text("utf-8", "replace").splitlines()]
    if is_dated(page):  # A variable that is added for another post must not move a record.
        defined = (re.match(r"\s*(?:export +)?(\w+) *=.*", line) for line in lines)
        return [line[0] for line in defined if line and line[1] in _variables_named(page)]
    return lines


def _variables_named(page: Page) -> set[str]:
    reads_any = _READS_VARIABLES.search(page.text)
    return set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", page.text)) if reads_any else set()


def _files_under(folder: Path) -> list[Path]:
    """The files of a post's folder, without those of any other post inside it."""
    files = [e for e in entries(folder) if e.is_file() and e.suffix.lower() not in _FOR_THE_BROWSER]
    for entry in entries(folder):
        if entry.is_dir() and not (entry / "index.qmd").exists():
            files += _files_under(entry)
    return files
