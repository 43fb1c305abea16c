"""`report` writes a page or Markdown that can be posted as it is."""
import base64
import html
import os
import re
import shlex
import shutil
import struct
from html.parser import HTMLParser
from pathlib import Path

from command import DATA, DEMO, main, run, table, write_trace
from odd_names import SHOWN, STEERING, WORST_SHOWN, write_odd_trace

TAGS = set("html head meta title style body main p b h1 h2 dl div dt dd picture source img table thead tbody tr th td "
           "small ul li footer code".split())
LOGS = DATA / "frametimes"


class Page(HTMLParser):
    """Checks that a page is made of known tags and asks for nothing. It keeps each tag's texts, and the rows."""

    def __init__(self, path):
        super().__init__()
        self.open, self.texts, self.rows, self.pictures = [], {}, [], []
        self.source = Path(path).read_text("utf-8")
        self.feed(self.source)
        assert not self.open and not STEERING.search(self.source)
        assert not re.search(r"url\(|@import", self.texts["style"][0])

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS, tag
        for name, value in attrs:
            assert name in "lang charset http-equiv content name class media scope alt src srcset".split(), name
            if name.startswith("src"):
                self.pictures.append(base64.b64decode(value.removeprefix("data:image/png;base64,"), validate=True))
        if tag == "tr":
            self.rows.append([])
        if tag not in ("meta", "source", "img"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if data.strip():
            self.texts.setdefault(self.open[-1], []).append(data.strip())
            if "tr" in self.open:
                self.rows[-1].append(data.strip())

    def row(self, name):
        return next(row for row in self.rows if row[0] == name)


def report(*arguments):
    assert run("report", *arguments, "-o", "out.html").stdout == b""
    return Page("out.html")


def width_of(png):
    assert png.startswith(b"\x89PNG")
    return struct.unpack(">I", png[16:20])[0]


def write_game(path, has_hitches):
    """300 frames with 5 ms of `draw`. Every 60th also has 80 ms of `load`."""
    events, now = [], 0
    for frame in range(300):
        events += [{"ph": "i", "name": "DrawFrame", "ts": now}, {"ph": "X", "name": "draw", "ts": now, "dur": 5000}]
        if has_hitches and frame % 60 == 30:
            events.append({"ph": "X", "name": "load", "ts": now + 5000, "dur": 80000})
            now += 80000
        now += 16000
    return write_trace(path, [*events, {"ph": "i", "name": "DrawFrame", "ts": now}])


def repeat(page):
    """Runs the page's command, which must write the same page."""
    os.remove("out.html")
    run(*shlex.split(page.texts["code"][0])[1:])
    assert Path("out.html").read_text("utf-8") == page.source


def test_a_profile_has_its_answer_charts_rows_and_command():
    page = report(write_game("my game.json", True), "--frames", "1-200")
    assert page.texts["h1"][0].startswith("load ran long"), page.texts["h1"]
    assert page.row("load") == ["load", "3", "240", "31"]
    assert page.row("draw")[:3] == ["draw", "5.00", "5.00"]
    assert {"Frame time", "What ran in the worst hitch, frame 31"} <= set(page.texts["h2"])
    assert [width_of(png) for png in page.pictures] == [720, 720, 1760, 1760] * 2
    assert len(set(page.pictures)) == 8
    repeat(page)


def test_each_audience_reads_its_own_words():
    gig = report(DATA / "cprh" / "gig.cprh")
    assert "8 dropouts in Déjà vu à Zürich" in gig.texts["h1"][0]
    assert {"Songs", "Racks", "Plugins"} <= set(gig.texts["h2"]) and gig.row("Cathedral Convolver")[1] == "130.8"
    assert not re.search("hitch|frame\\b", " ".join(gig.texts["h2"] + gig.texts["th"] + gig.texts["dt"]), re.I)

    mods = report(DATA / "redprofiler" / "capture-a")
    assert mods.row("NeonCompass")[3] == "43.4" and mods.row("TrophyLedger: live objects")[1] == "likely leak"

    fps = {row["key"]: row["value"] for row in table("stats", LOGS / "old-sensors.json")["rows"]}["avg_fps"]
    assert f"{fps:.1f} FPS" in report(LOGS / "old-sensors.json").texts["dd"]
    assert report(DATA / "xperf" / "synthetic").row("Context switches") == ["Context switches", "8"]


def test_a_comparison_of_two_files_of_one_name():
    os.mkdir("folder-2")
    os.mkdir("secret")
    before, after = write_game("game.json", True), write_game("secret/game.json", False)
    page = report(before, "--to", after)
    assert page.texts["h1"][0].startswith("The 5 hitches are gone"), page.texts["h1"]
    assert "5 → 0" in page.texts["dd"] and page.row("load")[:4] == ["load", "gone", "5", "0"]
    assert shlex.split(page.texts["code"][0])[2:5] == ["game.json", "--to", "folder-2/game.json"]
    os.rename(after, "folder-2/game.json")
    repeat(page)


def test_a_study_names_what_it_left_out():
    os.makedirs("secret/runs")
    for name, ms in {"off 1": 10, "off 2": 10.1, "on 1": 20, "on 2": 20.1}.items():
        rows = "".join(f"game.exe,1,{i * ms / 1000},{ms}\n" for i in range(200))
        Path(f"secret/runs/{name}.csv").write_text("Application,ProcessID,TimeInSeconds,MsBetweenPresents\n" + rows)
    Path("secret/runs/notes.txt").write_text("Remember the fans.\n")
    page = report("secret/runs")
    assert page.row("off")[1:3] == ["2", "99.5"] and page.row("on")[1:4] == ["2", "49.9", "-49.9"]
    assert any(text.startswith("Left out notes.txt") for text in page.texts["p"])
    assert len(page.pictures) == 12 and "secret" not in page.source
    os.rename("secret/runs", "runs")
    repeat(page)


def test_names_stay_text():
    trace = write_odd_trace("<i>[a](b).json")
    page = report(trace)
    assert WORST_SHOWN in page.texts["h1"][0] and page.texts["b"] == [trace]
    assert len({row[0] for row in page.rows} & set(SHOWN.values())) == 9

    run("report", trace, "-o", "a (1).md")
    text, _ = Path("a (1).md").read_text("utf-8").split("```sh")
    assert re.findall(r"!\[[^]]+\]\((\S+)\)", text) == ["a%20%281%29-chart.png", "a%20%281%29-flame.png"]
    assert width_of(Path("a (1)-chart.png").read_bytes()) == 1760
    prose = re.sub(r"^!\[.*", "", text, flags=re.M)
    assert not re.search(r"[<>`*\[\]\\$]|&(?!#\d+;)|@\w", prose) and not STEERING.search(text)
    assert "| <b>bold</b> &amp; <i |" in html.unescape(prose)


def test_no_folder_is_named():
    names = ["/home/secret/src/a.c", r"load C:\Users\secret\My Mods\b.lua", "file:///Users/secret/c.js"]
    os.mkdir("secret")
    trace = write_trace("secret/t.json", [{"ph": "X", "name": name, "cat": name, "ts": 1000 * i, "dur": 900}
                                          for i, name in enumerate(names)])
    for options in ([], ["--hide", names[0]]):
        page = report(os.path.abspath(trace), *options)
        assert "secret" not in page.source and page.row("load …/b.lua")
        assert ("code" in page.texts) == (not options)

    Path("secret/key.ini").write_text("")
    page = report(DATA / "redprofiler" / "capture-b", "--columns", "secret/key.ini")
    assert page.texts["code"] == ["frameglass-cli report capture-b --columns key.ini -o out.html"]
    assert "secret" not in page.source


def test_a_failure_leaves_the_old_files_whole():
    for name in ("old.md", "old-chart.png"):
        Path(name).write_text("old")
    os.mkdir("old-flame.png")
    assert b"old-flame.png was not written" in run("report", DEMO, "-o", "old.md", status=1).stderr
    assert sorted(os.listdir()) == ["old-chart.png", "old-flame.png", "old.md"]
    assert Path("old.md").read_text() == Path("old-chart.png").read_text() == "old"

    shutil.copy(DEMO, "input.html")
    run("report", "input.html", "-o", "input.html", status=1)
    assert Path("input.html").read_bytes() == DEMO.read_bytes()


def test_wrong_usage_writes_nothing():
    for arguments in ([DEMO], [DEMO, "-o", "a.txt"], ["-o", "a.md"], [DEMO, "--to", "-o", "a.md"],
                      [DEMO, "--to", DEMO, "--fail-over", "5", "-o", "a.md"], [DEMO, "--sort", "name", "-o", "a.md"],
                      [DEMO, "--to", DEMO, "--baseline", "x", "-o", "a.md"], [DEMO, "--frames", "9999", "-o", "a.md"],
                      [DEMO, "--by", "run", "-o", "a.md"]):
        run("report", *arguments, status=2)
    run("report", "missing.json", "-o", "a.md", status=1)
    assert not os.listdir()


main(globals())
