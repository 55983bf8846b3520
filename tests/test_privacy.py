"""No secret leaves the test."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markup import button, field

from pytest_evoskill.page.elements import Element
from pytest_evoskill.page.redaction import Redactor, digest_of

SECRETS = {
    "typed": "Tr0wel-and-twine",
    "typed words": "my quiet passphrase",
    "prefilled": "prefilled-4471",
    "in a textarea": "Private note about the gate",
    "hidden": "hiddenvalue9981",
    "cookie": "cookievalue55120",
    "storage": "storagevalue77310",
    "query": "queryvalue1234",
    "link query": "linkquery5678",
    "credentials": "gardener:spade",
    "address": "rosa@allotments.example",
    "token": "ghp_9fA3kL0qZx7Vb2Nm5Tt8Yy1",
}


def test_no_secret_reaches_a_file_or_a_report(project):
    s = SECRETS
    project.site.pages["/"] = f"""<h1>Profile of {s["address"]}</h1><title>{s["token"]}</title>
        {field("Password", "«password¦pass-word»", "type=password oninput='echo.textContent = this.value'")}
        {field("Phrase", "phrase", "oninput='more.title = more.textContent = this.value'")}
        {field("Nickname", "nick", f"value={s['prefilled']}")}<textarea>{s["in a textarea"]}</textarea>
        <input type=hidden value={s["hidden"]}><p id=echo></p><p id=more></p>
        <p>{s["prefilled"]} {s["hidden"]} {s["cookie"]} {s["storage"]} {s["token"]}</p>
        <a href="http://{s["credentials"]}@example.test/x?key={s["link query"]}">Key</a>
        {button("Save profile", f"id=«save¦store» data-owner={s['address']}")}«<b id=gone>Gone</b>¦»
        <script>document.cookie = "id={s["cookie"]}"; localStorage.kept = "{s["storage"]}"</script>"""
    project.write("secrets_of_the_test.py", f"S = {s!r}")
    project.write_tests("""
        from secrets_of_the_test import S

        def test_playwright(page, url):
            page.goto(f"{url}/?session={S['query']}")
            page.locator("#password").fill(S["typed"])
            page.locator("#phrase").press_sequentially(S["typed words"])
            page.locator("#save").click()
            page.get_by_text(S["typed"]).click()

        def test_selenium(driver, url):
            driver.get(f"{url}/?session={S['query']}")
            driver.find_element(By.ID, "password").send_keys(S["typed"])
            driver.find_element(By.ID, "phrase").send_keys(S["typed words"])
            driver.find_element(By.ID, "save").click()
            driver.find_element(By.ID, "gone").click()
    """)
    project.run("--evoskill").assert_all("passed")

    result = project.run("--evoskill", release=1)

    assert result.outcomes == {"test_playwright": "passed", "test_selenium": "failed"}
    files = [path for folder in ("healing_rules", ".evoskill") for path in (project.root / folder).rglob("*.*")]
    written = [path.read_bytes().decode(errors="replace") for path in files if path.is_file()]
    written += [project.evoskill("report", "--format", kind).stdout for kind in ("html", "markdown", "json")]
    written.append(result.output.partition("= evoskill =")[2])
    assert len(files) > 10
    assert [name for name, secret in s.items() if any(secret in text for text in written)] == []


SHOWN = {
    "words": "<dl><dt>Lösenfras<dd>lingon ekorre snödroppe kanel</dl>",
    "in a sentence": "<p>Il suo codice provvisorio è Rk#vq8!zmw",
    "in an alert": "<p role=alert>Nouveau code : <b>TRQX-PLMW-ZZ41</b>",
    "codes": "<ol><li>hd7k-qq2m<li>zr9p-wk4x</ol>",
    "groups": "<p>種</p><code>MZXW 6YTB OJQX EZLT</code>",
}
PIECES = [
    "ekorre",
    "snödroppe",
    "vq8",
    "PLMW",
    "qq2m",
    "wk4x",
    "6YTB",
    "Sprzedane",
    "kjhqwpzmxncbvlaksjdhfg",
    "Zm9vOmJhcg",
]


def test_what_a_page_shows_is_not_kept_and_still_heals(project):
    project.site.pages["/kjhqwpzmxncbvlaksjdhfg"] = (
        f"<h1>Konto</h1>{''.join(SHOWN.values())}<dl><dt>Stan konta<dd id=«stan¦saldo»>Sprzedane wczoraj</dl>"
        + button("Gotowe", "id=«koniec¦gotowe»")
        + "«<b id=gone>Gone</b>¦<script>console.error('GET /konto failed with Basic Zm9vOmJhcg==')</script>»"
    )
    project.write("addresses.py", 'RESET = "/kjhqwpzmxncbvlaksjdhfg"')
    project.write_tests("""
        from addresses import RESET

        def test_heals(page, url):
            page.goto(url + RESET)
            assert page.locator("#stan").inner_text().endswith("wczoraj")
            page.locator("#koniec").click()

        def test_refused(driver, url):
            driver.get(url + RESET)
            driver.find_element(By.ID, "gone").click()
    """)
    project.run("--evoskill").assert_all("passed")

    result = project.run("--evoskill", release=1)

    assert result.outcomes == {"test_heals": "passed", "test_refused": "failed"}
    files = [path for folder in ("healing_rules", ".evoskill") for path in (project.root / folder).rglob("*.*")]
    written = "".join(path.read_text(errors="replace") for path in files if path.is_file())
    written += result.output.partition("= evoskill =")[2]
    assert [piece for piece in PIECES if piece in written] == []
    assert "Stan konta" in written and "GET /konto failed" in written


def test_nothing_stored_follows_from_a_typed_value():
    def redacted(value, *texts):
        redactor = Redactor()
        redactor.learn_typed(value, 1, "test_card")
        return [redactor(text) for text in texts], redactor.for_next_test()(value)

    assert redacted("4821", "PIN 4821")[0] == redacted("7359", "PIN 7359")[0] == ["PIN ‹typed1›"]
    assert redacted("gb29nwbk6016", "GB29 NWBK 6016", "/gb29-nwbk-6016")[0] == ["‹typed1u›", "/‹typed1l›"]
    assert redacted("a&b=c-Trowel")[1] == redacted("x&y=z-Spades")[1]
    assert redacted("Enter", "Send (Ctrl-Enter)", "Enter")[0] == ["Send (Ctrl-Enter)", "‹typed1›"]


def test_the_digest_that_format_1_kept_of_a_typed_value_is_understood():
    redactor = Redactor()
    redactor.learn_typed("Old Oak", 1)

    assert redactor.renewed(Element("a", text=f"Open {digest_of('Old Oak')}")).text == redactor("Open Old Oak")


words = st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="‹›"), min_size=4, max_size=30)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(secret=words, before=st.text(max_size=20), after=st.text(max_size=20))
def test_a_learned_value_is_replaced_and_can_be_restored(secret, before, after):
    redactor = Redactor()
    redactor.learn_typed(secret, 1)
    text = f"{before} {secret} {after}"

    redacted = redactor(text)

    assert not re.search(rf"(?<!\S){re.escape(secret)}(?!\S)", redacted)
    assert redactor.restore(redacted) == text


def test_names_that_people_chose_are_not_taken_for_tokens():
    for name in ("MuiButton-containedPrimary", "operations-books-listBooks", "fc-daygrid-day-2024-03-15", "#a[b=c]"):
        assert Redactor()(name) == name
