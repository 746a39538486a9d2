import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "typed", ["tl.load", "load", "backtest", "chances", "tl.fit_xg", "DEFAULT", "plot_ratings"]
)
def test_a_search_for_a_name_lands_on_its_entry(open_page, typed):
    page = open_page("about.html")
    page.locator("#quarto-search button").click()
    page.locator(".aa-Input").fill(typed)
    page.locator(".aa-Panel a.search-result-link").first.click()
    page.wait_for_url(f"**/api/*#{typed.removeprefix('tl.')}")
    expect(page.locator(":target > h2")).to_be_in_viewport()
