"""Write repairs into the tests and page objects, so that they pass with no plugin."""

from .applying import patch_for

__all__ = ["patch_for"]
