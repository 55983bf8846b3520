"""The ways in which a test might find a target, under each driver."""

from collections.abc import Iterator
from dataclasses import dataclass

from cssselect import HTMLTranslator
from lxml.html import HtmlElement

from benchmarks.causes.targets import ROW, Target

ATTRIBUTE, WORDS, STRUCTURE = "attribute", "words", "structure"
to_xpath = HTMLTranslator().css_to_xpath


@dataclass(frozen=True)
class Locator:
    driver: str
    kind: str
    relies_on: str
    code: str  # A Playwright expression, or Selenium's (By, value) pair.
    xpath: str  # What it matches, so that a breakage can be checked without a browser.


def locators_for(target: Target, element: HtmlElement) -> list[Locator]:
    return [*_by_attribute(target, element), *_by_words(target, element), *_by_structure(element)]


def _pair(kind: str, relies_on: str, xpath: str, playwright: str, selenium: str) -> Iterator[Locator]:
    yield Locator("playwright", kind, relies_on, f"page.{playwright}", xpath)
    yield Locator("selenium", kind, relies_on, f"({selenium})", xpath)


def _css(kind: str, relies_on: str, css: str, playwright: str = "", selenium: str = "") -> Iterator[Locator]:
    playwright, selenium = playwright or f"locator({css!r})", selenium or f"By.CSS_SELECTOR, {css!r}"
    return _pair(kind, relies_on, to_xpath(css), playwright, selenium)


def _xpath(kind: str, relies_on: str, xpath: str, playwright: str = "", selenium: str = "") -> Iterator[Locator]:
    return _pair(kind, relies_on, xpath, playwright or f"locator({xpath!r})", selenium or f"By.XPATH, {xpath!r}")


def _by_attribute(target: Target, element: HtmlElement) -> Iterator[Locator]:
    if target.in_row:
        own_class = target.css.removeprefix(ROW).strip()
        yield from _css("class", ATTRIBUTE, target.css, playwright=f"locator({ROW!r}).locator({own_class!r})")
    if "btn-primary" in element.classes and (form := next(element.iterancestors("form"), None)) is not None:
        yield from _css("class", ATTRIBUTE, f"#{form.get('id', 'note-dialog')} .btn-primary")
    if value := element.get("id"):
        yield from _css("id", ATTRIBUTE, f"#{value}", selenium=f"By.ID, {value!r}")
    if value := element.get("name"):
        yield from _css("name", ATTRIBUTE, f"[name={value}]", selenium=f"By.NAME, {value!r}")
    if value := element.get("data-testid"):
        yield from _css("test id", ATTRIBUTE, f"[data-testid={value}]", playwright=f"get_by_test_id({value!r})")


def _by_words(target: Target, element: HtmlElement) -> Iterator[Locator]:
    words = target.words
    if target.action == "read":
        yield from _xpath("caption", WORDS, f"//dt[.={words!r}]/following-sibling::dd")
    elif target.is_field:
        xpath = f"//*[@id=//label[.={words!r}]/@for or @aria-label={words!r}]"
        yield from _xpath("label", WORDS, xpath, playwright=f"get_by_label({words!r}, exact=True)")
    else:
        role = "link" if element.tag == "a" else "button"
        by_role = f"get_by_role({role!r}, name={words!r}, exact=True)"
        xpath = f"//{element.tag}[.={words!r}]"
        if target.in_row:
            xpath, by_role = f"//tr[td='1042']{xpath}", f"get_by_role('row', name='1042').{by_role}"
        yield from _xpath("role", WORDS, xpath, by_role, f"By.LINK_TEXT, {words!r}" if role == "link" else "")


def _by_structure(element: HtmlElement) -> Iterator[Locator]:
    steps: list[tuple[str, int]] = []
    while not steps or (element.tag != "body" and not element.get("id") and not element.get("data-order")):
        steps.insert(0, (element.tag, 1 + len(list(element.itersiblings(element.tag, preceding=True)))))
        element = element.getparent()
    key = next((name for name in ("id", "data-order") if element.get(name)), None)
    css_start, xpath_start = (f"[{key}='{element.get(key)}']", f"[@{key}='{element.get(key)}']") if key else ("", "")
    css = " > ".join([element.tag + css_start, *(f"{tag}:nth-of-type({place})" for tag, place in steps)])
    xpath = "/".join([f"//{element.tag}{xpath_start}", *(f"{tag}[{place}]" for tag, place in steps)])
    yield from _css("css path", STRUCTURE, css)
    yield from _xpath("xpath", STRUCTURE, xpath)
