"""What commands print: words and tables for people, or one JSON object for programs."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest


def print_json(result: Mapping[str, object]) -> None:
    """Print one object for programs."""
    print(json.dumps(result, allow_nan=False))


def print_either(as_json: bool, result: Mapping[str, object], *lines: str) -> None:
    """Print the object if JSON was asked for, and otherwise the lines."""
    print_json(result) if as_json else print(*lines, sep="\n")


def print_notes(notes: Iterable[str]) -> None:
    """Print each note once, apart from the output."""
    for note in dict.fromkeys(notes):
        print(f"Note: {note}", file=sys.stderr)


def print_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[str]],
    title: str = "",
    numeric: Sequence[bool] = (),
) -> None:
    """Print a table for people. Text is shown literally, never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [
        Column(heading, overflow="fold", justify="right" if is_number else "left")
        for heading, is_number in zip_longest(headings, numeric)
    ]
    # Numbers that are set right need no padding to keep them apart, and there may be many.
    padding = 0 if numeric else (0, 1)
    table = Table(*columns, box=box.SIMPLE_HEAD, padding=padding, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, highlight=False)
    if title:
        console.print(title, style="bold")
    console.print(table)
