"""Give new results their record, from the notes taken before the page ran and while it did."""

import hashlib
import re
from dataclasses import asdict
from functools import cache
from typing import Any

from packaging.utils import canonicalize_name

from touchline.data.catalogue import dataset
from touchline.publish.freshness import prose
from touchline.publish.freshness.figures import tidy_figures
from touchline.publish.freshness.inputs import (
    declared_inputs,
    installed,
    local_inputs,
    summary,
)
from touchline.publish.freshness.record import (
    Record,
    notes_file,
    read_json,
    read_stored,
    write_json,
)
from touchline.publish.site.pages import Page

# Without these, executing an unchanged page gives no diff.
_RANDOM_ID = re.compile(r"(?m)^([ \t]*:::+ \{)#[0-9a-f]{8} (?=\.cell)")
# IPython's version comes with the kernel, which nobody pins, and shapes no number.
_KERNEL = {"ipython", "ipykernel", "matplotlib-inline"}


def declare(page: Page) -> None:
    """Note the inputs now, so that an edit made while the page runs leaves it stale."""
    source = {"hash": quarto_hash(page), "stored": summary(read_stored(page)), "text": page.text}
    used = {"inputs": declared_inputs(page), "local": local_inputs(page), "versions": installed()}
    write_json(notes_file(page, "declared"), {**source, **used})


def settle(page: Page) -> None:
    """If Quarto has just executed the page, record what the new results came from."""
    stored, before = read_stored(page), read_json(notes_file(page, "declared"))
    is_new = stored and before and "record" not in stored and summary(stored) != before["stored"]
    # A notebook is hashed once Quarto has saved its new outputs in it.
    if is_new and stored["hash"] in {before["hash"], quarto_hash(page)}:
        result = stored["result"]
        result["markdown"] = _RANDOM_ID.sub(r"\1", result["markdown"])
        # Quarto names one folder or the other, depending on whether there were earlier results.
        result["supporting"] = [name.removesuffix("/figure-html") for name in result["supporting"]]
        tidy_figures(page.stored_figures, result["markdown"])
        during = read_json(notes_file(page, "read"))
        record = _record(page, before, during, result["markdown"])
        loaded = _versions(during.get("loaded", []), before)
        loaded["python"] = before["versions"]["python"]
        local = {"for": summary(record.inputs), "inputs": before["local"], "libraries": loaded}
        write_json(notes_file(page, "local"), local)
        write_json(page.stored, stored | {"record": asdict(record)})
    for kind in ("declared", "read"):
        notes_file(page, kind).unlink(missing_ok=True)


def quarto_hash(page: Page) -> str:
    """The hash by which Quarto tells whether stored results belong to a page's text."""
    text = page.source.read_bytes().replace(b"\r\n", b"\n")
    return hashlib.md5(text, usedforsecurity=False).hexdigest()


def _record(page: Page, before: dict[str, Any], during: dict[str, Any], markdown: str) -> Record:
    text, inputs = before["text"], before["inputs"]
    if not during:
        return Record(summary(text), inputs=inputs, unknown="its kernel does not say what it reads")
    if during["unknown"]:
        inputs = inputs | declared_inputs(page)  # Another program may have written beside it.
    inputs = {k: v for k, v in inputs.items() if k not in during["outputs"]} | during["inputs"]
    values = [prose.inline_markdown(shown) for shown in during["inline"]]
    pieces = prose.find_pieces(text, markdown, values, page.execute.get("output") == "asis")
    libraries = _versions(during["imported"], before)
    return Record(
        text=summary(text),
        code=prose.code_digest(text),
        inputs=dict(sorted(inputs.items())),
        searches=dict(sorted(during["searches"].items())),
        libraries={name: version for name, version in libraries.items() if name not in _KERNEL},
        outputs=during["outputs"],
        downloads={name: dataset(name).download_bytes for name in during["datasets"]},
        unknown=during["unknown"],
        pieces=pieces if page.source.suffix == ".qmd" else [],
    )


def _versions(modules: list[str], before: dict[str, Any]) -> dict[str, str]:
    """The version, when the render began, of each library that provides one of these modules."""
    names = {canonicalize_name(name) for module in modules for name in _providers().get(module, [])}
    known = names & before["versions"].keys() - {"touchline"}
    return {name: before["versions"][name] for name in sorted(known)}


@cache
def _providers() -> dict[str, list[str]]:
    from importlib.metadata import packages_distributions

    return dict(packages_distributions())
