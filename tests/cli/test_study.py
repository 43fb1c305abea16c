"""Which files and folders the runs of a study come from."""
import shutil
from pathlib import Path

from command import DATA, column, main, run


def write_log(name, cost_ms):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    rows = "".join(f"game.exe,1,0x1,{i * cost_ms / 1000},{cost_ms}\n" for i in range(1, 5))
    Path(name).write_text("Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents\n" + rows)


def test_a_folder_with_no_capture_stands_for_its_subfolders():
    for name, cost_ms in ("test/after/a.csv", 10), ("test/before/b.csv", 20), ("test/before/c.csv", 25):
        write_log(name, cost_ms)
    Path("test/notes").write_text("The fans were at full speed.\n")
    assert column("label", "runs", "test", "--grouped", "--label-by-folder") == ["after", "before"]
    assert column("avg_fps", "runs", "test", "--grouped", "--label-by-folder") == [100, 45]

    write_log("test/d.csv", 5)
    assert column("label", "runs", "test") == ["d"]
    assert b"Left out before: This subfolder counts only if you add it" in run("runs", "test").stderr


def test_dumps_in_one_folder_are_runs_of_their_own():
    dump = (DATA / "xperf" / "synthetic" / "dumper.txt").read_bytes()
    Path("idle").mkdir()
    Path("idle/first.txt").write_bytes(dump)
    Path("idle/second.txt").write_bytes(dump.replace(b"Trace Start: 1341169", b"Trace Start: 1341170"))
    assert column("label", "runs", "idle") == ["first", "second"]


def test_a_stray_report_does_not_make_a_folder_of_logs_a_system_trace():
    write_log("test/a.csv", 10)
    write_log("test/b.csv", 20)
    shutil.copy(DATA / "xperf" / "synthetic" / "marks.txt", "test")
    assert column("avg_fps", "runs", "test") == [100, 50]


main(globals())
