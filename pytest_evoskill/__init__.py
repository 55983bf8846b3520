"""Self-healing for Playwright and Selenium tests. Importing this costs nothing: the work starts with a flag."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

__all__ = ["paused"]

is_paused: ContextVar[bool] = ContextVar("evoskill_paused", default=False)


@contextmanager
def paused() -> Iterator[None]:
    """Inside this block nothing is recorded or healed."""
    token = is_paused.set(True)
    try:
        yield
    finally:
        is_paused.reset(token)
