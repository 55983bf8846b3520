"""Take the digests of typed values out of the files of format 1, since a short value can be found from its digest.

A digest does not say what it hides. So it is replaced when a test types that value again.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress

from ..page.redaction import DIGEST
from .files import StoreError, read_text, write_atomically
from .library import Library
from .schema import Skill

# For each test, and each digest of what it typed: the value's token in that test, and in any other.
Typed = Mapping[str, Mapping[str, tuple[str, str]]]

_TEST = re.compile(r'"test":\s*"([^"[]*)')
_DIGEST_OF_THE_LOCATOR = re.compile(r'"values":\s*"\w*",\s*')


def drop_typed_digests(library: Library, typed: Typed) -> None:
    folders = library.folders
    skills = [skill for skill in library.skills.values() if skill.format == 1]
    for path in (*folders.baseline.glob("*.json"), *(folders.cases / f"{skill.id}.json" for skill in skills)):
        with suppress(StoreError):  # whoever reads it says why it cannot be read
            before = read_text(path)
            owners = _TEST.findall(before) or [test for s in skills if s.id == path.stem for test in s.tests]
            if (after := _for_test(before, owners[0] if owners else "", typed)) != before:
                write_atomically(path, _DIGEST_OF_THE_LOCATOR.sub("", after).encode())
    for skill in skills:
        _drop_from_skill(library, skill, typed)


def _for_test(text: str, test: str, typed: Typed) -> str:
    """Until the test that a file is for has run, it is not known what that test calls the value."""
    if test and test not in typed:
        return text
    tokens = {digest: elsewhere for known in typed.values() for digest, (_, elsewhere) in known.items()}
    tokens |= {digest: own for digest, (own, _) in typed.get(test, {}).items()}
    return DIGEST.sub(lambda found: tokens.get(found[0], found[0]), text)


def _drop_from_skill(library: Library, skill: Skill, typed: Typed) -> None:
    """Tests that share a skill may type its value at different steps. Each then gets a copy."""
    path = library.path_of(skill.id)
    before = read_text(path)
    texts = list(dict.fromkeys(_for_test(before, test, typed) for test in skill.tests or [""]))
    for number, text in enumerate(texts) if before not in texts else ():
        id = f"{skill.id}-{number + 1}" if number else skill.id
        own = re.sub(r"(?m)^id:.*$", f"id: {id}", text) if number else text
        write_atomically(path.with_stem(id) if number else path, own.encode())
