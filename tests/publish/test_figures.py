import numpy as np
from PIL import Image

from touchline.charts.scorelines import plot_score_grid
from touchline.models.scorelines import scorelines
from touchline.publish.freshness.figures import tidy_figures


def test_charts_shrink_photographs_stay_and_leftovers_go(tmp_path):
    chart, photograph, leftover = (tmp_path / f"{name}.png" for name in "abc")
    plot_score_grid(scorelines(2, 0.8)).figure.savefig(chart, dpi=200)
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 300, 3), "u1")).save(photograph)
    leftover.touch()
    size, untouched = chart.stat().st_size, photograph.read_bytes()
    before = np.asarray(Image.open(chart).convert("RGB"), int)

    tidy_figures(tmp_path, "![](a.png) ![](b.png)")

    after = np.asarray(Image.open(chart).convert("RGB"), int)
    assert chart.stat().st_size < size / 2
    assert np.abs(after - before).mean() < 1
    assert after[0, 0].tolist() == [255, 255, 255]
    assert photograph.read_bytes() == untouched
    assert not leftover.exists()


def test_flat_tints_keep_their_exact_colours_among_many_blends(tmp_path):
    rng = np.random.default_rng(0)
    pixels = np.full((600, 600, 3), 255, "u1")
    pixels[100:200], pixels[200:300] = (219, 233, 242), (224, 227, 226)
    pixels[400:] = rng.integers(0, 256, (2000, 3))[rng.integers(0, 2000, (200, 600))]
    Image.fromarray(pixels).save(tmp_path / "a.png")
    tidy_figures(tmp_path, "![](a.png)")
    after = Image.open(tmp_path / "a.png")
    assert after.mode == "P" and (np.asarray(after.convert("RGB"))[:400] == pixels[:400]).all()
