"""Propose splits, specialisations, merges and generalisations, and keep those that replay shows to be fitter.

An evolved skill is a candidate like any other. Its parents stay in use until it is promoted.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from msgspec.structs import replace

from ..matching.units import units_of
from ..page.locators import parse
from ..page.templates import fill, holes, to_template
from ..report.text import count
from ..skills.cases import Case
from ..skills.files import FORMAT, digest, slug
from ..skills.library import Library
from ..skills.lifecycle import is_evolved
from ..skills.retrieval import _overlap
from ..skills.schema import ANYWHERE, Constraints, Reflection, Skill, SkillStep, Trigger
from .fitness import Bench
from .mining import Rule, plain_length, rules_behind
from .replaying import triggered_by

Kind = Literal["split", "specialise", "merge", "generalise"]
# A rule is used only when the old locator finds nothing, so it cannot stand in for any other kind of repair.
_RELOCATIONS = ("renamed", "reworded", "restructured")


@dataclass
class Proposal:
    kind: Kind
    skills: list[Skill]  # several for a split
    replaces: list[Skill]
    before: float = 0.0  # fitness
    after: float = 0.0
    objection: str = ""  # why it is not kept


def plan(bench: Bench, suggested: Iterable[Rule] = ()) -> list[Proposal]:
    """Every proposal, kept or not. Nothing is written.

    `suggested` rules, such as a language model's, compete with the mined ones and pass the same replay.
    One that was also mined lends it its intent.
    """
    # What has an heir is settled, also where a person has turned the heir down.
    taken = {id for skill in bench.skills.values() for id in skill.parents}
    proposals: list[Proposal] = []

    def free() -> list[Skill]:
        gone = taken | {skill.id for p in proposals if not p.objection for skill in p.replaces}
        return [skill for skill in bench.active if skill.id not in gone]

    for skill in free():
        tried = [_judged(bench, proposal) for proposal in _narrowings(bench, skill)]
        proposals += sorted(tried, key=lambda p: (bool(p.objection), -p.after))[:1]
    proposals += _generalisations(bench, generalisable(bench, free()), list(suggested))
    proposals += [_judged(bench, proposal) for proposal in _merges(bench, free())]
    return proposals


def adopt(library: Library, bench: Bench, proposals: Iterable[Proposal]) -> None:
    """Write the proposals that were kept, under `Folders.locked()`."""
    for proposal in proposals:
        for skill in () if proposal.objection else proposal.skills:
            # With a case of its own, a scene skill is replayed without a snapshot.
            case = bench.cases[proposal.replaces[0].id] if skill.scope == "scene" else None
            library.add(skill, case and replace(case, skill=skill.id))


def _judged(bench: Bench, proposal: Proposal) -> Proposal:
    old, new = ([bench.fitness(skill) for skill in side] for side in (proposal.replaces, proposal.skills))
    proposal.before, proposal.after = (fmean(one.value for one in side) for side in (old, new))
    lost = {id for one in old for id in one.rescued} - {id for one in new for id in one.rescued}
    if proposal.kind == "split":  # it leaves the bad scenes to be healed afresh
        lost = {id for id in lost if bench.route_of(id) in (skill.trigger.route for skill in proposal.skills)}
    if wrong := [f"on {route}, {what}" for one in new for route, what in one.false_triggers]:
        proposal.objection = wrong[0]
    elif lost:
        proposal.objection = f"it loses the case of {min(lost)}"
    elif proposal.after <= proposal.before:
        proposal.objection = "it is no fitter"
    elif known := [skill.id for skill in proposal.skills if skill.id in bench.skills]:
        proposal.objection = f"it is known as {known[0]}, which is {bench.skills[known[0]].status}"
    return proposal


def _heir(bench: Bench, model: Skill, parents: Sequence[Skill], prefix: str, why: str, **changes: Any) -> Skill:
    """A candidate like `model`. It names the skills behind its parents too, as far as it rescues their cases."""
    skill = replace(model, status="candidate", score=0.5, retired_from=None, **changes)
    words = slug(re.sub(r"\{\w+\}", " ", "".join(re.findall(r'"([^"]*)"', skill.trigger.locator)[-1:])), 24)
    identity = digest(skill.trigger.route, skill.trigger.locator, skill.steps, skill.constraints, length=6)
    skill.id = "-".join(filter(None, (prefix, words, identity)))
    skill.version = max(parent.version for parent in parents) + 1
    skill.parents = [parent.id for parent in parents]
    behind = sorted({id for parent in parents if is_evolved(parent) for id in parent.parents} & bench.cases.keys())
    skill.parents += [id for id in behind if id in bench.fitness(skill).rescued]
    served = [bench.skills[id] for id in skill.parents if id in bench.cases] or parents
    skill.tests = sorted({test for parent in served for test in bench.project.lifecycle.tests_of(parent)})
    skill.reflection = replace(skill.reflection, evidence=[*skill.reflection.evidence, why])
    return skill


def generalisable(bench: Bench, skills: Iterable[Skill]) -> list[tuple[Skill, Case]]:
    """The skills that a rule could replace: sure of their own cases, and of little use elsewhere."""
    settings = bench.settings
    return [
        (skill, case)
        for skill in skills
        if (case := bench.cases.get(skill.id))
        and [step.do for step in skill.steps] == ["use"]
        and skill.reflection.cause in _RELOCATIONS
        and not (case.is_list or skill.avoid or skill.status == "probation")
        and bench.fitness(skill).rescue > settings.generalise_over_rescue
        and bench.fitness(skill).coverage < settings.generalise_under_coverage
    ]


def _generalisations(bench: Bench, narrow: list[tuple[Skill, Case]], suggested: list[Rule]) -> Iterator[Proposal]:
    """The rule that explains most locators goes first, and takes its skills out of the running."""
    backers: dict[Rule, list[Skill]] = defaultdict(list)
    for rule in filter(_is_well_formed, suggested):
        backers[rule] = [skill for skill, case in narrow if triggered_by(_as_skill(rule, [skill]), case)]
    for skill, case in narrow:
        for rule in rules_behind(skill, case):
            backers[rule] += [skill] * (skill not in backers[rule])

    def locators(skills: Iterable[Skill]) -> int:
        return len({skill.trigger.locator for skill in skills})

    def rank(rule: Rule) -> tuple[object, ...]:
        keeps_kind = parse(rule.trigger).links[0].kind == parse(rule.use).links[0].kind
        return -locators(backers[rule]), not keeps_kind, -plain_length(rule), rule.trigger, rule.use

    enough, replaced, refused = bench.settings.locators_for_a_rule, set[str](), set[str]()
    for rule in sorted((rule for rule in backers if locators(backers[rule]) >= enough), key=rank):
        parents = [skill for skill in backers[rule] if skill.id not in replaced]
        rescued = bench.fitness(_as_skill(rule, parents)).rescued if locators(parents) >= enough else set()
        if locators(parents := [skill for skill in parents if skill.id in rescued]) < enough:
            continue
        scenes = count(len({bench.route_of(skill.id) for skill in parents}), "scene")
        why = f"it explains {count(locators(parents), 'locator')} in {scenes}"
        proposal = _judged(
            bench, Proposal("generalise", [_heir(bench, _as_skill(rule, parents), parents, "rule", why)], parents)
        )
        ids = {skill.id for skill in parents}
        if not proposal.objection or not ids <= refused:  # one refusal speaks for its other spellings
            yield proposal
        (refused if proposal.objection else replaced).update(ids)


def _is_well_formed(rule: Rule) -> bool:
    try:
        return holes(parse(rule.use)) <= holes(parse(rule.trigger))
    except ValueError:
        return False


def _as_skill(rule: Rule, parents: Sequence[Skill]) -> Skill:
    cause = Counter(parent.reflection.cause for parent in parents).most_common(1)[0][0]
    evidence = [f"{rule.trigger} is now {rule.use}"]
    evidence += dict.fromkeys(parent.reflection.evidence[0] for parent in parents[:3])
    roles = {role for parent in parents for role in parent.constraints.role.split("|")}
    confidence = min(parent.reflection.confidence for parent in parents)
    return Skill(
        format=FORMAT,
        id=digest(rule.trigger, rule.use, length=16),
        version=1,
        status="candidate",
        score=0.5,
        scope="domain",
        intent=rule.intent or f"Wherever {rule.trigger} finds nothing, look for {rule.use}",
        trigger=Trigger(route=ANYWHERE, locator=rule.trigger),
        steps=[SkillStep(do="use", locator=rule.use)],
        constraints=Constraints(role="|".join(sorted(roles)) if all(roles) else ""),
        reflection=Reflection(
            cause=cause, evidence=evidence, repair=f"use {rule.use}", confidence=confidence, model=rule.model
        ),
    )


def _merges(bench: Bench, skills: list[Skill]) -> Iterator[Proposal]:
    """One repair that was learned in several scenes, such as that of a link in every page's header."""
    groups: dict[str, list[Skill]] = defaultdict(list)
    for skill in skills:
        if skill.id in bench.cases and skill.status != "probation":
            steps = [replace(step, fallbacks=[]) for step in skill.steps]
            effect = steps, skill.constraints, skill.post_checks, skill.avoid
            groups[digest(skill.trigger.locator, skill.trigger.device, effect, length=16)].append(skill)

    def words(trigger: Trigger) -> list[str]:
        return re.findall(r"\w+", " ".join([trigger.locator, trigger.element, *trigger.landmarks]))

    for first, *others in groups.values():
        least = bench.settings.merge_over_overlap
        alike = [first, *(other for other in others if _overlap(words(first.trigger), words(other.trigger)) > least)]
        if len(routes := sorted({skill.trigger.route for skill in alike})) > 1:
            trigger = replace(first.trigger, route=ANYWHERE, title="")
            intent = first.intent.removesuffix(f" on {first.trigger.route}") + " on any page"
            why = f"the same repair was learned on {', '.join(routes)}"
            yield Proposal("merge", [_heir(bench, first, alike, "merged", why, trigger=trigger, intent=intent)], alike)


