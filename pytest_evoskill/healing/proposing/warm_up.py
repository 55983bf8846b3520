"""Load what a heal needs while the page has to stay quiet anyway. A green step loads none of it."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from ...page.uncollected import uncollected


@cache
@uncollected()
def warm_up() -> None:
    from ...matching.ranker import shipped
    from ...matching.vocabulary import vocabulary
    from ...skills.library import general_skills

    for module in (".matcher", "..mending", "..keeping.drafts"):
        import_module(module, __package__)
    for load in (shipped, vocabulary, general_skills):
        load()
