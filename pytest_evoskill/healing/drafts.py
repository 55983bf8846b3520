"""Write down a repair: as a finding for the report, and as a candidate skill with its case."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from ..diagnosis.diff import dom_diff
from ..matching.context import remember
from ..matching.units import label_of, units_of
from ..page.elements import Element, Page, shorten
from ..page.locators import Link, Locator
from ..page.query import try_find
from ..page.scenes import route_of, scene_of
from ..page.templates import to_template
from ..page.writing import Writer, same_elements
from ..skills.cases import Case, cut_down
from ..skills.files import FORMAT, digest, slug
from ..skills.schema import Constraints, Reflection, Skill, Step, Trigger
from .encounter import Encounter, View
from .findings import Draft, Finding, NearMiss, Outcome, Shape
from .memory import avoided, element_name, predecessor
from .outcomes import Move, Refusal, Repair

_VERBS = {"click": "Click", "enter": "Fill in", "read": "Read", "see": "Check for"}
_DRAWN = 30


def describe(encounter: Encounter, result: Repair | Refusal, outcome: Outcome) -> Finding:
    assert result.diagnosis is not None and result.view is not None
    recording, page, choice = encounter.recording, result.view.page, result.choice
    index = result.index if isinstance(result, Refusal) else choice.targets[0] if choice else None
    finding = Finding(
        test=encounter.attempt.redactor(encounter.attempt.test),
        outcome=outcome,
        cause=result.diagnosis.cause,
        summary=result.diagnosis.summary,
        locator=str(encounter.redacted(encounter.call.locator)),
        route=route_of(page.url),
        site=encounter.site,
        evidence=list(dict.fromkeys(result.diagnosis.evidence)),
        after=None if index is None else page.elements[index],
    )
    if recording:
        finding.before = recording.sighting.target
        finding.around_before = [_shape(element) for element in recording.sighting.context if any(element.box)]
        finding.diff = dom_diff(recording, page, index) if finding.cause != "environment" else []
    if centre := finding.after or finding.before:
        finding.around_after = _around(page, centre)
    if choice and finding.cause != "environment":
        pick, writer = choice.verdict.pick, Writer(page, encounter.call.locator.driver)
        finding.confidence = round(pick.probability, 2) if pick else float(isinstance(result, Repair))
        for other in [candidate for candidate in choice.verdict.ranked if candidate is not pick][:3]:
            if other.probability >= 0.02 or not finding.near_misses:
                written = next(chain(writer.semantic([other.index]), writer.structural([other.index])), None)
                spelling = str(written) if written else page.elements[other.index].describe()
                finding.near_misses.append(NearMiss(round(other.probability, 2), spelling, other.reason))
    if isinstance(result, Repair):
        finding.steps = [step_of(encounter, move, {}) for move in result.moves]
        finding.new_locator = str(encounter.redacted(result.locator)) if result.locator else ""
        finding.model = result.model
    return finding


def _shape(element: Element) -> Shape:
    return Shape(element.box, element.role or element.tag, shorten(element.label, 40))


def _around(page: Page, centre: Element) -> list[Shape]:
    shown = [e for e in page.elements if e.visible and (e.interactive or e.own_text) and e is not centre]
    shown.sort(key=lambda e: abs(e.box[0] - centre.box[0]) / 2 + abs(e.box[1] - centre.box[1]))
    return [_shape(element) for element in shown[:_DRAWN]]


def step_of(encounter: Encounter, move: Move, parameters: dict[str, str]) -> Step:
    def spell(locator: Locator) -> str:
        return str(to_template(encounter.redacted(locator), parameters))

    general = [other for other in move.fallbacks if all(value in str(other) for value in parameters.values())]
    return Step(
        do=move.do,
        locator=spell(move.locator) if move.locator else "",
        fallbacks=[spell(other) for other in general],
        was=move.was,
        value=move.value,
    )


def draft(encounter: Encounter, repair: Repair, finding: Finding) -> Draft:
    assert repair.view is not None and repair.choice is not None
    recording, page, targets = encounter.recording, repair.view.page, repair.choice.targets
    old = encounter.redacted(encounter.call.locator)
    parameters = _kept_parameters(encounter, repair)
    steps = [step_of(encounter, move, parameters) for move in repair.moves]
    scene, face, after = scene_of(page), units_of(page).face(targets[0]), remember(page, targets[0])
    trigger = Trigger(
        route=scene.route,
        locator=str(to_template(old, parameters)),
        element=element_name(recording),
        device=scene.device,
        title=scene.title,
        landmarks=scene.landmarks[:4],
    )
    by_place = encounter.purpose == "read" or encounter.call.is_list or bool(repair.choice.items)
    constraints = Constraints(role=face.role)
    if not by_place:
        constraints.label = _general(label_of(face), parameters)
        constraints.record = _general("".join(after.key[:1]), parameters)
    parent = predecessor(encounter)
    version = parent.version + 1 if parent else 1
    what = trigger.element or (face.role or face.tag if by_place else face.describe())
    words = slug(re.sub(r"‹\w+›|\{\w+\}", "", _subject(trigger, constraints, face)), 28) or "skill"
    identity = digest(
        scene.route,
        scene.device,
        trigger.locator,
        "" if parameters else trigger.element,
        steps[-1].locator,
        [step.do for step in steps],
        steps[-1].was,
        parent and parent.id,
        length=6,
    )
    skill = Skill(
        format=FORMAT,
        id=f"{words}-{identity}" + f"-v{version}" * (version > 1),
        version=version,
        parents=[parent.id] if parent else [],
        status="candidate",
        score=0.5,
        scope="scene",
        intent=f"{_VERBS[encounter.purpose]} {'each' if encounter.call.is_list else 'the'} {what} on {scene.route}",
        trigger=trigger,
        steps=steps,
        constraints=constraints,
        post_checks=list(recording.effects) if recording else [],
        reflection=Reflection(
            cause=finding.cause,
            evidence=[finding.summary, *finding.evidence],
            repair=", then ".join(map(_in_words, steps)),
            confidence=finding.confidence,
            model=repair.model,
        ),
        avoid=sorted(set(avoided(encounter))),
        tests=[encounter.attempt.function],
    )
    ranked = [candidate.index for candidate in repair.choice.verdict.ranked]
    own = units_of(page).head[targets[0]]
    negatives = [index for index in ranked if units_of(page).head[index] != own and index not in targets]
    small, moved = cut_down(
        page,
        _chief(encounter, repair.view, targets),
        [*negatives, *targets[:50], *repair.choice.items[:50], *_landmarks(page)],
    )
    project = encounter.project
    case = Case(
        format=FORMAT,
        skill=skill.id,
        locator=str(old),
        parameters=parameters,
        purpose=encounter.purpose,
        is_list=encounter.call.is_list,
        recording=recording,
        page=small,
        fixed=encounter.call.fixed,
        root=None if repair.view.root is None else moved[repair.view.root],
        answer=[moved[index] for index in targets if index in moved],
        negatives=[moved[index] for index in negatives],
        after=after,
        calls=project.sites(list(encounter.call.frames)),
        builds=project.sites(list(encounter.call.builds)),
        sources={site.file: _source_digest(project.folders.root / site.file) for site in encounter.sites},
    )
    hits = try_find(small, encounter.redacted(repair.locator or old)[case.fixed :], case.root)
    if any(step.do != "use" for step in steps) or not same_elements(small, hits, case.answer):
        case.steps = steps
    return Draft(skill, case)


def _kept_parameters(encounter: Encounter, repair: Repair) -> dict[str, str]:
    """One skill serves every value only if the new locator uses each of them."""
    parameters = {name: encounter.attempt.redactor(value) for name, value in encounter.parameters.items()}
    new = encounter.redacted(repair.locator or encounter.call.locator)
    if repair.has("option"):
        return {}
    return {
        name: value for name, value in parameters.items() if to_template(new, {name: value}) != to_template(new, {})
    }


def _general(text: str, parameters: dict[str, str]) -> str:
    """A label as a constraint. It is dropped where it would hold for one value of a parameter only."""
    spelled = {
        name: found[0]
        for name, value in parameters.items()
        if (found := re.search(re.escape(value), text, re.IGNORECASE))
    }
    template = to_template(Locator((Link("text", text),)), spelled).links[0].value
    return template if spelled or not parameters else ""


def _subject(trigger: Trigger, constraints: Constraints, face: Element) -> str:
    named = re.findall(r'"([^"]*)"', trigger.locator)
    return (
        f"{constraints.label} {face.role}"
        if re.search(r"[A-Za-z]{2}", re.sub(r"\{\w+\}", "", constraints.label))
        else "".join(named[-1:])
    )


def _in_words(step: Step) -> str:
    return {
        "reveal": f"open {step.locator}",
        "hover": f"point at {step.locator}",
        "scroll": "scroll down to it",
        "dismiss": f"press {step.locator}",
        "wait": f"wait until {step.locator} has gone" if step.locator else "wait until it is ready",
        "refind": "find it again",
        "option": f'choose "{step.value}" for "{step.was}"',
        "label": f"click {step.locator}",
        "use": f"use {step.locator}",
    }[step.do]


def _chief(encounter: Encounter, view: View, targets: Sequence[int]) -> list[int]:
    """The elements that the case must keep whole: the answer, and what the old locator finds."""
    old = encounter.redacted(encounter.call.locator[encounter.call.fixed :])
    root = [] if view.root is None else [view.root]
    return [targets[0], *root, *try_find(view.page, old, view.root)[:2]]


def _landmarks(page: Page) -> list[int]:
    return [index for index, element in enumerate(page.elements) if element.tag == "h1" and element.visible][:1]


def _source_digest(path: Path) -> str:
    return digest(path.read_bytes().replace(b"\r\n", b"\n")) if path.is_file() else ""
