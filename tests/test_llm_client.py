"""The real SDK against a loopback server, for every kind of reply."""

import json
import sys
import threading

import pytest
from llm_stand_in import KEY, StandIn, error, knowing, message, wrong

from pytest_evoskill.diagnosis.advisor.claude import Claude
from pytest_evoskill.diagnosis.advisor.options import Options, SetupError, read_key, read_options
from pytest_evoskill.diagnosis.advisor.questions import Question
from pytest_evoskill.skills.folders import Folders

SOUND = {"evidence": ["Spawn rate", "Ramp up"], "cause": "reworded", "choice": "c1"}
RIGHT = knowing({"Spawn rate": "Ramp up"})


def question(route="/"):
    return Question(
        step="type into it",
        route=route,
        before={"kind": "textbox", "label": "Spawn rate"},
        candidates={"c1": {"kind": "textbox", "label": "Ramp up"}},
    )


@pytest.fixture
def server():
    with StandIn(RIGHT) as server:
        yield server


@pytest.fixture
def connect(server, tmp_path):
    return lambda **options: Claude(Options(base_url=server.url, **options), KEY, Folders(tmp_path))


def test_a_question_is_sent_once_and_kept_as_it_was_sent(server, connect, tmp_path):
    claude = connect(model="some-model")
    answer = claude.ask(question())
    assert answer.reply.choice == "c1"
    assert claude.ask(question()) == answer
    sent, _control = map(json.loads, server.bodies)
    kept = json.loads((tmp_path / answer.record).read_text())
    assert kept["request"] == sent
    assert json.loads(kept["reply"]["text"])["choice"] == "c1"
    assert sent["model"] == "some-model"
    assert sent["output_config"]["format"]["schema"]["required"] == ["evidence", "cause", "choice"]
    assert "2 calls, 200 tokens in, 20 out" in str(claude.spending)
    assert (tmp_path / ".evoskill/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "It is the second field.",
        {"cause": "reworded", "choice": "c1"},
        {"evidence": ["Ramp up"], "choice": "c1"},
        SOUND | {"evidence": []},
        SOUND | {"evidence": ["Ramp up", "Users per second"]},
        SOUND | {"evidence": ["Spawn rate"]},
        SOUND | {"evidence": ["a"]},
        SOUND | {"choice": "#delete"},
        SOUND | {"cause": "removed"},
        SOUND | {"selector": "#delete"},
    ],
)
def test_an_unsound_reply_is_retried_once_and_then_dropped(server, connect, reply):
    claude = connect()
    server.model = lambda _: message(reply)
    assert claude.ask(question()) is None
    assert len(server.bodies) == 2
    assert "1 answer dropped" in str(claude.spending)

    replies = iter([reply, SOUND])
    server.model = lambda asked: RIGHT(asked) if len(server.bodies) > 4 else message(next(replies))
    assert claude.ask(question("/next")).reply.choice == "c1"
    assert "could not be used" in server.bodies[3]


def test_a_pick_is_dropped_if_the_model_would_pick_it_for_anything(server, connect):
    claude, server.model = connect(), wrong
    assert claude.ask(question()) is None
    asked, control = server.questions
    assert control["candidates"] == asked["candidates"] and "Spawn" not in server.bodies[1]
    assert "1 answer dropped" in str(claude.spending)


def test_a_pick_is_not_used_if_the_budget_ends_before_its_control_question(connect):
    assert connect(budget=1).ask(question()) is None


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (error(401, f"bad key {KEY}"), "401 (bad key (the key)). Check ANTHROPIC_API_KEY"),
        (error(404), "evoskill_llm_model"),
        (error(429), "rate limit"),
        (error(500), "answered 500"),
        (error(529, "Overloaded"), "529 (Overloaded)"),
        ((502, "<h1>Bad gateway</h1>"), "answered 502."),
        ((200, "<h1>Sign in to the network</h1>"), "no reply of the Messages API"),
        ((200, {"hello": 1}), "no reply of the Messages API"),
        (message("I cannot help.", "refusal"), "declined"),
        (message("", "refusal"), "declined"),
        (message('{"evidence": ["Ra', "max_tokens"), "cut off (max_tokens)"),
    ],
)
def test_a_failure_is_one_message_and_ends_the_asking(server, connect, reply, words):
    claude = connect()
    server.model = lambda _: reply
    assert claude.ask(question()) is None
    assert claude.ask(question("/next")) is None
    assert len(server.bodies) == 1
    (warning,) = claude.spending.warnings
    assert words in warning


def test_a_reply_that_is_too_slow_is_not_waited_for(server, connect):
    claude, release = connect(timeout=0.1), threading.Event()
    server.model = lambda _: release.wait(10) and message(SOUND)
    assert claude.ask(question()) is None
    release.set()
    assert "within 0.1 s" in claude.spending.stopped


def test_a_server_that_hangs_up_is_named_as_the_cause(server, connect):
    server.verify_request = lambda *_: False
    claude = connect()
    assert claude.ask(question()) is None
    assert "could not be reached" in claude.spending.stopped


def test_a_retry_counts_against_the_budget(server, connect):
    claude = connect(budget=3)
    server.model = lambda _: message("?")
    assert [claude.ask(question(f"/{n}")) for n in range(4)] == [None] * 4
    assert len(server.bodies) == 3
    assert "evoskill_llm_budget = 3" in claude.spending.stopped


def test_nothing_is_sent_that_cannot_be_kept(server, connect, tmp_path):
    (tmp_path / ".evoskill").write_text("a file in the way")
    claude = connect()
    assert claude.ask(question()) is None
    assert server.bodies == []
    assert "could not be kept" in claude.spending.stopped


@pytest.mark.parametrize(
    ("name", "value"), [("budget", "-1"), ("budget", "ten"), ("timeout", "0"), ("timeout", "nan"), ("base_url", "api")]
)
def test_a_bad_option_is_named(server, name, value):
    given = {"evoskill_llm_base_url": server.url, f"evoskill_llm_{name}": value}
    with pytest.raises(SetupError, match=f"evoskill_llm_{name} must be"):
        read_options(given.get)


def test_the_configured_address_wins_over_the_environment(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{server.url}/other")
    assert read_options({}.get).base_url == f"{server.url}/other"
    assert read_options({"evoskill_llm_base_url": server.url}.get).base_url == server.url


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anthropic", None)
    with pytest.raises(SetupError, match=r"pytest-evoskill\[claude\]"):
        read_key()
