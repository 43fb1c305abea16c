"""Checks that each generated input loads with no warning and holds what was asked for: test_inputs.py CLI. Prints TAP."""

import csv
import functools
import pathlib
import subprocess
import sys
import tempfile

from inputs import FORMATS

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
import tap

# Prime, so that every generator ends in the middle of a batch.
COUNT = 503


def read_table(cli, table, path):
    done = subprocess.run([cli, table, path, "--format", "csv"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert all(line.startswith("frameglass-cli: note: ") for line in done.stderr.splitlines()), done.stderr
    return list(csv.DictReader(done.stdout.splitlines()))


def count_records(cli, path, unit):
    if unit == "stacks":
        return sum(float(row["self_samples"]) > 0 for row in read_table(cli, "tree", path))
    info = {row["key"]: row["value"] for row in read_table(cli, "info", path)}
    return int(info[unit if unit in ("samples", "slices") else "frames"])


def read_bytes(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check(cli, form, first, second):
    path = form.write(first, COUNT)
    found = count_records(cli, path, form.unit)
    assert found == COUNT, f"{found} {form.unit}, not {COUNT}"
    assert len(read_table(cli, form.table, path)) > 10, f"{form.table} is nearly empty"
    form.write(second, COUNT)
    assert read_bytes(first) == read_bytes(second), "a second run wrote other bytes"


def check_in_new_folders(cli, form):
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        check(cli, form, pathlib.Path(first), pathlib.Path(second))


tap.run_tests([(name, functools.partial(check_in_new_folders, sys.argv[1], form)) for name, form in FORMATS.items()])
