"""The fonts that charts and cards are drawn in: a site's own, or else the house's."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from touchline.charts.brand import Brand
from touchline.errors import TouchlineError
from touchline.files import fingerprint, replacing
from touchline.paths import cache_folder

_WEIGHTS = {"thin": 100, "extra-light": 200, "light": 300, "medium": 500, "semi-bold": 600}
_WEIGHTS |= {"bold": 700, "extra-bold": 800, "black": 900}
_SAMPLE = "Manchester United won 68% of the replays"


def font_file(face: str) -> Path:
    """The TrueType file of one of the house's faces."""
    package = find_spec("font_source_serif_pro" if "Serif" in face else "font_source_sans_pro")
    assert package and package.origin
    return Path(package.origin).parent / "files" / f"{face}.ttf"


def drawing_font(brand: Brand, role: str = "base", bold: bool = False) -> Path:
    """The file to draw ``base`` text or ``headings`` with."""
    sans = "SourceSansPro-Bold" if bold else "SourceSansPro-Regular"
    house = font_file(sans if role == "base" else "SourceSerifPro-Semibold")
    weight = 700 if bold else 400
    files = [
        file if isinstance(file, dict) else {"path": file}
        for font in brand.fonts
        if font.get("family") == brand.family(role) and font.get("source") == "file"
        for file in font.get("files", ())
    ]
    if not files:
        return house
    nearest = min(files, key=lambda f: (f.get("style") == "italic", abs(_weight(f) - weight)))
    return _fitted(brand.path(nearest["path"]), weight, house)


def _weight(file: dict[str, Any]) -> int:
    said = str(file.get("weight"))
    return int(said) if said.isdigit() else _WEIGHTS.get(said, 400)


def _fitted(source: Path, weight: int, house: Path) -> Path:
    """A cached copy at one weight, and no wider than the font that the layouts were made for."""
    key = fingerprint(source.read_bytes(), Path(__file__).read_bytes())
    path = cache_folder() / "fonts" / f"{key}-{house.stem}-{weight}.ttf"
    if path.exists():
        return path
    from fontTools.ttLib import TTFont, TTLibError
    from fontTools.varLib.instancer import instantiateVariableFont

    try:
        font = TTFont(source)
    except TTLibError:
        raise TouchlineError(f"{source} is not a font. Use a .ttf, .otf or .woff2 file.") from None
    if "fvar" in font:
        axes = font["fvar"].axes
        wanted = {axis.axisTag: weight if axis.axisTag == "wght" else None for axis in axes}
        font = instantiateVariableFont(font, wanted)
    excess = max(1, _width(font) / _width(TTFont(house)))
    font["head"].unitsPerEm, font.flavor = round(font["head"].unitsPerEm * excess), None
    with replacing(path) as new:
        font.save(new)
    return path


def _width(font: Any) -> float:
    glyphs = [font.getBestCmap().get(ord(letter), font.getGlyphName(0)) for letter in _SAMPLE]
    return float(sum(font["hmtx"][glyph][0] for glyph in glyphs) / font["head"].unitsPerEm)
