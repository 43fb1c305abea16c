"""Whatever goes wrong during an export, what was on the disk is still there, and the status tells."""
import ctypes
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from command import CLI, DATA, DEMO, ENV, WINDOW, Skip, main, run

# A limit on the size of files would cut a coverage build's own counts too.
ENV["GCOV_PREFIX"] = os.devnull

SMALL = DATA / "hashlink" / "one-slow-frame.dump"
EXPORTS = [
    ("old.csv", "functions", "--format", "csv"),
    ("old.json", "export", "trace"),
    ("old.folded", "export", "folded"),
    ("old.svg", "render", "flame"),
    ("old.png", "render", "timeline"),
    ("old.pdf", "render", "chart"),
]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def export_over_old_files(prepare, status, reason):
    for name, *command in EXPORTS:
        Path(name).write_text("old")
    before = contents()
    for name, *command in EXPORTS:
        assert reason in run(*command, SMALL, "-o", name, status=status, preexec_fn=prepare).stderr
    return before


def limit_file_size():
    """The write that passes the limit is the program's end."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))


def fill_disk():
    limit_file_size()
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)


def obey_permissions():
    """Root ignores them, unless it gives up CAP_DAC_OVERRIDE."""
    capbset_drop, dac_override = 24, 1
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(capbset_drop, dac_override, 0, 0, 0)


def test_a_full_disk_leaves_the_old_file_and_no_other():
    assert export_over_old_files(fill_disk, 1, b" was not written: ") == contents()


def test_a_kill_in_mid_write_leaves_the_old_file():
    assert export_over_old_files(limit_file_size, -signal.SIGXFSZ, b"").items() <= contents().items()


def test_a_read_only_folder_or_file_is_left_alone():
    for name, *_ in EXPORTS:
        Path(name).touch()
    os.chmod(".", 0o555)
    if subprocess.run(["touch", "probe"], preexec_fn=obey_permissions, stderr=subprocess.DEVNULL).returncode == 0:
        raise Skip("permissions do not bind here")
    assert export_over_old_files(obey_permissions, 1, b"Its folder cannot be written to") == contents()

    os.chmod(".", 0o700)
    os.chmod("old.csv", 0o444)
    assert b"read-only" in run("info", SMALL, "-o", "old.csv", status=1, preexec_fn=obey_permissions).stderr
    assert Path("old.csv").read_text() == "old"


def assert_refused(*arguments, **options):
    before = contents()
    assert b"never writes to its input" in run(*arguments, status=1, **options).stderr
    assert contents() == before


def test_no_export_writes_over_its_input_by_any_name():
    for name, *command in EXPORTS:
        shutil.copy(SMALL, name)
        assert_refused(*command, name, "-o", name)
    os.symlink("old.csv", "soft")
    os.link("old.csv", "hard")
    for source, target in ("old.csv", "soft"), ("soft", "old.csv"), ("old.csv", "hard"):
        assert_refused("info", source, "-o", target)
    with open("old.csv", "rb") as piped:
        assert_refused("info", "-", "-o", "hard", stdin=piped)


def test_every_file_of_a_capture_folder_is_an_input():
    for folder in DATA / "redprofiler" / "capture-a", DATA / "xperf" / "synthetic":
        for member in Path(shutil.copytree(folder, folder.name)).iterdir():
            assert_refused("info", folder.name, "-o", member)
    assert_refused("info", "capture-a/frames.csv", "-o", "capture-a/mods.csv")
    Path("keys.ini").write_text("")
    assert_refused("info", "capture-a", "--columns", "keys.ini", "-o", "keys.ini")
    run("info", "capture-a", "-o", "capture-a/beside.txt")


def test_every_compared_run_is_an_input():
    os.mkdir("runs")
    for name in "base", "new", "runs/first":
        shutil.copy(SMALL, name)
    assert_refused("compare", "base", "--to", "new", "-o", "base")
    assert_refused("compare", "base", "--to", "new", "-o", "new")
    assert_refused("runs", "runs", "-o", "runs/first")


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        run("info", SMALL, "-o", "pipe")
        assert pipe.read() == run("info", SMALL).stdout
    assert Path("pipe").is_fifo()


def test_lost_standard_output_is_a_failure():
    cases = [(CLI, "info", SMALL), (CLI, "export", "trace", DEMO), (CLI, "--version"), (CLI, "--help"),
             (WINDOW, "--version")]
    for program, *arguments in cases:
        with open("out", "wb") as out:
            complaint = run(*arguments, program=program, status=1, stdout=out, preexec_fn=fill_disk).stderr
        assert complaint.count(b"Standard output could not be written") == 1, complaint
    run("info", SMALL, status=1, preexec_fn=lambda: os.close(1))


def open_once_read(pipe, reader):
    while reader.poll() is None:
        try:
            return open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb")
        except OSError:
            time.sleep(0.01)
    raise AssertionError(f"{pipe} was never read: {reader.stderr.read()}")


def test_a_file_that_shrinks_while_it_is_read_gives_a_warning():
    rows = (DATA / "redprofiler" / "capture-a" / "frames.csv").read_text().splitlines()
    Path("frames.csv").write_text(rows[0] + "\n" + "".join(row.ljust(400) + "\n" for row in rows[1:]))
    # The key file is read after the table's head and before its rest, so a pipe holds the program there.
    os.mkfifo("keys")
    with subprocess.Popen([CLI, "frames", "frames.csv", "--columns", "keys", "--format", "csv"], env=ENV,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with open_once_read("keys", process):
            os.truncate("frames.csv", len(rows[0]) + 1 + 401 * 2000)
        out, complaints = process.communicate()
    assert process.returncode == 0 and out.count(b"\n") == 1 + 2000, (out.count(b"\n"), complaints)
    assert b"warning: frames.csv: The file shrank while it was being read" in complaints, complaints


def test_a_parent_folder_is_the_one_that_the_shell_means():
    os.makedirs("real/inner")
    os.symlink("real/inner", "link")
    shutil.copy(SMALL, "real/profile")
    Path("out.csv").write_text("unrelated")
    run("-c", 'cd link && "$0" functions ../profile --format csv -o ../out.csv', CLI, program="sh")
    assert Path("out.csv").read_text() == "unrelated"
    assert Path("real/out.csv").read_bytes() == run("functions", "link/../profile", "--format", "csv").stdout


def test_output_to_a_log_that_is_being_appended_to():
    Path("log").write_text("precious\n")
    with open("log", "ab") as log:
        run("functions", SMALL, "-o", "/dev/stdout", stdout=log)
    assert Path("log").read_bytes() == b"precious\n" + run("functions", SMALL).stdout


def test_a_summary_among_the_captures_can_be_written_again():
    os.mkdir("captures")
    shutil.copy(SMALL, "captures/good")
    Path("captures/cut").write_bytes(SMALL.read_bytes()[:6])
    for _ in range(2):
        run("runs", "captures", "--format", "csv", "-o", "captures/summary.csv")
    for name in "good", "cut":
        run("runs", "captures", "-o", f"captures/{name}", status=1)


main(globals())
