"""Holds `hitches` to its targets on the recordings in tests/data/stutters, and checks that the scorer can fail."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
import tap  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
CLI = sys.argv.pop(1)
# In this frame, spawn_pickups runs for the first time.
STUTTER = {"file": str(ROOT / "tests/data/stutters/kart-60.json.gz"), "kind": "new", "frames": [356, 356],
           "causes": ["spawn_pickups"]}


def score(*arguments):
    return subprocess.run([sys.executable, ROOT / "build-aux/score-hitches", "--cli", CLI, "--mistakes", *arguments],
                          capture_output=True, encoding="utf-8")


def score_truth(stutters):
    with tempfile.TemporaryDirectory(prefix="frameglass-") as folder:
        Path(folder, "truth.json").write_text(json.dumps(stutters), encoding="utf-8")
        return score(folder)


def test_shipped_recordings_meet_the_targets():
    result = score()
    assert result.returncode == 0, result.stdout + result.stderr


def test_each_grade_is_given():
    changes = {
        "right": {},
        "synonym": {"causes": ["absent"], "accept": ["spawn_pickups"]},
        "neighbour": {"causes": ["absent"], "near": ["spawn_pickups"]},
        "partial": {"causes": ["spawn_pickups", "absent"]},
        "wrong": {"causes": ["absent"]},
        "missed": {"frames": [100000, 100000]},
    }
    result = score_truth([{**STUTTER, "kind": kind, **change} for kind, change in changes.items()])
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    # The columns are planted, right, vague, wrong and missed.
    for row in ["right 1 1 0 0 0", "synonym 1 1 0 0 0", "neighbour 1 0 1 0 0", "partial 1 0 1 0 0",
                "wrong 1 0 0 1 0", "missed 1 0 0 0 1", "Wrong: 1 of 6, 16.7% (at most 1%: MISSED)"]:
        assert row in rows, result.stdout + result.stderr
    assert result.returncode == 1


def test_unusable_truth_is_refused():
    for stutters, message in [([], "lists no stutters"), ([{"frames": [1, 1]}], "has no 'kind'"),
                              ([{**STUTTER, "file": "absent.json"}], "absent.json")]:
        result = score_truth(stutters)
        assert result.returncode == 2 and message in result.stderr, result.stderr


tap.main(globals())