def _narrowings(bench: Bench, skill: Skill) -> Iterator[Proposal]:
    """For a skill that rescues too little or picks wrongly, in all or in one of its scenes."""
    fitness, least = bench.fitness(skill), bench.settings.specialise_under_rescue
    good, missed = (Counter(map(bench.route_of, ids)) for ids in (fitness.rescued, fitness.missed))
    bad = {route for route, _ in fitness.false_triggers}
    bad |= {route for route in missed if good[route] / (good[route] + missed[route]) < least}
    if not bad or not good:
        return
    why = fitness.false_triggers[0][1] if fitness.false_triggers else f"it failed on {', '.join(sorted(bad))}"
    why = f"narrowed from {skill.id}: {why}"
    if fitness.rescue < least or fitness.false_triggers:
        for changes in _specialisations(bench, skill, sorted(fitness.rescued)):
            yield Proposal("specialise", [_heir(bench, skill, [skill], "narrow", why, **changes)], [skill])
    if skill.scope == "domain" and skill.trigger.route == ANYWHERE and (routes := sorted(good.keys() - bad)):
        triggers = (replace(skill.trigger, route=route) for route in routes)
        yield Proposal("split", [_heir(bench, skill, [skill], "split", why, trigger=t) for t in triggers], [skill])


def _specialisations(bench: Bench, skill: Skill, rescued: list[str]) -> Iterator[dict[str, Any]]:
    """What all the cases that it rescues have in common becomes a condition."""
    cases = [bench.cases[id] for id in rescued]
    roles = {units_of(case.page).face(case.answer[0]).role for case in cases}
    if len(roles) == 1 and (role := roles.pop()) not in ("", skill.constraints.role):
        yield {"constraints": replace(skill.constraints, role=role)}
    if skill.scope == "domain":
        shared = set.intersection(*(rules_behind(skill, case) for case in cases))
        own = plain_length(Rule(skill.trigger.locator, ""))
        for rule in sorted(shared, key=lambda rule: (-plain_length(rule), rule.trigger, rule.use))[:5]:
            if plain_length(rule) > own:
                made = _as_skill(rule, [skill])
                trigger, reflection = replace(skill.trigger, locator=rule.trigger), made.reflection
                yield {"trigger": trigger, "steps": made.steps, "intent": made.intent, "reflection": reflection}
    elif skill.id in bench.cases and (values := bench.cases[skill.id].parameters):

        def filled(code: str) -> str:
            locator = fill(parse(code), values) if code else None
            return str(to_template(locator, {})) if locator else code

        steps = [replace(s, locator=filled(s.locator), fallbacks=list(map(filled, s.fallbacks))) for s in skill.steps]
        yield {"trigger": replace(skill.trigger, locator=filled(skill.trigger.locator)), "steps": steps}
