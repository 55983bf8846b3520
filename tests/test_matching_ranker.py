import subprocess
import sys

import numpy as np
import pytest

from pytest_evoskill.matching.features import FEATURES, NAMES
from pytest_evoskill.matching.fitting import Example, calibrated, calibration, fit, log_odds
from pytest_evoskill.matching.ranker import Ranker, Tree, shipped


def random_rows(count, seed=0):
    return np.random.default_rng(seed).uniform(-1, 1, (count, len(NAMES)))


def examples(count, seed):
    """Cases in which a candidate is right exactly when its `data` feature is high."""
    rows = random_rows(count, seed)
    right = rows[:, NAMES.index("data")] > 0
    return [Example(rows[at : at + 1], right[at : at + 1], bool(right[at])) for at in range(count)]


def accuracy(ranker, cases):
    return np.mean([(ranker.log_odds(case.rows[0]) > 0) == case.present for case in cases])


def test_more_likeness_never_lowers_the_shipped_score():
    rows = random_rows(200)
    for name, (direction, _) in FEATURES.items():
        moved = rows.copy()
        moved[:, NAMES.index(name)] += 0.5 * direction
        assert (log_odds(shipped(), moved) >= log_odds(shipped(), rows) - 1e-9).all(), name


def test_a_fit_learns_a_rule_and_repeats_from_its_seed():
    ranker = fit(examples(300, 1), trees=60, rate=0.3)
    assert accuracy(calibrated(ranker, *calibration([(ranker, examples(100, 2))])), examples(200, 3)) > 0.9
    assert ranker == fit(examples(300, 1), trees=60, rate=0.3)


def test_a_fit_continues_from_the_shipped_ranker():
    own = examples(60, 4)
    tuned = fit(own, start=shipped(), trees=30, rate=0.3)
    assert tuned.trees[: len(shipped().trees)] == shipped().trees
    gains = {case.present: [] for case in own}
    for case in own:
        gains[case.present].append(tuned.log_odds(case.rows[0]) - shipped().log_odds(case.rows[0]))
    assert np.mean(gains[True]) > max(np.mean(gains[False]), 0)


def test_a_saved_ranker_loads_the_same(tmp_path):
    shipped().save(tmp_path / "ranker.json")
    assert Ranker.load(tmp_path / "ranker.json") == shipped()


def test_a_ranker_from_before_the_later_features_scores_as_it_did(tmp_path):
    names = [name for name in NAMES if name not in ("support", "only_name", "unnamed")]
    tree = Tree([names.index("partial")] * 15, [0.5] * 15, [-1.0] + [2.0] * 15)
    Ranker(1, names, 0.25, [3.0 * (name == "caption") for name in names], [tree]).save(tmp_path / "ranker.json")

    def score(**row):
        return Ranker.load(tmp_path / "ranker.json").log_odds([row.get(name, 0.0) for name in NAMES])

    assert (score(), score(partial=1, caption=1), score(support=2, unnamed=1)) == (-0.75, 5.25, -18.75)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("{", "[", "is not a ranker"),
        ('"label"', '"other"', "another version"),
        ('"trees":[[[', '"trees":[[[1,', "damaged"),
    ],
)
def test_a_bad_ranker_file_is_named(tmp_path, before, after, message):
    path = tmp_path / "ranker.json"
    shipped().save(path)
    path.write_text(path.read_text().replace(before, after, 1))
    with pytest.raises(ValueError, match=f"ranker.json.*{message}"):
        Ranker.load(path)


def test_a_fit_scores_rows_as_a_match_does():
    rows = random_rows(50)
    assert list(log_odds(shipped(), rows)) == pytest.approx([shipped().log_odds(row) for row in rows.tolist()])


def test_healing_imports_nothing_that_only_training_needs():
    code = "import sys; from pytest_evoskill.healing.proposing.warm_up import warm_up; warm_up(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pytest_evoskill.matching.matcher" in loaded
    assert not {"numpy", "sklearn", "scipy"} & set(loaded)
