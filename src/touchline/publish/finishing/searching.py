"""Make search find prose rather than code, under the names that readers type."""

import csv
import json
import re
import unicodedata
from functools import cache
from html import escape
from pathlib import Path

from touchline.paths import BUNDLED
from touchline.publish.finishing.markup import plain_text, read_page

_FOLD = re.compile(r'<details class="code-fold".*?<code\b[^>]*>(.*?)</code>', re.S)
_ALSO = "\nAlso known as: "


def refine_search(output: Path) -> None:
    """Keep the search index to published prose, and add other ways to write the names in it."""
    path = output / "search.json"
    if not path.exists():
        return
    html_of, code_in = cache(lambda name: read_page(output / name)), cache(_folded_code)

    def is_published(href: str) -> bool:
        # Rendering one page leaves its earlier sections in the index, hidden or deleted or not.
        name, _, anchor = href.partition("#")
        return bool(html_of(name)) and (not anchor or f'id="{anchor}"' in html_of(name))

    entries = [entry for entry in json.loads(path.read_bytes()) if is_published(entry["href"])]
    for entry in entries:
        text = entry["text"]
        if "Code\n" in text:
            for code in code_in(html_of(entry["href"].partition("#")[0])):
                text = text.replace(f"Code\n{code}", "")
        entry["text"] = with_other_names(text)
        # Only an exact title or section is sure to come first, and readers type load or tl.load.
        if entry.get("section", "").startswith("tl."):
            entry["title"] = entry["section"].rpartition(".")[2]
    path.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")


def with_other_names(text: str) -> str:
    """A search entry's text, followed by its clubs' other names and its words without accents.

    Examples
    --------
    >>> with_other_names("Agüero scored.").splitlines()
    ['Agüero scored.', 'Also known as: Aguero']
    """
    text = text.partition(_ALSO)[0]
    words = [word for word in re.findall(r"\w+", text) if not word.isascii()]
    names = [re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word)) for word in words]
    names += [name for club, others in _aliases() if club in text for name in others]
    new = [escape(name, False) for name in dict.fromkeys(names) if name not in text]
    return f"{text}{_ALSO}{', '.join(new)}" if new else text


def _folded_code(html: str) -> list[str]:
    """Each folded cell as the index holds it, the longest first since one may start another."""
    cells = _FOLD.findall(html)
    plain = [escape(plain_text(cell), quote=False) for cell in cells]
    return sorted(plain, key=len, reverse=True)


@cache
def _aliases() -> list[tuple[str, list[str]]]:
    with (BUNDLED / "data" / "aliases.csv").open(encoding="utf-8") as file:
        return [(row["club"], row["aliases"].split("|")) for row in csv.DictReader(file)]
