"""Render a screen as HTML in the manner of one front end or another.

Layout is in style attributes, which a snapshot ignores, so that classes are free to be anything.
"""

from __future__ import annotations

import codecs
from collections.abc import Collection
from html import escape
from random import Random

from .screens import Part

TRUTH = "data-truth"
CHOICES: dict[str, list[str]] = {
    "classes": ["plain", "plain", "bem", "library", "utility", "hashed", "none"],
    "ids": ["kebab", "camel", "snake", "prefixed", "generated", "numbered", "none", "none"],
    "names": ["snake", "snake", "camel", "generated", "none"],
    "test_ids": ["none", "none", "none", "kebab", "prefixed", "numbered"],
    "button": ["button", "button", "button", "a", "input", "div", "span", "a"],
    "face": ["text", "text", "text", "span", "both", "aria", "title", "icon"],
    "icons": ["fa fa-", "icon icon-", "svg", "blank"],
    "labels": ["for", "for", "wrap", "aria", "placeholder", "caption", "cell"],
    "values": ["dl", "stack", "inline", "span", "cell"],
    "tabs": ["link", "link", "tab", "tab", "item", "item", "bare"],
    "links": ["/", "/", "/app/", "#/", "#"],
    "code": ["pre", "pre", "textarea", "div"],
    "heading": ["h2", "h3", "h4", "div"],
    "case": ["same", "same", "same", "title", "upper", "colon"],
    "wrappers": ["0", "0", "1", "2"],
    "menu": ["row", "column"],
    "align": ["flex-start", "flex-start", "flex-end", "center"],
    "columns": ["1", "1", "2"],
    "size": ["13", "14", "16", "18"],
    "gap": ["4", "8", "16", "24"],
    "dialog": ["dialog", "dialog", "dialog", "none"],
    "message": ["status", "alert", ""],
    "salt": list("abcdefgh"),
}


def new_skin(rng: Random) -> dict[str, str]:
    return {name: rng.choice(options) for name, options in CHOICES.items()}


def restyled(skin: dict[str, str], rng: Random, share: float) -> dict[str, str]:
    return {name: rng.choice(CHOICES[name]) if rng.random() < share else was for name, was in skin.items()}


