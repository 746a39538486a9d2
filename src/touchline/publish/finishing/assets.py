"""The site's fonts, copied from the environment so that no page calls another host."""

import shutil
from pathlib import Path

from touchline.charts.brand import brand
from touchline.charts.fonts import font_file
from touchline.charts.themes import CHALK, TURF
from touchline.files import fingerprint, replacing
from touchline.paths import cache_folder
from touchline.publish.site.pages import EXTENSION

# File, CSS family, weight and style.
_FACES = [
    ("SourceSerifPro-Regular", "Serif", 400, "normal"),
    ("SourceSerifPro-It", "Serif", 400, "italic"),
    ("SourceSerifPro-Semibold", "Serif", 600, "normal"),
    ("SourceSansPro-Regular", "Sans", 400, "normal"),
    ("SourceSansPro-Bold", "Sans", 700, "normal"),
]
# European Latin letters, punctuation and a little maths. Other scripts use the reader's fonts.
# A browser fetches the second part only for a page that needs it.
_CHARACTERS = [
    "20-FF,3BB,3C1,2010-2027,20AC,2190-2193,2212,2248,2264-2265,25B2,25BC,2713",
    "100-17F,218-21B",
]


def install_assets(site: Path, output: Path) -> None:
    """Put the fonts and the icon where the extension's filter links to them."""
    folder = output / "site_libs" / "touchline"
    folder.mkdir(parents=True, exist_ok=True)
    icon = (site / EXTENSION / "icon.svg").read_text("utf-8")
    ground, lines = brand(site).masthead()
    (folder / "icon.svg").write_text(icon.replace(TURF, ground).replace(CHALK, lines), "utf-8")
    rules = []
    for face, family, weight, style in _FACES:
        shutil.copy(font_file(face).with_name("LICENSE.txt"), folder / f"{family}-LICENSE.txt")
        for characters in _CHARACTERS:
            font = Path(shutil.copy(font_subset(font_file(face), characters), folder))
            rules.append(
                f'@font-face {{ font-family: "Touchline {family}"; src: url({font.name}); '
                f"font-weight: {weight}; font-style: {style}; font-display: swap; "
                f"unicode-range: U+{characters.replace(',', ', U+')}; }}\n"
            )
    (folder / "fonts.css").write_text("".join(rules), encoding="utf-8")


def font_subset(source: Path, characters: str) -> Path:
    """A cached web font with only these characters, given as hexadecimal codes and ranges."""
    key = fingerprint(source.read_bytes(), characters)
    path = cache_folder() / "fonts" / f"{source.stem}-{key}.woff2"
    if not path.exists():
        from fontTools import subset

        options = ["--flavor=woff2", "--no-hinting", "--layout-features=kern,liga,tnum"]
        with replacing(path) as new:
            subset.main([str(source), f"--unicodes={characters}", f"--output-file={new}", *options])
    return path
