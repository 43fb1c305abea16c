"""Share, Copy Summary and Copy Picture, for a profile, a comparison and a study."""
import html
import re
import shlex
import shutil
import struct
import subprocess

from driver import DATA, DEMO, PROGRAMS, main, wait_for


def save_report(app, name):
    """Saves a report. Its command must write the same again."""
    path = app.desktop.home / name
    app.key("ctrl+shift+s")
    app.answer_file_dialog("Save a Report", path)
    wait_for(path.exists, name)
    app.focus()
    text = path.read_text("utf-8")
    path.unlink()
    command = shlex.split(html.unescape(re.search(r"frameglass-cli report [^<\n]*", text)[0]))
    subprocess.run([PROGRAMS / command[0], *command[1:]], cwd=path.parent, env=app.desktop.env, check=True,
                   capture_output=True)
    assert path.read_text("utf-8") == text, command
    assert str(app.desktop.home) not in text
    return text


def copy_summary(app, start):
    app.key("ctrl+shift+c")
    return wait_for(lambda: (text := app.clipboard()).startswith(start) and text, "the summary")


def wait_for_picture(app, old=b""):
    def read():
        png = subprocess.run(["xclip", "-o", "-selection", "clipboard", "-t", "image/png"], env=app.desktop.env,
                             capture_output=True, check=False).stdout
        return png.startswith(b"\x89PNG") and png != old and png

    png = wait_for(read, "a picture")
    assert struct.unpack(">I", png[16:20]) == (1200,)
    return png


def test_a_profile_and_its_comparison_are_shared(desktop):
    app = desktop.open(shutil.copy(DEMO, desktop.home / "after.gz"))
    app.expect("select-range", "137")
    assert "<h1>world.LevelStreamer.loadLevel ran long" in save_report(app, "hitch.html")

    app.activate("copy-flame")
    flame = wait_for_picture(app)
    app.activate("copy-table-picture")
    table = wait_for_picture(app, flame)
    app.click(*app.point("^Flame graph", 0.5, 0.9), button=3)
    app.find("^Copy Picture$")
    app.key("i")
    assert wait_for_picture(app, table) == flame

    app.activate("select-range", "'1-120'")
    app.activate("set-baseline")
    app.activate("select-range", "'300-420'")
    assert "ai.PathFinder.expandNodes: new" in copy_summary(app, "after.gz → after.gz")
    assert "--base-range 1-120 --frames 300-420 -o fix.md" in save_report(app, "fix.md")


def test_the_summary_is_in_the_readers_words(desktop):
    app = desktop.open(DATA / "cprh" / "gig.cprh")
    app.activate("select-range", "'101-200'")
    text = copy_summary(app, "gig.cprh")
    for part in ("8 dropouts in Déjà vu à Zürich", "Peak time load: 157%", "Buffer: 5.33 ms",
                 "Plugins\n- Cathedral Convolver: Peak Load 130.8%"):
        assert part in text, text

    path = desktop.home / "rounded.csv"
    app.activate("export", "'rounded'")
    app.answer_file_dialog("Export Selection", path)
    wait_for(path.exists, path.name)
    assert re.search(r"^,+\ngig.cprh · [^,]*101–200[^,]* · 100 intervals,+$", path.read_text("utf-8"), re.M)


def test_a_study_is_shared(desktop):
    for label, cost_ms in ("stock", 10), ("tuned", 8):
        (desktop.home / "runs" / label).mkdir(parents=True)
        for run in 1, 2:
            cost = cost_ms + run / 10
            rows = "".join(f"game.exe,1,{i * cost / 1000},{cost}\n" for i in range(1, 101))
            (desktop.home / "runs" / label / f"{run}.csv").write_text(
                "Application,ProcessID,TimeInSeconds,msBetweenPresents\n" + rows)
    app = desktop.open(desktop.home / "runs", loads=False)
    answer = app.name(app.find("^“tuned” is .* faster than “stock”$"))
    assert answer in copy_summary(app, "Study · 4 runs")
    assert f"<h1>{answer}</h1>" in save_report(app, "study.html")
    app.key("ctrl+shift+p")
    table = wait_for_picture(app)
    app.key("alt+h")
    app.find("^Main Figures$")
    app.key("f")
    wait_for_picture(app, table)


main(globals())
