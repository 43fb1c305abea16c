"""All that tests/data/promises/released.ini lists is still there. More may be."""
import re
from xml.etree import ElementTree

from command import CLI, DATA, DEMO, ROOT, WINDOW, column, main, run, table, write_trace
from promises import assert_kept, promised


def split(line):
    samples = {"DEMO": DEMO, "RUN": DATA / "hashlink" / "one-slow-frame.dump"}
    return [DATA / word[1:] if word[0] == "@" else samples.get(word, word) for word in line.split()]


def test_flags():
    for program in CLI, WINDOW:
        usage = run("--help", program=program).stdout.decode()
        entries = re.findall(r"^  (?:(-\w), )?(--[\w-]+=?)", usage, re.MULTILINE)
        assert_kept("flags", program.name, {flag for entry in entries for flag in entry})


def test_commands_and_the_values_of_flags():
    for line in promised("choices"):
        for choice in promised("choices")[line]:
            run(*split(line.replace("*", choice)))


def test_tables_and_their_column_ids():
    for line in promised("columns"):
        assert_kept("columns", line, [heading["id"] for heading in table(*split(line))["columns"]])


def test_keys_and_the_names_of_extra_tables():
    for line in promised("keys"):
        assert_kept("keys", line, column("name" if line.startswith("extra") else "key", *split(line)))


def test_the_shape_of_json():
    result = table("markers", DEMO)
    assert {"columns", "rows", "warnings"} <= result.keys() and {"id", "title", "unit"} <= result["columns"][0].keys()
    assert result["rows"][0]["duration_ms"] is None


def test_exit_statuses():
    for name, cost in ("fast", 4000), ("slow", 5000):
        write_trace(name, [{"ph": "X", "name": "step", "ts": i * 16000, "dur": cost} for i in range(200)])
    run("info", "fast", status=0)
    assert b"warning" in run("info", DATA / "chrome" / "cut-mid-event.json", status=0).stderr
    run("info", "missing", status=1)
    run("info", "fast", "-o", "missing/out", status=1)
    run("info", "fast", "--no-such-flag", status=2)
    run("info", "fast", "--time", "1000s-1001s", status=2)
    assert run("compare", "fast", "--to", "slow", "--frame-by", "step", "--fail-over", "10", status=3).stdout
    run("--version", program=WINDOW, status=0)
    run("--no-such-flag", program=WINDOW, status=2)


def test_settings_keys_with_their_types_and_choices():
    found = set()
    schema = ElementTree.parse(ROOT / "data" / "org.frameglass.Frameglass.gschema.xml").find("schema")
    for key in schema.iter("key"):
        found.add(f"{key.get('name')}({key.get('type')})")
        found.update(f"{key.get('name')}::{choice.get('value')}" for choice in key.iter("choice"))
    assert_kept("settings", f"{schema.get('id')} {schema.get('path')}", found)


main(globals())
