"""A check that something is absent is never healed. But it must look where the test has been looking.

Once a locator was healed, the old one finds nothing whatever the application does, and the check would always pass.
"""

from __future__ import annotations

from ..page.locators import Locator
from .attempt import Attempt
from .browser import Browser, Call
from .callsite import user_frames
from .findings import Finding


async def check_absence(attempt: Attempt, call: Call, browser: Browser) -> Locator | None:
    """The locator to check in place of the test's own, if any."""
    followed = attempt.follow(call.locator)
    if followed is None and not attempt.is_blind(call.locator):
        return None
    presence = await attempt.guarded(browser.present(call.locator, [], hurry=True))
    if presence is None or presence.count:
        return None
    if followed is None:
        locator = str(call.locator.map_text(attempt.redactor))
        summary = "it starts with a part that is broken, so this check of absence would pass whatever happened"
        sites = attempt.project.sites([*reversed(call.builds), *user_frames(call.frames)])
        attempt.must_fail = f"{locator}: {summary}"
        attempt.refusals.append(
            Finding(
                test=attempt.redactor(attempt.test),
                outcome="refused",
                cause="restructured",
                summary=summary,
                locator=locator,
                site=sites[0] if sites else None,
            )
        )
    return followed
