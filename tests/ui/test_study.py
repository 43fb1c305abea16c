"""From a folder of captures to a study, and on to its CSV files."""
import shutil

from driver import DATA, cli, main, rows, wait_for

TABLES = "run", "group", "step-bin"
HEADER = "Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents\n"


def write_captures(folder):
    folder.mkdir()
    for name, cost_ms in ("Stock 1", 10), ("Stock 2", 10.1), ("Tuned 1", 8), ("Tuned 2", 8.1), ("Z", 20):
        lines = "".join(f"game.exe,1,0x1,{i * cost_ms / 1000},{cost_ms}\n" for i in range(1, 101))
        (folder / f"{name}.csv").write_text(HEADER + lines)
    return folder


def export(app, stem):
    app.key("ctrl+e")
    app.answer_file_dialog("Export Three Tables", app.desktop.home / f"{stem}.csv")
    paths = {table: app.desktop.home / f"{stem}-by-{table}.csv" for table in TABLES}
    wait_for(lambda: all(path.exists() for path in paths.values()), "the three files")
    app.focus()
    return {table: path.read_bytes() for table, path in paths.items()}


def test_a_folder_becomes_a_study_and_its_tables_equal_the_commands(desktop):
    folder = write_captures(desktop.home / "captures")
    (folder / "notes").write_text("The fans were at full speed.\n")
    shutil.copy(DATA / "cprh" / "gig.cprh", folder)
    app = desktop.open(folder, loads=False)
    app.find("^“tuned” is 24.8% faster than “stock”$")
    app.find("Left out: notes, gig.cprh")

    app.key("End", "Delete")
    app.find("^4 runs · 2 groups$")
    app.key("alt+2", "End", "F2")
    app.focus_dialog()
    app.type("Undervolt")
    app.key("Return")
    app.find("^“Undervolt” is 24.8% faster than “stock”$")
    app.focus()
    app.key("ctrl+b")
    app.find("^“stock” is 19.9% slower than “Undervolt”$")

    exported = export(app, "out")
    assert [(row["label"], row["runs"]) for row in rows(exported["group"])] == [("stock", "2"), ("Undervolt", "2")]
    edits = ["--drop-run-number", "--baseline", "Undervolt", "--leave-out", "Z.csv",
             "--label", "Tuned 1.csv=Undervolt", "--label", "Tuned 2.csv=Undervolt"]
    for table in TABLES:
        assert exported[table] == cli("runs", folder, "--by", table, "--format", "csv", *edits), table

    app.key("ctrl+w")
    moved = folder.rename(desktop.home / "moved")
    app.activate("open-uri", f"'{moved.as_uri()}'")
    app.find("^“Undervolt” is 24.8% faster than “stock”$")


def test_a_failed_export_leaves_the_old_files_whole(desktop):
    for table in "run", "group":
        (desktop.home / f"out-by-{table}.csv").write_text("old")
    (desktop.home / "out-by-step-bin.csv").mkdir()
    app = desktop.open(write_captures(desktop.home / "captures"), loads=False)
    app.find("^5 runs · 3 groups$")
    app.key("ctrl+e")
    app.answer_file_dialog("Export Three Tables", desktop.home / "out.csv")
    app.find("^Replace the Files")
    app.focus_dialog()
    app.key("alt+r")
    app.find("^Could Not Export")
    assert [(desktop.home / f"out-by-{table}.csv").read_text() for table in ("run", "group")] == ["old", "old"]


def test_system_traces_count_between_two_marks(desktop):
    dump = (DATA / "xperf" / "synthetic" / "dumper.txt").read_bytes()
    folder = desktop.home / "idle"
    folder.mkdir()
    (folder / "first.txt").write_bytes(dump)
    (folder / "second.txt").write_bytes(dump.replace(b"Trace Start: 1341169", b"Trace Start: 1341170"))
    app = desktop.open(folder, loads=False)
    app.find("^2 runs · 2 groups$")
    app.key("alt+u")
    app.find("^WINDOW_END$")
    app.key("End", "Return")
    app.find("From mark “WINDOW_START” to mark “WINDOW_END”$")
    printed = cli("runs", folder, "--between", "WINDOW_START", "WINDOW_END", "--baseline", "first", "--format", "csv")
    assert export(app, "out")["run"] == printed


main(globals())
