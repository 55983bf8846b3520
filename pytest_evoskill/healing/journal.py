"""One run of one test, as entries that are only ever added. Findings, skills and recordings are derived from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Awaitable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from ..matching.verdict import Purpose
from ..page.locators import Locator
from ..page.redaction import Redactor
from ..page.snapshot import PageTooLarge
from ..skills.baseline import Key
from ..skills.behaviour import Behaviour
from ..skills.retrieval import Retriever
from .browser import DriverSpoke, Frame, Unreachable
from .findings import Draft, Finding, Use
from .project import Project

if TYPE_CHECKING:
    from .context import Context
    from .observing.sights import Snapshot
    from .repairs import Repair

T = TypeVar("T")


class Entry(msgspec.Struct, frozen=True, kw_only=True, eq=False):
    step: int = 0  # the number of the call that it is about, if any


class Owned(Entry, frozen=True):
    """From here on, steps belong to this test, or to this fixture that several tests share."""

    test: str
    case: str = ""


class Typed(Entry, frozen=True):
    values: list[str]
    owner: str


class Visited(Entry, frozen=True):
    url: str


class Began(Entry, frozen=True):
    owner: Owned
    shape: str
    need: str
    locator: Locator
    after: int  # how many presses and visits came before
    turn: int


class Placed(Entry, frozen=True):
    url: str
    width: int


class Recalled(Entry, frozen=True):
    key: Key


class FoundTogether(Entry, frozen=True):
    after: int
    fields: frozenset[Locator] | None  # None for the first field of a form, which is looked up alone


class Looked(Entry, frozen=True):
    snapshot: Snapshot


class Glanced(Entry, frozen=True):
    """While the original was awaited: the page's version, and whether a repair was sought."""

    version: str
    at: float
    searched: bool = False


class Missed(Entry, frozen=True):
    """A call that may find nothing did so, where it used to find something."""

    key: Key
    frames: Sequence[Frame]
    version: str
    at: float
    searched: bool


class Seen(Entry, frozen=True):
    """A step with no recording found its element."""

    context: Context
    snapshot: Snapshot
    found: list[int]
    root: int | None
    arrival: float


class UsedFor(Entry, frozen=True):
    purpose: Purpose


class Probed(Entry, frozen=True):
    """A step that may find nothing has ended."""

    context: Context
    is_absent: bool
    after: int
    snapshots: int  # how many had been taken


class Armed(Entry, frozen=True):
    """The page has been told to watch the action that comes next."""

    context: Context
    document: str
    heal: Healed | None


class Caused(Entry, frozen=True):
    armed: Armed
    behaviour: Behaviour | None  # None if the page could not say
    final: bool
    wrong: str = ""


class Done(Entry, frozen=True):
    action: str
    written: Locator
    used: Locator
    pressed: bool
    dialog: str = ""


class Healed(Entry, frozen=True):
    repair: Repair
    finding: Finding
    draft: Draft | None  # None when a stored skill did it
    old: Locator
    new: Locator
    done_before: int


class Unhealed(Entry, frozen=True):
    finding: Finding
    skills: Sequence[Use] = ()  # that should have helped, and did not


class Suspected(Entry, frozen=True):
    """The step ran as written, and its element seems to be elsewhere."""

    finding: Finding


class MustFail(Entry, frozen=True):
    """It holds even if the test swallows our exception."""

    reason: str


class Warned(Entry, frozen=True):
    text: str


E = TypeVar("E", bound=Entry)


class BehaviourChanged(AssertionError):
    """A healed test did something else than before, or would pass only because of a broken locator."""


class Journal:
    def __init__(self, project: Project, test: str, redactor: Redactor, case: str = "") -> None:
        self.project, self.test, self.redactor = project, test, redactor
        self.function = test.partition("[")[0]  # parameters may hold secrets
        self.typed = Redactor()  # only what this test typed, which is the same in every run
        self.drafted = Retriever([])
        self._entries: dict[object, list[Any]] = defaultdict(list)
        self.add(Owned(self.function, case))

    def add(self, entry: E) -> E:
        self._entries[type(entry)].append(entry)
        self._entries[type(entry), entry.step].append(entry)
        if isinstance(entry, Typed):
            self._learn(entry)
        elif isinstance(entry, Healed) and entry.draft:
            self.drafted.add(entry.draft.skill)
        elif isinstance(entry, Visited) or (isinstance(entry, Done) and entry.pressed):
            self._entries["moves"].append(entry)
        return entry

    def _learn(self, typed: Typed) -> None:
        own = [value for one in self.all(Typed) if one.owner == typed.owner for value in one.values]
        for number, value in enumerate(typed.values, len(own) - len(typed.values) + 1):
            for redactor in (self.redactor, self.typed):
                redactor.learn_typed(value, number, typed.owner, is_shared=typed.owner != self.function)

    def all(self, kind: type[E], step: int | None = None) -> Sequence[E]:
        return self._entries.get(kind if step is None else (kind, step), ())

    def last(self, kind: type[E], step: int | None = None) -> E | None:
        return next(reversed(self.all(kind, step)), None)

    @property
    def moves(self) -> Sequence[Visited | Done]:
        """The visits and presses, after each of which a locator may mean something else."""
        return self._entries.get("moves", ())

    @property
    def must_fail(self) -> str:
        return next((entry.reason for entry in self.all(MustFail)), "")

    @property
    def watching(self) -> Armed | None:
        """The last action, while it may still cause more."""
        armed, caused = self.last(Armed), self.last(Caused)
        was_done = armed and armed.step == getattr(self.last(Done, armed.step), "step", None)
        return armed if was_done and not (caused and caused.armed is armed and caused.final) else None

    def note_typed(self, values: Iterable[str]) -> None:
        self.add(Typed(list(filter(None, values)), self.all(Owned)[-1].test))

    async def guarded(self, work: Awaitable[T]) -> T | None:
        """A fault of ours is one warning, and the test goes on as written."""
        try:
            return await work
        except Unreachable:
            pass
        except DriverSpoke as spoke:
            raise spoke.__cause__ or spoke from None
        except Exception as error:
            self.note_fault(error)
        return None

    def note_fault(self, error: Exception) -> None:
        if isinstance(error, PageTooLarge):
            self.add(Warned(f"Nothing is recorded or healed where {error}."))
            return
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        place = f" in {trace.tb_frame.f_code.co_qualname}:{trace.tb_lineno}" if trace else ""
        what = self.redactor(str(error))[:200]
        self.add(Warned(f"Internal fault, so a step ran as written: {type(error).__name__}{place}: {what}"))
