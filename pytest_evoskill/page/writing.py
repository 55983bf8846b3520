"""Write locators that find just the given elements of a snapshot, the sturdiest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

import msgspec
from msgspec.structs import replace

from .descriptions import Description, by_caption, by_class, by_kind, by_markup, by_words, tag_of
from .elements import Element, Page
from .locators import Driver, Link, Locator, xpath_string
from .query import realm, try_find

_FURTHEST_SCOPE = 14


class Writer(msgspec.Struct, frozen=True):
    page: Page
    driver: Driver
    root: int | None = None  # the element that the search starts from
    content: bool = True  # whether the element's own text may be used; not where the test reads it
    prefix: Locator = Locator()

    def finds(self, locator: Locator, targets: Sequence[int]) -> bool:
        found = try_find(self.page, locator, self.root)
        texts = ([self.page.elements[index].text for index in side] for side in (found, targets))
        # What is read must hold all of the value, not a part.
        return same_elements(self.page, found, targets) and (self.content or next(texts) == next(texts))

    def plain(self, targets: Sequence[int], *, markup: bool = False) -> Iterator[Locator]:
        """By its own words alone, or by its own attributes."""
        writer, element = self._inside(targets[0]), self.page.elements[targets[0]]
        worded = by_words(element, self.driver, content=self.content and len(targets) == 1)
        for way in by_markup(element) if markup else worded:
            if writer and (locator := writer._locator(way)) and self.finds(locator, targets):
                yield locator

    def semantic(self, targets: Sequence[int]) -> Iterator[Locator]:
        """By its words, then by its markup; each on its own, and then inside a row, dialog or section."""
        if (writer := self._inside(targets[0])) is None:
            return
        element = self.page.elements[targets[0]]
        worded = list(by_words(element, self.driver, content=self.content and len(targets) == 1))
        marked = [*by_markup(element), *(by_caption(element) if len(targets) == 1 else []), *by_class(element)]
        for ways in (worded, marked, list(by_kind(element, self.driver))):
            ways = [way for way in ways if writer._covers(way, targets)]
            alone = (writer._locator(way) for way in ways)
            scoped = (writer._within(scope, way) for scope in self._scopes(targets) for way in ways[:3])
            yield from (found for found in chain(alone, scoped) if found and self.finds(found, targets))

    def structural(self, targets: Sequence[int]) -> Iterator[Locator]:
        """The last resort: tags and positions, from the nearest ancestor that can be named."""
        if (writer := self._inside(targets[0])) is None:
            return
        page = self.page
        steps: list[tuple[str, str]] = []
        lines = [[index, *page.ancestors(index)] for index in (targets[0], targets[-1])]
        for index, last in zip(*lines, strict=False):
            element, parent = page.elements[index], page.parents[index]
            if parent < 0 or index == self.root:
                return
            tag, number = tag_of(element), element.path.rpartition("[")[2][:-1]
            alike = sum(page.elements[child].tag == element.tag for child in page.children[parent])
            placed = alike > 1 and page.elements[last].path.endswith(f"[{number}]")
            steps.insert(0, (f"{tag}:nth-of-type({number})", f"{tag}[{number}]") if placed else (tag, tag))
            way = Description(None, " > ".join(css for css, _ in steps), "/".join(xpath for _, xpath in steps))
            scopes = self._scopes_at(parent, targets[0] if len(targets) == 1 else None)
            found = [writer._within(scope, way, child=True) for scope in scopes]
            found += [writer._locator(way)] * (parent in (self.root, 0) or page.elements[parent].tag == "body")
            yield from (locator for locator in found if locator and self.finds(locator, targets))

    def mended(self, broken: Locator, targets: Sequence[int]) -> Iterator[Locator]:
        """The chain with its first broken link replaced or dropped, and the rest kept."""
        line = [targets[0], *self.page.ancestors(targets[0])]
        links = broken.links
        on_the_way = (set(try_find(self.page, broken[: at + 1], self.root)) & set(line) for at in range(len(links)))
        at = next((at for at, reached in enumerate(on_the_way) if not reached), len(links) - 1)
        if self.driver == "selenium" or len(links) < 2 or links[at].is_filter or links[at].kind == "frame":
            return
        is_last = all(link.is_filter for link in links[at + 1 :])
        is_filtered = any(link.is_filter for link in links[at + 1 : at + 2])
        swaps: list[tuple[Link, ...]] = []
        for index in line[:1] if is_last else line[1:_FURTHEST_SCOPE]:
            element = self.page.elements[index]
            worded = by_words(element, self.driver, content=is_last and self.content and not is_filtered)
            kinds, marks = by_kind(element, self.driver), chain(by_markup(element), by_class(element))
            ways = chain(worded, kinds, marks) if element.role else chain(worded, marks, kinds)
            swaps += [(way.as_link(self.driver),) for way in islice(ways, 8)]
        if not (is_last or is_filtered):
            swaps.insert(0 if links[at].kind == "selector" else len(swaps), ())
        locators = (Locator((*links[:at], *swap, *links[at + 1 :])) for swap in swaps)
        yield from (locator for locator in locators if self.finds(locator, targets))

    def _inside(self, target: int) -> Writer | None:
        """A writer whose prefix enters the frame or shadow root that holds the target."""
        page, shadows = self.page, self.driver == "selenium"
        home = realm(page.elements[target].path, shadows=shadows)
        if not home or (self.root is not None and realm(page.elements[self.root].path, shadows=shadows) == home):
            return self
        host = next(index for index in page.ancestors(target) if len(page.elements[index].path) < len(home))
        door = Locator((Link("frame" if home.endswith("#frame") else "shadow"),))
        outer = replace(self, content=False)
        way_in = Locator() if host == self.root else next(chain(outer.semantic([host]), outer.structural([host])), None)
        return None if way_in is None else replace(self, prefix=way_in + door)

    def _locator(self, way: Description) -> Locator | None:
        link = way.as_link(self.driver, relative=self.root is not None or bool(self.prefix))
        in_shadow = bool(self.prefix) and self.prefix.links[-1].kind == "shadow"
        return None if in_shadow and link.kind == "xpath" else self.prefix + Locator((link,))

    def _covers(self, way: Description, targets: Sequence[int]) -> bool:
        locator = self._locator(way)
        found = try_find(self.page, locator, self.root) if locator else []
        return any(self.page.contains(targets[0], index) for index in found)

    def _within(self, scope: tuple[Description, str], way: Description, *, child: bool = False) -> Locator | None:
        outer, words = scope
        if outer.css and way.css and not words and not (self.driver == "playwright" and (outer.link or way.link)):
            return self._locator(Description(css=f"{outer.css} {'> ' * child}{way.css}"))
        if self.driver == "playwright":
            filters = [Link("has_text", words)] * bool(words)
            return self.prefix + Locator((outer.as_link(self.driver), *filters, way.as_link(self.driver)))
        if not (outer.xpath and way.xpath):
            return None
        holding = f"[.//*[normalize-space()={xpath_string(words)}]]" if words else ""
        return self._locator(Description(xpath=f"{outer.xpath}{holding}/{'/' * (not child)}{way.xpath}"))

    def _scopes(self, targets: Sequence[int]) -> Iterator[tuple[Description, str]]:
        page = self.page
        above = [i for i in page.ancestors(targets[0]) if page.contains(i, targets[-1])][:_FURTHEST_SCOPE]
        above = [i for i in above if self.root is None or i > self.root]
        # What a person would name comes before a wrapper that happens to be nearer.
        for index in sorted(above, key=lambda i: page.elements[i].role not in ("row", "dialog", "alertdialog")):
            yield from self._scopes_at(index, targets[0] if len(targets) == 1 else None, targets[0])

    def _scopes_at(self, index: int, single: int | None, first: int | None = None) -> Iterator[tuple[Description, str]]:
        """Ways to name an ancestor, each with the words that it must hold, if any."""
        element = self.page.elements[index]
        if element.tag in ("html", "body"):
            return
        named = list(islice(by_words(element, self.driver, content=False), 2))
        marked = list(islice(chain(by_markup(element), by_class(element)), 3))
        kinds = list(islice(by_kind(element, self.driver), 2))
        if self.driver == "playwright" and element.role in ("row", "listitem"):
            kinds = [Description(Link("role", element.role))]
        inner = self.page.elements[single if single is not None else first or index]
        keyed = [
            (way, words) for words in self._keys(element, inner, single is not None) for way in (kinds + marked)[:3]
        ]
        plain = [(way, "") for way in (*named, *(kinds + marked if element.role else marked + kinds))]
        yield from keyed + plain if element.role == "row" else plain + keyed

    def _keys(self, holder: Element, inner: Element, single: bool) -> Iterable[str]:
        """The words that tell this row, card or section from its siblings."""
        cells = inner.record.split(" | ")[:2] if single else []
        keys = (key for key in (*cells, inner.section) if key and key != inner.text and key in holder.text)
        return dict.fromkeys(keys)


def same_elements(page: Page, found: Sequence[int], targets: Sequence[int]) -> bool:
    """Whether these are the targets. The words inside a button count as the button."""

    def same(hit: int, target: int) -> bool:
        if hit == target or hit < 0 or not page.contains(target, hit):
            return hit == target
        inner, outer = page.elements[hit], page.elements[target]
        between = [hit, *takewhile(target.__lt__, page.ancestors(hit))]
        in_control = outer.interactive and not any(page.elements[at].interactive for at in between)
        return bool(inner.text) and (inner.text == outer.text or in_control)

    return len(found) == len(targets) and all(map(same, found, targets))
