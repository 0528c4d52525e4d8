"""What fingers do on the page."""

from playwright.sync_api import expect


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()


def tap(page, *holes):
    for hole in holes:
        page.locator(f"[data-hole={hole}]").last.tap()


def pair(page, home):
    expect(page.get_by_text("0 of 3 chosen")).to_be_visible()
    tap(page, *home.blinking)
    expect(page.get_by_role("dialog")).to_have_count(0)
