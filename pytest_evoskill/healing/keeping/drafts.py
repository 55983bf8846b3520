"""Write down a repair: as a finding for the report, and as a candidate skill with its case."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import msgspec

from ...deciding.step import View, element_name
from ...diagnosis.diff import dom_diff
from ...matching.context import remember
from ...matching.demands import record_words
from ...matching.units import label_of, units_of
from ...matching.verdict import Sighting
from ...page.elements import Element, Page, shorten
from ...page.locators import Link, Locator
from ...page.query import try_find
from ...page.scenes import route_of, scene_of
from ...page.templates import to_template
from ...page.withholding import Withholder, is_withheld, texts_in
from ...page.writing import Writer, same_elements
from ...skills.baseline import Recording
from ...skills.cases import Case, cut_down
from ...skills.files import FORMAT, digest, slug
from ...skills.retrieval import Fit
from ...skills.schema import Constraints, Reflection, Skill, SkillStep, Trigger
from ..context import Context
from ..findings import Draft, Finding, NearMiss, Outcome, Shape
from ..proposing.memory import predecessor, recording_of
from ..repairs import Move, Refusal, Repair
from .needed_words import needed_words

_VERBS = {"click": "Click", "enter": "Fill in", "read": "Read", "see": "Check for"}
_DRAWN = 30


def describe(context: Context, result: Repair | Refusal, outcome: Outcome, recording: Recording | None) -> Finding:
    assert result.diagnosis is not None
    page, choice = result.view.page, result.choice
    index = result.index if isinstance(result, Refusal) else result.targets[0]
    finding = Finding(
        test=context.journal.redactor(context.journal.test),
        outcome=outcome,
        cause=result.diagnosis.cause,
        summary=result.diagnosis.summary,
        locator=str(context.redacted(context.call.locator)),
        route=route_of(page.url),
        site=context.site,
        evidence=list(dict.fromkeys(result.diagnosis.evidence)),
        after=None if index is None else page.elements[index],
        model=result.model,
    )
    if recording:
        finding.before = recording.sighting.target
        finding.around_before = [_shape(element) for element in recording.sighting.context if any(element.box)]
        finding.diff = dom_diff(recording, page, index) if finding.cause != "environment" else []
    if centre := finding.after or finding.before:
        finding.around_after = _around(page, centre)
    if choice and finding.cause != "environment":
        pick, writer = choice.verdict.pick, Writer(page, context.call.locator.driver)
        finding.confidence = round(pick.probability, 2) if pick else float(isinstance(result, Repair))
        for other in [
            candidate for candidate in choice.verdict.ranked if candidate is not pick or isinstance(result, Refusal)
        ][:3]:
            if other.probability >= 0.02 or not finding.near_misses:
                written = next(chain(writer.semantic([other.index]), writer.structural([other.index])), None)
                spelling = str(written) if written else page.elements[other.index].describe()
                finding.near_misses.append(NearMiss(round(other.probability, 2), spelling, other.reason))
    if isinstance(result, Repair):
        finding.steps = [_skill_step(context, move, {}) for move in result.moves]
        finding.new_locator = str(context.redacted(new)) if (new := result.target(pressing=True)) else ""
    after = remember(page, result.targets[0]) if isinstance(result, Repair) else None
    return finding.withheld(_withholder(context, page, finding, after))


def _withholder(context: Context, page: Page, finding: Finding, after: Sighting | None) -> Withholder:
    """What the step's recording holds in plain words is no secret, and nor is what a locator has to say."""
    stored = recording_of(context)
    needed = [finding.locator, finding.new_locator, *(step.locator for step in finding.steps), *texts_in(stored)]
    if after:
        is_item = context.call.is_list or bool(stored and stored.layout)
        needed += needed_words(after, context.purpose_by(stored), is_item=is_item)
    return Withholder(page, needed)


def _shape(element: Element) -> Shape:
    return Shape(element.box, element.role or element.tag, shorten(element.label, 40))


def _around(page: Page, centre: Element) -> list[Shape]:
    shown = [e for e in page.elements if e.visible and (e.interactive or e.own_text) and e is not centre]
    shown.sort(key=lambda e: abs(e.box[0] - centre.box[0]) / 2 + abs(e.box[1] - centre.box[1]))
    return [_shape(element) for element in shown[:_DRAWN]]


def _skill_step(context: Context, move: Move, parameters: dict[str, str]) -> SkillStep:
    def spell(locator: Locator) -> str:
        return str(to_template(context.redacted(locator), parameters))

    general = [other for other in move.fallbacks if all(value in str(other) for value in parameters.values())]
    return SkillStep(
        do=move.do,
        locator=spell(move.locator) if move.locator else "",
        fallbacks=[spell(other) for other in general],
        was=move.was,
        value=move.value,
    )


