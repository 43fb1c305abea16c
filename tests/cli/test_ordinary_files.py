"""A file that a spreadsheet, an editor or Windows has saved again gives the clean file's figures."""
import csv
import io
import re
import shutil
import subprocess
from pathlib import Path

from command import DATA, ENV, column, main, run, table

FRAMEVIEW = """Application,GPU,Resolution,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,GPU0Util(%)
Café.exe,Card,1920x1080,7,0x1,1.0165,16.5,46
Café.exe,Card,1920x1080,7,0x1,1.05,33.5,50
"""
OCAT = """Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,Motherboard,OS
game.exe,7,0x1,1.0165,16.5,Board,Windows
game.exe,7,0x1,1.05,33.5
"""
MANGOHUD = "fps,frametime,cpu_load,elapsed\n50,20.5,12.5,20500000\n100,10.25,14,30750000\n"
FUNCTIONS = "mod,function,calls,exclusive_ms,inclusive_ms\nCafé,Tick,4,1.5,2.25\nCafé,INIT,1,0.75,0.75\n"
DUMP = """BeginHeader
SampledProfile, TimeStamp, Process Name ( PID), ThreadID, Image!Function
Mark, TimeStamp, Label
EndHeader
SampledProfile, 1000, café.exe (7), 8, café.exe!map<a, b>::find
SampledProfile, 2000, café.exe (7), 8, café.exe!main
Mark, 2500, Café
"""
UTIL = "StartTime, EndTime, Cpu 0, Cpu 1\n0, 1000000, 90.50, 70.25\n1000000, 2000000, 4.00, 2.00\n"

# File name, text, the tables that show its figures
LOGS = [("frameview.csv", FRAMEVIEW, ["frames", "counters"]), ("ocat.csv", OCAT, ["frames"]),
        ("mangohud.csv", MANGOHUD, ["frames", "counters"]), ("functions.csv", FUNCTIONS, ["functions"])]
XPERF = [("dump.txt", DUMP, ["functions", "tracks", "markers"]), ("util.txt", UTIL, ["counters"])]
FOLDED = [("run.txt", "main;café 3\nmain;INIT 1.5\n", ["functions"])]


def stored(path, name):
    return Path(path).name, (DATA / path).read_text(encoding="utf-8-sig"), [name]


OTHERS = [stored("chrome/recursion.json", "functions"), stored("chrome/v8-special-nodes.cpuprofile", "functions"),
          stored("frametimes/two-runs-bom.json", "frames"), stored("core-profiler/online-mixed.txt", "functions")]


def figures(name, content, tables):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = [table(kind, name)["rows"] for kind in tables]
    Path(name).unlink()
    return rows


def assert_unchanged(samples, *changes):
    for name, text, tables in samples:
        clean = figures(name, text, tables)
        assert all(clean), name
        for number, change in enumerate(changes, 1):
            assert figures(name, change(text), tables) == clean, f"{name}, change {number}"


def as_sheet(separator, mark=".", quoting=csv.QUOTE_MINIMAL):
    """As a spreadsheet saves it: every row is as long as the longest."""

    def change(text):
        rows = [line.split(",") for line in text.splitlines()]
        rows = [[cell.replace(".", mark) if re.fullmatch(r" ?[\d.]+", cell) else cell for cell in row] for row in rows]
        out = io.StringIO()
        csv.writer(out, delimiter=separator, quoting=quoting).writerows(
            row + [""] * (max(map(len, rows)) - len(row)) for row in rows)
        return out.getvalue()

    return change


def in_header(change):
    return lambda text: change(text.split("\n", 1)[0]) + "\n" + text.split("\n", 1)[1]


def test_encodings_and_line_ends():
    assert_unchanged(LOGS + XPERF + FOLDED + OTHERS,
                     lambda text: text.replace("\n", "\r\n").encode("utf-16-le"),
                     lambda text: text.replace("\n", "\r").encode("utf-16-be"),
                     lambda text: ("\n" + text.rstrip()).encode("utf-8-sig"))


def test_windows_1252():
    assert_unchanged([LOGS[3], XPERF[0]] + FOLDED, lambda text: text.encode("cp1252"))


def test_spreadsheets():
    assert_unchanged(LOGS + XPERF, as_sheet(";", ","), as_sheet("\t"), as_sheet(",", quoting=csv.QUOTE_ALL),
                     lambda text: as_sheet(",")("My run\n\n" + text))


def test_respelt_headers():
    assert_unchanged(LOGS, in_header(str.upper),
                     in_header(lambda line: re.sub("(?<=[a-z])(?=[A-Z])|_", " ", line).replace("(", "（")))


def test_a_cell_may_repeat_its_unit():
    assert_unchanged(LOGS[:1], lambda text: text.replace(",16.5,46", " s,16.5 ms,46%"))
    assert_unchanged(LOGS[3:], lambda text: as_sheet(";", ",")(text).replace("1,5;", "1,5\N{NO-BREAK SPACE}ms;"))


def test_a_cell_in_another_unit_is_not_guessed():
    Path("log.csv").write_text(FRAMEVIEW.replace("16.5,", "16.5 s,").replace(",50", ",50 W"), encoding="utf-8")
    assert column("cost_ms", "frames", "log.csv") == [33.5]
    warnings = "\n".join(table("counters", "log.csv")["warnings"])
    assert "first on line 2" in warnings and "line 3: A figure with other text" in warnings, warnings


def test_names_of_any_bytes_are_valid_text():
    odd = bytes([0x81, 0xff, 0xc0, 0xed, 0xa0, 0x80, 0xe2, 0x82])
    trace = ("trace.json", '[{"ph":"X","name":"Café","ts":0,"dur":1}]', None)
    for name, text, _ in LOGS[3], XPERF[0], FOLDED[0], trace:
        Path(name).write_bytes(text.encode().replace("é".encode(), odd))
        assert "ÿÀí" in run("tree", name, "--format", "csv").stdout.decode(), name


def test_locales_and_paths():
    assert shutil.which("localedef"), "this needs localedef"
    assert Path("/usr/share/i18n/locales/tr_TR").exists(), "this needs the sources of the locales (Debian: locales)"
    folder = Path("Mes données İı")
    folder.mkdir()
    samples = LOGS + XPERF + FOLDED + OTHERS + [("MODS.CSV", FUNCTIONS.upper(), ["groups"])]
    clean = [figures(name, text, tables[:1]) for name, text, tables in samples]
    Path("log").write_text(OCAT)
    for locale in "de_DE", "tr_TR":
        subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", f"./{locale}.UTF-8"], check=True)
        usual = dict(ENV)
        ENV.update(LC_ALL=f"{locale}.UTF-8", LOCPATH=str(Path.cwd()))
        try:
            assert b"16,5" in run("frames", "log").stdout, "the locale is not in effect"
            for (name, text, tables), expected in zip(samples, clean):
                assert figures(folder / name, text, tables[:1]) == expected, f"{name} in {locale}"
        finally:
            ENV.clear()
            ENV.update(usual)


main(globals())
