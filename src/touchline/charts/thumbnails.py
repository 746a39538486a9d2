"""A chart as a small picture, for a list of posts."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from touchline.charts.style import STYLE, Drawn, figure_of

# In inches. A page adds a tenth on each side, which makes 3:2.
_THUMBNAIL, _LABEL_POINTS = (2.8, 1.8), 16


def thumbnail(chart: Drawn, label: str = "") -> Drawn:
    """Redraw a chart as a post's small picture: its marks alone, under a few large words.

    Parameters
    ----------
    chart
        What a chart function returned. It is changed, so draw one for the purpose.
    label
        About four words.

    Returns
    -------
    Axes
        The same chart, three wide by two high.

    Examples
    --------
    >>> chart = tl.charts.plot_goal_chances(tl.goal_chances(2.7))
    >>> ax = tl.charts.thumbnail(chart, "How many goals?")
    """
    figure = figure_of(chart)
    for part in [*figure.findobj(Text), *figure.artists, *figure.legends]:
        part.set_visible(False)
    for ax in figure.axes:
        ax.set_axis_off()
        for part in filter(None, [ax.get_legend(), *ax.child_axes]):
            part.set_visible(False)
    figure.set_size_inches(_THUMBNAIL)
    figure.set_layout_engine("none")
    _spread(figure.axes, top=0.8 if label else 1)
    # A page crops a figure to what it holds.
    figure.add_artist(Rectangle((0, 0), 1, 1, fill=False, lw=0, transform=figure.transFigure))
    with plt.rc_context(STYLE):
        words = figure.text(0, 0.99, label, size=_LABEL_POINTS, weight="bold", va="top")
    words.set_fontsize(_LABEL_POINTS / max(1, words.get_window_extent().width / figure.bbox.width))
    return chart


def _spread(axes: list[Axes], top: float) -> None:
    """Give the panels all the room that their labels had."""
    for ax in axes:
        if spec := ax.get_subplotspec():
            rows, columns = spec.get_gridspec().get_geometry()
            width, height = 1 / columns, top / rows
            left, bottom = spec.colspan.start * width, top - spec.rowspan.stop * height
            size = width * len(spec.colspan) - 0.04, height * len(spec.rowspan) - 0.04
            ax.set_position((left + 0.02, bottom + 0.02, *size))