def draft(context: Context, repair: Repair, finding: Finding) -> Draft:
    assert repair.choice is not None
    page, targets, purpose = repair.view.page, repair.targets, repair.step.purpose
    recording = known if (known := repair.memory.stored) and not known.is_healed else None
    old = context.redacted(context.call.locator)
    parameters = _kept_parameters(context, repair)
    steps = [_skill_step(context, move, parameters) for move in repair.moves]
    scene, face, after = scene_of(page), units_of(page).face(targets[0]), remember(page, targets[0])
    withhold = _withholder(context, page, finding, after)
    face, after = withhold(face), withhold(after)
    trigger = Trigger(
        route=scene.route,
        locator=str(to_template(old, parameters)),
        element=element_name(recording),
        device=scene.device,
        title=scene.title,
        landmarks=scene.landmarks[:4],
    )
    by_place = purpose == "read" or context.call.is_list or bool(repair.choice.items)
    constraints = Constraints(role=face.role)
    if not by_place:
        label, record = ("" if is_withheld(text) else text for text in (label_of(face), "".join(after.key[:1])))
        constraints.label = _general(label, parameters)
        constraints.record = "" if record_words(old) else _general(record, parameters)
    parent = predecessor(context, recording)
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
        id="",
        version=version,
        parents=[parent.id] if parent else [],
        status="candidate",
        score=0.5,
        scope="scene",
        intent=f"{_VERBS[purpose]} {'each' if context.call.is_list else 'the'} {what} on {scene.route}",
        trigger=trigger,
        steps=steps,
        constraints=constraints,
        post_checks=list(recording.behaviour.effects)
        if recording and recording.behaviour and purpose == "click"
        else [],
        reflection=Reflection(
            cause=finding.cause,
            evidence=[finding.summary, *finding.evidence],
            repair=", then ".join(map(_in_words, steps)),
            confidence=finding.confidence,
            model=repair.model,
        ),
        avoid=sorted(set(repair.memory.avoid)),
        tests=[context.journal.function],
    )
    ranked = [candidate.index for candidate in repair.choice.verdict.ranked]
    own = units_of(page).head[targets[0]]
    negatives = [index for index in ranked if units_of(page).head[index] != own and index not in targets]
    small, moved = cut_down(
        page,
        _chief(context, repair.view, targets),
        [*negatives, *targets[:50], *repair.choice.items[:50], *_landmarks(page)],
    )
    project = context.project
    case = Case(
        format=FORMAT,
        skill=skill.id,
        locator=str(old),
        parameters=parameters,
        purpose=purpose,
        is_list=context.call.is_list,
        recording=recording,
        page=withhold(small),
        fixed=context.call.fixed,
        root=None if repair.view.root is None else moved[repair.view.root],
        answer=[moved[index] for index in targets if index in moved],
        negatives=[moved[index] for index in negatives],
        after=after,
        calls=project.sites(list(context.call.frames)),
        builds=project.sites(list(context.call.builds)),
        sources={site.file: _source_digest(project.folders.root / site.file) for site in context.sites},
    )
    hits = try_find(small, context.redacted(repair.target(pressing=True) or old)[case.fixed :], case.root)
    if any(step.do != "use" for step in steps) or not same_elements(small, hits, case.answer):
        case.steps = steps
    beginnings = (old[case.fixed : length] for length in range(case.fixed + 1, len(old)))
    case.dead_prefixes = [case.fixed + len(part) for part in beginnings if not try_find(page, part, repair.view.root)]
    # Two branches that make the same repair from other evidence must not write files of the same name.
    evidence = digest(msgspec.json.encode([skill, case]), length=4)
    skill.id = case.skill = f"{words}-{identity}{evidence}" + f"-v{version}" * (version > 1)
    return Draft(skill, case)


def stored_as(context: Context, repair: Repair) -> Fit | None:
    """The skill that already says what this repair does, if there is one."""
    face = units_of(repair.view.page).face(repair.targets[0])
    for fit in context.fits_here:
        values = {name: context.journal.redactor(value) for name, value in fit.values.items() if name[0] != "_"}
        steps = [_skill_step(context, move, values) for move in repair.moves]
        spelled = [[(step.do, step.locator, step.value) for step in side] for side in (steps, fit.skill.steps)]
        if fit.skill.status != "retired" and spelled[0] == spelled[1] and fit.allows(face):
            return fit
    return None


def _kept_parameters(context: Context, repair: Repair) -> dict[str, str]:
    """One skill serves every value only if the new locator uses each of them."""
    parameters = {name: context.journal.redactor(value) for name, value in context.parameters.items()}
    new = context.redacted(repair.target(pressing=True) or context.call.locator)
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


def _in_words(step: SkillStep) -> str:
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


def _chief(context: Context, view: View, targets: Sequence[int]) -> list[int]:
    """The elements that the case must keep whole: the answer, and what the old locator finds."""
    old = context.redacted(context.call.locator[context.call.fixed :])
    root = [] if view.root is None else [view.root]
    return [targets[0], *root, *try_find(view.page, old, view.root)[:2]]


def _landmarks(page: Page) -> list[int]:
    return [index for index, element in enumerate(page.elements) if element.tag == "h1" and element.visible][:1]


def _source_digest(path: Path) -> str:
    return digest(path.read_bytes().replace(b"\r\n", b"\n")) if path.is_file() else ""
