"""Pieces of the pages that the stories are told on."""


def button(label, attrs="", does=None):
    return f"""<button type=button {attrs} onclick="did('{does or label}')">{label}</button>"""


def field(label, name, attrs=""):
    return f"<div><label for={name}>{label}</label> <input id={name} {attrs}></div>"


def plots(*names, attrs="", table=""):
    rows = "".join(
        f"<tr><td>{name}<td>{len(name)} m²<td>{button('Release', attrs.format(name.split()[0]), f'release {name}')}"
        for name in names
    )
    return f"<table {table}><thead><tr><th>Plot<th>Size<th></thead><tbody>{rows}</tbody></table>"


def veil(text, *buttons, role="dialog"):
    closing = "".join(
        f"""<button onclick="did('{label}'); this.closest('.veil').remove()">{label}</button>""" for label in buttons
    )
    return f"<div class=veil><div role={role}><p>{text}</p>{closing}</div></div>"


def menu(label, inside, *, lazy=False):
    """A closed menu. A lazy one has nothing in it until it is opened."""
    fill = "list.replaceChildren(list.nextElementSibling.content.cloneNode(true));" if lazy else ""
    return f"""<div><button aria-expanded=false onclick="const list = this.nextElementSibling; did('{label}');
        list.hidden = !list.hidden; this.ariaExpanded = !list.hidden; {fill}">{label}</button>
        <div role=menu hidden>{"" if lazy else inside}</div><template>{inside if lazy else ""}</template></div>"""


def later(ms, script):
    return f"<script>setTimeout(() => {{ {script} }}, {ms})</script>"


WATER = "<h1>Watering</h1>" + button("Start pump", "id=«pump¦start-pump»") + button("Test valves", "id=valves")
