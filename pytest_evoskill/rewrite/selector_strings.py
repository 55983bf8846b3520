"""A locator as one selector string, for a constant or a helper that can hold nothing else."""

from __future__ import annotations

from collections.abc import Iterator

from ..page.elements import TEST_ID_ATTRIBUTES, Element
from ..page.locators import Link, Locator, css_string
from ..page.selectors import to_selector


def with_other_spellings(old: Locator, candidates: list[Locator], element: Element | None) -> list[Locator]:
    if old.driver == "selenium":
        own = (_without_positions(candidate[len(old) - 1 :]) for candidate in candidates)
        candidates = [new[: len(old) - 1] + end for new, end in zip(candidates, own, strict=True) if end] or candidates
    spelled = [other for candidate in candidates for other in _as_selectors(candidate, element or Element(""))]
    return list(dict.fromkeys([*candidates, *spelled]))


def _without_positions(locator: Locator) -> Locator | None:
    """Selenium has no `first` or `nth`: a find takes the first match, and only an XPath can count."""
    links: list[Link] = []
    for link in locator.links:
        if link.kind != "nth":
            links.append(link)
        elif link.value != "0":
            if not (links and links[-1].kind == "xpath" and int(link.value) >= -1):
                return None
            links[-1] = Link("xpath", f"({links[-1].value})[{int(link.value) + 1 or 'last()'}]")
    return Locator(tuple(links))


def _as_selectors(locator: Locator, element: Element) -> Iterator[Locator]:
    if locator.driver == "selenium":
        if css := locator.links[-1].css:
            yield locator[:-1] + Locator((Link("css selector", css),))
        return
    links: list[Link] = []
    for link in locator.links:
        if link.kind == "has_text" and links and links[-1].css == links[-1].value:
            links[-1] = Link("selector", f"{links[-1].value}:has-text({css_string(link.value)})")
        elif link.kind in ("nth", "frame"):
            links.append(link)
        elif selector := _selector(link, element):
            links.append(Link("selector", selector))
        else:
            return
    yield Locator(tuple(links))


def _selector(link: Link, element: Element) -> str:
    def test(name: str, text: str, whole: str | None) -> str:
        return f"[{name}={css_string(text)}]" if link.exact or text == whole else f"[{name}*={css_string(text)} i]"

    match link.kind:
        case "selector":
            return link.value
        case "role":
            role = to_selector(Locator((Link("role", link.value, options=link.options),))).removeprefix("internal:")
            return role + (test("name", link.name, element.name) if link.name else "")
        case "text" if link.exact or not (">>" in link.value or link.value[:1] in "\"'/"):
            return f"text={css_string(link.value) if link.exact else link.value}"
        case "placeholder" | "alt" | "title":
            return test(link.kind, link.value, element.attrs.get(link.kind))
        case "test_id":
            name = next((name for name in TEST_ID_ATTRIBUTES if name in element.attrs), TEST_ID_ATTRIBUTES[0])
            return test(name, link.value, link.value)
    return ""
