"""Before anything is matched: is the application working, and is this still the page that was recorded?"""

from __future__ import annotations

import re

from ..matching.context import was_there
from ..matching.units import units_of
from ..matching.verdict import Sighting
from ..matching.words import likeness, meaning, opposite, other_value
from ..page.elements import Page
from ..page.redaction import DIGEST
from ..page.scenes import Scene, route_of
from ..skills.baseline import Recording
from ..skills.retrieval import is_on
from ..skills.schema import Cause
from .step import Diagnosis, Memory

_ERROR_PAGE = re.compile(
    r"went wrong|server error|\bnot found\b|unavailable|bad gateway|forbidden|access denied|unauthori[sz]ed|maintenance"
    r"|unexpected error|application error|error occurred|^(?:error|oops)\b|^[45]\d\d\b|session (?:has )?expired",
    re.IGNORECASE,
)
_SIGN_IN_ROUTE = re.compile(
    r"(?:^|/)(?:log-?[io]n|sign[_-]?in|sso|auth|authorize|sessions?/new)(?:$|[/.])", re.IGNORECASE
)


def wrong_page(page: Page, memory: Memory) -> Diagnosis | None:
    scene = memory.recording.scene if memory.recording else None
    if broken := broken_page(page, scene):
        return broken
    other = scene and other_page(page, scene, memory.mentioned)
    if scene and not other and memory.recording and _shares_nothing(page, memory.recording):
        other = Diagnosis("reordered", f'this is another page: "{page.heading}", not "{scene.heading}"')
    return (failed_requests(page, scene) or other) if other else None


def broken_page(page: Page, recorded: Scene | None) -> Diagnosis | None:
    """The page itself is an error or a sign-in that the test did not come for."""
    was = recorded or Scene("")
    if page.status >= 400 and page.status != was.status:
        return _broken(f"{route_of(page.url)} answered {page.status}")
    if page.url == "chrome-error:":
        return _broken("the page could not be loaded")
    for now, then in ((page.heading, was.heading), (page.title, was.title)):
        if _ERROR_PAGE.search(now) and not _ERROR_PAGE.search(then) and (recorded or len(now) < 40):
            return _broken(f'{route_of(page.url)} shows the error page "{now}"')
    here = _is_sign_in(page.url, page.heading, page.title) or (page.redirected and _asks_password(page))
    # With nothing recorded, only a redirect says that the test did not mean to sign in.
    unmeant = (
        not _is_sign_in(was.url, was.heading, was.title) and not _is_like(page, was) if recorded else page.redirected
    )
    if here and unmeant:
        return _broken(f"the browser was sent to the sign-in page {route_of(page.url)}")
    return None


def failed_requests(page: Page, recorded: Scene | None) -> Diagnosis | None:
    """A script or a call for data that worked when the page was recorded, and fails now."""
    known = recorded.failures if recorded else []
    failures = [
        failure
        for failure in page.failures
        if route_of(failure.path) not in known
        and (failure.kind == "script" or (failure.kind in ("fetch", "xmlhttprequest") and failure.status != 404))
        and (failure.status >= 500 or failure.kind == "script" or failure.status in (401, 403))
    ]
    lines = [f"{'the script ' * (f.kind == 'script')}{route_of(f.path)} answered {f.status}" for f in failures]
    return _broken(lines[-1], lines[:-1]) if lines else None


def _known_controls(page: Page, sighting: Sighting) -> list[bool]:
    """For each control that is shown, whether the recorded page had one with its label."""
    units = units_of(page)
    shown = zip(units.labels, units.visible, units.is_text, strict=True)
    labels = {label for label, visible, is_text in shown if label and visible and not is_text}
    return [any(was_there(sighting, label, False, inside) for inside in (False, True)) for label in labels]


def has_nothing_new(page: Page, memory: Memory) -> bool:
    """A crash takes things away. A page with many new controls was changed on purpose, and still draws itself."""
    sighting = memory.recording and memory.recording.sighting
    known = _known_controls(page, sighting) if sighting and not sighting.partial else []
    return known.count(False) <= max(2, len(known) // 5)


def _shares_nothing(page: Page, recording: Recording) -> bool:
    """One address may show quite another screen. A redesign keeps its heading, its title or some of its controls."""
    scene, sighting = recording.scene, recording.sighting
    if not (page.heading and scene.heading) or page.title == scene.title or likeness(scene.heading, page.heading) > 0:
        return False
    known = _known_controls(page, sighting)
    return len(known) > 3 and len(sighting.context) > 3 and sum(known) < len(known) / 5 and not sighting.partial


def crashed_script(console: list[str], cause: Cause) -> Diagnosis | None:
    """An error that no script caught explains an element that never came."""
    crash = next((line for line in reversed(console) if line.startswith("Uncaught")), "")
    return _broken(crash) if crash and cause in ("removed", "not-ready") else None


def other_page(page: Page, recorded: Scene, mentioned: str) -> Diagnosis | None:
    """Another page or record than the recorded one. `mentioned` is what the test has asked for so far."""
    here = route_of(page.url)
    evidence = [f'recorded on {recorded.route} "{recorded.heading or recorded.title}"']
    evidence.append(f'now on {here} "{page.heading or page.title}"')
    if not is_on(recorded.route, here) and not is_on(here, recorded.route) and not _is_like(page, recorded):
        return Diagnosis("reordered", f'the flow is on another step: {here} "{page.heading or page.title}"', evidence)
    # Ids that the application hands out differ from run to run. Those that the test asked for must not.
    numbers = set(re.findall(r"\d+", recorded.heading))
    pinned = page.url == recorded.url or not numbers.isdisjoint(re.findall(r"\d+", mentioned))
    if likeness(recorded.heading, page.heading) >= 0.4:
        reason = opposite(recorded.heading, page.heading) or (pinned and other_value(recorded.heading, page.heading))
        if reason and not re.search(r"\d\d:\d\d|\b20\d\d\b", recorded.heading):
            return Diagnosis("behaviour-changed", f'this is "{page.heading}", not "{recorded.heading}"', evidence)
    return None


def _is_like(page: Page, recorded: Scene) -> bool:
    if page.heading and recorded.heading:
        return likeness(DIGEST.sub("", page.heading), DIGEST.sub("", recorded.heading)) >= 0.7
    return page.title == recorded.title and likeness(route_of(page.url), recorded.route) >= 0.5


def _is_sign_in(url: str, heading: str, title: str) -> bool:
    return bool(_SIGN_IN_ROUTE.search(url)) or "login" in (*meaning(heading)[:2], *meaning(title)[:1])


def _asks_password(page: Page) -> bool:
    return any(element.visible and element.attrs.get("type") == "password" for element in page.elements)


def _broken(what: str, more: list[str] | None = None) -> Diagnosis:
    return Diagnosis("environment", f"the application is broken: {what}", [what, *(more or [])])
