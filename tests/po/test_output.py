"""frameglass-cli speaks the user's language to people, and the same bytes to every script."""
import csv
import io
import os
import re
import subprocess
import tempfile
import unicodedata
from pathlib import Path

from languages import LANGUAGES, ROOT, choose_language, main

DATA = ROOT / "tests" / "data"
PROGRAM = Path(os.environ.get("FG_PROGRAM_DIR", ROOT / "build" / "app")) / "frameglass-cli"
DUMP = DATA / "hashlink" / "game-small.dump.gz"
GIG = DATA / "cprh" / "gig.cprh"
NAMELESS = DATA / "cprh" / "other-units.cprh"
CAPTURE = DATA / "redprofiler" / "capture-a"
XPERF = DATA / "xperf" / "synthetic"
PROBES = DATA / "core-profiler" / "online-mixed.txt"
RUNS = DATA / "frametimes" / "two-runs-bom.json"
TRACE = DATA / "chrome" / "clang-totals.json"


def cli(language, *arguments):
    return subprocess.run([PROGRAM, *arguments], env={**os.environ, **choose_language(language)}, capture_output=True)


def assert_same_everywhere(*arguments, status=0):
    english = cli("", *arguments)
    assert english.returncode == status and (english.stdout or status), (arguments, english.stderr)
    for language in LANGUAGES:
        done = cli(language, *arguments)
        assert (done.returncode, done.stdout) == (status, english.stdout), \
            (language, arguments, done.returncode, list(set(done.stdout.splitlines()) - set(english.stdout.splitlines()))[:3])
    return english.stdout.decode()


def test_people_get_their_language():
    german = cli("de", "causes", ROOT / "data" / "demo.dump.gz").stdout.decode()
    assert german.startswith("Ursache") and "141,39" in german, german
    assert "没有此文件" in cli("zh_CN", "info", DATA / "missing").stderr.decode()


def test_csv_is_not_translated():
    for file, tables in {
        DUMP: "info functions tree groups lines frames stats counters markers hitches causes",
        GIG: "info tracks stats counters markers leaks",
        NAMELESS: "tree",
        CAPTURE: "info tracks counters leaks",
        XPERF: "info stats counters",
        PROBES: "info counters",
        RUNS: "info stats counters runs",
        DATA / "frametimes" / "mangohud-0.6.8-recorded.csv": "info",
        DATA / "folded" / "game.folded": "tree",
    }.items():
        for table in tables.split():
            assert_same_everywhere(table, file, "--format", "csv")
    assert_same_everywhere("compare", GIG, "--to", GIG, "--format", "csv")


def test_extra_tables_are_not_translated():
    for file in GIG, XPERF, PROBES, TRACE:
        listed = list(csv.DictReader(io.StringIO(assert_same_everywhere("extra", file, "--format", "csv"))))
        assert listed, file
        for row in listed:
            assert_same_everywhere("extra", file, "--name", row["name"], "--format", "csv")


def test_json_is_not_translated():
    assert "410.5" in assert_same_everywhere("stats", NAMELESS, "--format", "json").partition('"warnings"')[2]
    assert_same_everywhere("runs", RUNS, "--grouped", "--format", "json")
    assert_same_everywhere("compare", DUMP, "--to", DUMP, "--format", "json")


def test_exports_are_not_translated():
    for kind, file in ("trace", DUMP), ("trace", XPERF), ("folded", DUMP), ("folded", NAMELESS):
        assert_same_everywhere("export", kind, file)


def test_options_and_exit_statuses_are_the_same():
    assert_same_everywhere("stats", DUMP, "--time", "0.25s-500.5", "--budget", "8.5", "--format", "csv")
    assert_same_everywhere("info", DATA / "missing", status=1)
    assert_same_everywhere("frames", DUMP, "--frames", "9999", status=2)
    with tempfile.TemporaryDirectory() as folder:
        for name, cost in ("fast.csv", 10), ("slow.csv", 20):
            rows = "".join(f"game.exe,1,0x1,{cost + i % 3 / 10}\n" for i in range(200))
            (Path(folder) / name).write_text("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n" + rows)
        assert_same_everywhere("compare", Path(folder) / "fast.csv", "--to", Path(folder) / "slow.csv",
                               "--fail-over", "2.5", "--format", "csv", status=3)


def measure(text):
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def test_wide_characters_line_up():
    """Every column here but the first is of numbers, which end where their heading does."""
    lines = cli("zh_CN", "functions", GIG, "--filter", "Rack:").stdout.decode().splitlines()
    assert lines[0].startswith("名称") and any("夜のパッド" in line for line in lines)
    ends = [[measure(line[:cell.end()]) for cell in re.finditer(r"\S+( \S+)*", line)][1:] for line in lines]
    assert len(ends[0]) > 5 and all(row and set(row) <= set(ends[0]) for row in ends), "\n".join(lines)


def test_help_lines_up():
    for language in LANGUAGES:
        usage = cli(language, "--help").stdout.decode()
        starts = {measure(start) for start in re.findall(r"^  (?:compare .*--to|runs) \S*… +(?=\S)", usage, re.M)}
        assert len(starts) == 1, usage


main(globals())