class Renderer:
    def __init__(self, skin: dict[str, str], foreign: bool, folded: Collection[int] = ()) -> None:
        self.skin = skin
        self.foreign = foreign  # stands for a language that the vocabulary lacks
        self.folded = folded  # the groups that are behind a closed menu
        self.count = 0
        self.record = ""

    def page(self, screen: Part) -> str:
        top, main, bottom, *dialog = map(self.render, screen.parts)
        beside = "display:flex;gap:30px" if self.skin["menu"] == "column" else ""
        body = f'<div style="{beside}">{top}{main}</div>{bottom}{"".join(dialog)}'
        return f'<!doctype html><body style="font:{self.skin["size"]}px sans-serif">{self.wrap(body, "app")}'

    def pick(self, name: str, part: Part) -> str:
        """Mostly the skin's way, as real pages are mostly consistent."""
        rng = Random(f"{name}{part.like}{self.skin[name]}")
        return rng.choice(CHOICES[name]) if rng.random() < 0.15 else self.skin[name]

    def say(self, text: str) -> str:
        text = {"title": text.title(), "upper": text.upper()}.get(self.skin["case"], text)
        return escape(codecs.encode(text, "rot13") if self.foreign else text)

    def spell(self, way: str, part: Part) -> str:
        words = "".join(c if c.isalnum() else " " for c in f"{part.key} {self.record}").split() or [part.kind]
        return {
            "kebab": "-".join(words),
            "snake": "_".join(words),
            "camel": words[0] + "".join(map(str.title, words[1:])),
            "prefixed": "-".join([{"a": "app", "b": "btn", "c": "main"}.get(self.skin["salt"], part.kind), *words]),
            "generated": f":r{self.count}{self.skin['salt']}:",
            "numbered": f"{part.kind}-{self.count}",
        }.get(way, "")

    def classes(self, kind: str, key: str = "") -> str:
        salt, own = self.skin["salt"], "-".join(key.split()[:2])
        hashed = f"css-{Random(kind + salt).getrandbits(28):x}"
        common = {"action": "btn", "field": "form-control"}.get(kind, kind)
        return {
            "plain": f"{common} {own if salt < 'd' else ''}",
            "bem": f"{salt}c-{kind} " + (f"{salt}c-{kind}--{own}" if own and salt > "e" else ""),
            "library": f"Kit{kind.title()}-root Kit{kind.title()}-sizeMedium {hashed}",
            "utility": " ".join(Random(kind + salt).sample(["flex", "p-2", "mt-4", "rounded", "gap-2", "border"], 3)),
            "hashed": hashed,
        }.get(self.skin["classes"], "")

    def marks(self, part: Part, **more: str) -> str:
        self.count += 1
        attrs = {
            TRUTH: str(part.uid),
            "id": self.spell(self.pick("ids", part), part),
            "data-testid": self.spell(self.skin["test_ids"], part),
            "class": self.classes(part.kind, part.key).strip(),
            **more,
        }
        return " ".join(f'{name}="{escape(value)}"' for name, value in attrs.items() if value)

    def wrap(self, html: str, kind: str) -> str:
        for depth in range(int(self.skin["wrappers"])):
            html = f'<div class="{self.classes(kind + ["box", "slot"][depth])}">{html}</div>'
        return html

    def render(self, part: Part) -> str:
        if part.kind in ("action", "link", "tab"):
            return self.pressable(part)
        if part.kind in ("field", "select", "check"):
            return self.field(part)
        if part.kind == "value":
            return self.captioned(part)
        if part.kind == "message":
            tag, marks = "p" if self.skin["salt"] < "e" else "div", self.marks(part, role=self.skin["message"])
            return self.wrap(f"<{tag} {marks}>{self.say(part.value)}</{tag}>", "notice")
        if part.kind == "heading":
            return f"<h1 {self.marks(part)}>{self.say(part.label)}</h1>"
        return self.table(part) if part.kind == "table" else self.group(part)

    def icon(self, part: Part) -> str:
        way, name, box = self.skin["icons"], part.key.split()[0], "display:inline-block;width:16px;height:16px"
        if way in ("svg", "blank"):
            return f'<svg style="{box}" data-testid="{name.title() + "Icon" if way == "svg" else ""}"></svg>'
        return f'<i class="{way}{name}" style="{box}"></i>'

    def pressable(self, part: Part) -> str:
        text, tag, face = self.say(part.label), self.pick("button", part), self.pick("face", part)
        more = {"style": f"padding:{int(self.skin['gap']) // 2}px 10px;cursor:pointer;font:inherit"}
        if part.kind != "action":
            tag = "button" if part.kind == "tab" and self.skin["tabs"] == "tab" else "a"
            tag = "li" if self.skin["tabs"] == "bare" else tag
            face = face if face in ("span", "both") or part.like % 7 == 0 else "text"
            more["role"] = "tab" if tag == "button" else ""
        if tag == "a":
            base = self.skin["links"]
            more["href"] = base if base == "#" else base + self.spell("kebab", part)
        if tag == "button" and part.kind == "action":
            more["type"] = "submit" if part.value == "submit" else "button" * (self.skin["salt"] > "b")
        if tag == "input":
            kind = "submit" if part.value == "submit" else "button"
            return f'<input type="{kind}" value="{text}" {self.marks(part, **more)}>'
        if tag in ("span", "li") and self.skin["salt"] > "c":
            more["style"] = "padding:4px;list-style:none"  # only a script knows that it can be clicked
        if tag == "div":
            more["role"] = "button"
        if face in ("aria", "title"):
            more["aria-label" if face == "aria" else "title"] = text
        span = f'<span class="{self.classes("text")}">{text}</span>'
        inside = {"text": text, "span": span, "both": self.icon(part) + span}.get(face) or self.icon(part)
        html = f"<{tag} {self.marks(part, **more)}>{inside}</{tag}>"
        listed = part.kind != "action" and self.skin["tabs"] == "item"
        return f'<li style="list-style:none">{html}</li>' if listed else html

    def field(self, part: Part) -> str:
        way, text = self.pick("labels", part), self.say(part.label) + ":" * (self.skin["case"] == "colon")
        more = {"name": self.spell(self.skin["names"], part), "style": f"font:inherit;padding:{self.skin['gap']}px 4px"}
        if way == "for":
            more["id"] = self.spell(self.pick("ids", part), part) or self.spell("generated", part)
        if way in ("aria", "placeholder"):
            more["aria-label" if way == "aria" else way] = text
        if part.kind == "select":
            html = f"<select {self.marks(part, **more)}><option>One</option><option>Two</option></select>"
        else:
            kind = "checkbox" if part.kind == "check" else Random(part.key).choice(["text", "text", "number"])
            html = f'<input type="{kind}" {self.marks(part, **more)}>'
        html = self.wrap(html, "input")
        html = {
            "for": f'<label for="{more.get("id")}">{text}</label> {html}',
            "wrap": f"<label>{text} {html}</label>",
            "caption": f"<div>{text}</div>{html}",
            "cell": f"<table><tr><td>{text}</td><td>{html}</td></tr></table>",
        }.get(way, html)
        return f'<div class="{self.classes("group")}">{html}</div>'

    def captioned(self, part: Part) -> str:
        caption, marks, value = self.say(part.label), self.marks(part), escape(part.value)
        if len(value) > 20 or not caption:
            tag = self.skin["code"]
            return f"<div><h5>{caption}</h5>{self.wrap(f'<{tag} {marks}>{value}</{tag}>', 'code')}</div>"
        html = {
            "dl": f"<dt>{caption}</dt><dd {marks}>{value}</dd>",
            "stack": f'<div class="{self.classes("caption")}">{caption}</div><div {marks}>{value}</div>',
            "inline": f"{caption}: <b {marks}>{value}</b>",
            "span": f"<p>{caption}</p>{self.wrap(f'<span {marks}>{value}</span>', 'figure')}",
            "cell": f"<table><tr><td>{caption}</td><td {marks}>{value}</td></tr></table>",
        }[self.skin["values"]]
        return f'<div class="{self.classes("stat")}">{html}</div>'

    def title(self, part: Part) -> str:
        tag = self.skin["heading"]
        return f'<{tag} class="{self.classes("title")}">{self.say(part.label)}</{tag}>' if part.label else ""

    def table(self, part: Part) -> str:
        head, *rows = part.parts
        extra = "<td><input type=checkbox></td>" * (self.skin["salt"] in "ab")
        titles = "".join(f"<th {self.marks(header)}>{self.say(header.label)}</th>" for header in head.parts)
        html = f"<thead><tr>{extra}<th>{self.say('Item')}</th>{titles}<th></th></tr></thead>"
        for row in rows:
            self.record = row.key
            cells = "".join(f"<td {self.marks(c)}>{escape(c.value)}</td>" for c in row.parts if c.kind == "value")
            actions = " ".join(self.render(cell) for cell in row.parts if cell.kind != "value")
            html += f'<tr class="{self.classes("row")}">{extra}<td>{row.label}</td>{cells}<td>{actions}</td></tr>'
        self.record = ""
        return self.title(part) + self.wrap(
            f"<table cellpadding={self.skin['gap']} {self.marks(part)}>{html}</table>", "grid"
        )

    def group(self, part: Part) -> str:
        skin, kind = self.skin, part.kind
        self.record = part.key if kind == "card" else self.record
        inside = "".join(map(self.render, part.parts))
        self.record = "" if kind == "card" else self.record
        style = f"display:flex;flex-wrap:wrap;gap:{skin['gap']}px;margin:{skin['gap']}px 0;"
        if kind in ("form", "dialog"):
            style += f"display:grid;grid-template-columns:repeat({skin['columns']},1fr)"
        elif kind in ("main", "card", "output", "links") or (kind == "top" and skin["menu"] == "column"):
            style += "flex-direction:column;flex-wrap:nowrap;" + "flex:1" * (kind == "main")
        else:
            style += f"justify-content:{skin['align']}"
        tag = {"form": "form", "top": "nav", "bottom": "footer", "main": "main"}.get(kind, "div")
        if kind == "card":
            return f'<div class="{self.classes(kind)}" style="{style}">{self.title(part)}{inside}</div>'
        html = self.title(part) + self.wrap(f'<{tag} {self.marks(part)} style="{style}">{inside}</{tag}>', kind)
        if part.uid in self.folded:
            return f"<button>{self.say('Advanced')}</button><div hidden>{html}</div>"
        if kind == "dialog":
            floating = f"position:fixed;top:{skin['gap']}0px;left:30%;width:40%"
            return f'<div role="{skin["dialog"]}" style="{floating}">{html}</div>'
        return f"<section>{html}</section>" if part.label else html
