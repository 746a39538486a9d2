"""Write files into a site without losing what its author had there."""

import sys
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from touchline.files import fingerprint, replacing, write_whole

# Quarto neither renders nor publishes a folder whose name starts so.
KEPT = "_kept"


def write_keeping(site: Path, folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files into a folder. Any that held something else are first copied, with a word."""
    if not folder.exists():
        _write_folder(folder, files)
        return
    found = {name: (folder / name).read_bytes() for name in files if (folder / name).exists()}
    # Git on Windows changes line endings, which is no edit.
    replaced = {n: old for n, old in found.items() if fingerprint(old) != fingerprint(files[n])}
    if replaced:
        places = (site / KEPT / f"{folder.resolve().name}-{number}" for number in count(1))
        kept = next(place for place in places if not place.exists())
        # A copy of data that git ignores must not be committed in their place.
        write_whole(site / KEPT / ".gitignore", "*\n")
        _write_folder(kept, replaced)
        print(
            f"Kept a copy of the earlier {', '.join(replaced)} in {kept}. "
            "If you had edited any of it, carry your changes over from there.",
            file=sys.stderr,
        )
    for name, content in files.items():
        if name in replaced or name not in found:
            write_whole(folder / name, content)


def _write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make a folder with all of its files, or not at all."""
    with replacing(folder) as new:
        for name, content in files.items():
            write_whole(new / name, content)
