"""Text from a profile stays text in all that the command line writes."""
import csv
import io
import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from command import DATA, ROOT, WINDOW, column, main, run, table
from odd_names import NAMES, SHOWN, STEERING, WORST, WORST_SHOWN, write_odd_trace

TABLES = [("tracks",), ("functions",), ("tree",), ("groups",), ("hitches",), ("causes",), ("counters",), ("markers",),
          ("calls", "--calls", WORST), ("runs",), ("compare", WORST, "--to")]


def inert(output):
    text = output.decode()
    assert not STEERING.search(text), ascii(STEERING.search(text).string[:2000])
    return text


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def test_every_table_spells_out_what_would_steer():
    write_odd_trace(WORST)
    for command in TABLES:
        for_people = run(*command, WORST)
        inert(for_people.stderr)
        assert WORST_SHOWN in inert(for_people.stdout), command

        exact = json.loads(inert(run(*command, WORST, "--format", "json").stdout))["rows"]
        assert any(WORST in str(value) for row in exact for value in row.values()), command
        assert for_people.stdout.count(b"\n") == len(exact) + 1, command

        for cell_row, exact_row in zip(cells(inert(run(*command, WORST, "--format", "csv").stdout))[1:], exact,
                                       strict=True):
            for cell, value in zip(cell_row, exact_row.values(), strict=True):
                assert not isinstance(value, str) or not cell.lstrip().startswith(tuple("=+-@")), (command, cell)


def test_json_is_exact_and_csv_runs_nothing():
    write_odd_trace("odd")
    assert column("name", "functions", "odd") == [WORST, *NAMES]
    for style in "csv", "spreadsheet":
        names = [row[0] for row in cells(inert(run("functions", "odd", "--format", style).stdout))[1:]]
        assert names == [("'" if name[0] in "=+-@" else "") + name for name in [WORST_SHOWN, *SHOWN.values()]]


def test_a_negative_number_stays_a_number():
    write_odd_trace("odd")
    row = table("counters", "odd", "--filter", "<b>")["rows"][0]
    assert (row["max"], row["change"]) == (-2.5, -39)
    assert ",-41.5,-22,-2.5,-2.5,-41.5,-39\n" in run("counters", "odd", "--format", "csv").stdout.decode()


def test_headings_and_cells_of_a_formats_own_table():
    shutil.copytree(DATA / "redprofiler" / "capture-a", "capture")
    heading = WORST.partition("\t")[0]
    Path("capture/memory_classes.csv").write_text(f'class,created,net,"{heading}"\n"{WORST}",1,-3,=1+1\n', "utf-8")
    command = "extra", "capture", "--name", "memory_classes.csv"
    assert inert(run(*command).stdout).count("\n") == 2
    header, row = cells(inert(run(*command, "--format", "csv").stdout))
    assert header[3].startswith("'=<b>") and row[0].startswith("'=<b>") and row[2:] == ["-3", "'=1+1"], (header, row)


def test_folded_stacks_keep_a_line_for_each_stack():
    write_odd_trace("odd")
    lines = inert(run("export", "folded", "odd").stdout).splitlines()
    assert len(lines) == len(NAMES) + 1
    assert {"=cmd() 36000", "two  =lines =cells 32000", "bidi abc 32400"} <= set(lines), lines


def test_a_trace_keeps_names_and_arguments_exact():
    write_odd_trace("odd")
    events = json.loads(inert(run("export", "trace", "odd").stdout))["traceEvents"]
    slices = [event for event in events if event["ph"] == "X"]
    assert {event["name"] for event in slices} == {WORST, *NAMES}
    assert [event["args"] for event in slices if event["name"] == WORST] == [{WORST: WORST}] * 40


def test_svg_holds_nothing_but_drawing():
    write_odd_trace(WORST)
    drawing = {"svg", "defs", "g", "symbol", "path", "use", "rect", "clipPath", "image", "mask", "filter",
               "feColorMatrix"}
    for view in "timeline", "flame", "chart", "histogram":
        run("render", view, WORST, "--frames", "20-22", "-o", "out.svg")
        elements = list(ElementTree.fromstring(inert(Path("out.svg").read_bytes())).iter())
        assert len(elements) > 20 and {element.tag.partition("}")[2] for element in elements} <= drawing, view
        assert not any((element.text or "").strip() for element in elements), view


def test_warnings_and_errors_are_one_inert_line():
    Path(WORST).write_text("main;draw 20\nmain;step 30\n")
    write_odd_trace("odd")
    for status, *arguments in [
        (0, "info", WORST),
        (0, "calls", "odd", "--calls", WORST, "--time", "0-1"),
        (1, "info", WORST + "-missing"),
        (1, "info", "odd", "-o", WORST + "/out"),
        (2, "info", "odd", "--track", WORST + "?"),
        (2, "info", "odd", "--x" + WORST),
    ]:
        lines = inert(run(*arguments, status=status).stderr).splitlines()
        assert WORST_SHOWN in lines[-1] and all(line.startswith("frameglass-cli: ") for line in lines), lines
    assert WORST_SHOWN in inert(run("--budget", WORST, program=WINDOW, status=2).stderr)
    assert "\ufffd" in inert(run("info", b"caf\xe9\x9b", status=1).stderr)


def test_no_name_can_be_run():
    name = NAMES[6]
    run("export", "folded", write_odd_trace(name), "-o", name + ".folded")
    assert sorted(os.listdir()) == [name, name + ".folded"]

    starts_program = re.compile(r"\b(system|popen|exec[lv]p?e?|posix_spawnp?|g_spawn_\w+|g_subprocess_\w+|g_app_info_\w+"
                                r"|gtk_show_uri\w*|gtk_(uri|file)_launcher_\w+|gtk_link_button_\w+) \(")
    sources = [path for room in ("app", "widgets", "model", "loaders", "platform") for path in (ROOT / room).rglob("*.c")]
    assert len(sources) > 100
    # These two open the installed manual, and a source file in the editor for plain text.
    starters = {path.name for path in sources if starts_program.search(path.read_text("utf-8"))}
    assert starters == {"fg-application.c", "fg-editor.c"}, starters


main(globals())
