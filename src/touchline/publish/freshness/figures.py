"""Keep a page's stored figures few and light."""

from pathlib import Path
from typing import TYPE_CHECKING

from touchline.files import replacing

if TYPE_CHECKING:
    from PIL import Image

# A chart is a few flat colours and their blends; a picture with more than this is a photograph.
_CHART_COLOURS = 30_000
# Fewer colours roughen edges a little, which is worth it only for a chart that is still heavy.
_PALETTES, _HEAVY_BYTES = (64, 36), 40_000


def tidy_figures(folder: Path, markdown: str) -> None:
    """Delete the figures that a page no longer shows, and cut the rest to a third of their size."""
    for figure in folder.glob("*"):
        if figure.name not in markdown:
            figure.unlink()
        elif figure.suffix == ".png":
            _to_palette(figure)


def _to_palette(figure: Path) -> None:
    from PIL import Image

    image = Image.open(figure)
    is_opaque = image.convert("RGBA").getchannel("A").getextrema() == (255, 255)
    if image.mode == "P" or not is_opaque or not image.getcolors(_CHART_COLOURS):
        return
    with replacing(figure) as partial:
        for size in _PALETTES:
            _in_colours(image, size).save(partial, optimize=True)
            if partial.stat().st_size <= _HEAVY_BYTES:
                break


def _in_colours(image: "Image.Image", size: int) -> "Image.Image":
    """Keep, each in turn, the colour that is most missed.

    Pillow's own palettes average, which turns a pale blue band grey and dims the background.
    """
    import numpy as np
    from PIL import Image

    packed = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
    found, pixels, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colours = found.view(np.uint8).reshape(-1, 4)[:, :3].astype(int)
    palette: list[int] = []
    nearest, error = np.zeros(len(found), np.uint8), np.full(len(found), 3 * 256**2)
    for place in range(min(size, len(found))):
        kept = colours[(counts * error).argmax()]
        distance = ((colours - kept) ** 2).sum(axis=1)
        nearest[distance < error], error = place, np.minimum(distance, error)
        palette += kept.tolist()
    small = Image.fromarray(nearest[pixels])
    small.putpalette(palette)
    return small
