"""Tell the ids and classes that people chose from those that a build or a framework made up."""

import re
from functools import lru_cache

_GENERATED = re.compile(
    r"""
      ‹ | ^:.*:$ | ^«.*»$ | ^_r_\w+_$ | :j_id
    | ^(?:css|sc|jss|emotion|svelte|styled|makeStyles|astro|jsx)-.* | ^jss\d | ^ng-tns | ^_ng
    | ^(?:ember|mui-|ext-gen|ext-|gwt-uid-|yui_|ui-id-|react-select-|radix-|headlessui-|mat-[a-z-]+-|cdk-|rc_).*\d
    | __(?=[\w-]{5}$)(?=.*[\dA-Z])
    | \d{5}
    | (?:^|[_-])(?=[A-Za-z\d]{5,}(?:$|[_-]))[A-Za-z]*(?:\d+[A-Za-z]+\d|\d[A-Za-z]{4}|[A-Za-z]\d+[A-Za-z]{2})
    """,
    re.VERBOSE,
)
_COUNTER = re.compile(r"[_-]?\d+(?:$|[_-])")


@lru_cache(maxsize=20_000)
def is_generated(token: str) -> bool:
    """Whether an id or class is likely to differ after the next build or page load."""
    return bool(_GENERATED.search(token))


def is_numbered(token: str) -> bool:
    """Whether it holds a counter, as `tab-3` does: it may name a record, or only a place in line."""
    return bool(_COUNTER.search(token))
