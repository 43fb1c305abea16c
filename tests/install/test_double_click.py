"""Installed in the home folder, Frameglass gets the profiles and leaves other files to their programs."""
import gzip
import re

from driver import APP_ID, DATA, DEMO, main, wait_for
from installing import install


def read(path):
    return (DATA / path).read_bytes()


DUMP = gzip.decompress(DEMO.read_bytes())
TRACE = read("chrome/recursion.json")
CPU_PROFILE = read("chrome/node-solver.cpuprofile")

# A file's name, its content, its type, and the format that the window then names.
PROFILES = [
    ("hlprofile.dump", DUMP, "application/x-hashlink-profile", "HashLink dump"),
    ("level 3.dump", DUMP, "application/x-hashlink-profile", "HashLink dump"),
    ("node.cpuprofile", CPU_PROFILE, "application/x-v8-cpuprofile", "Chrome JSON"),
    ("game.trace.json", TRACE, "application/x-chrome-trace", "Chrome JSON"),
    ("game.tracy", read("tracy/small-v0.14.tracy"), "application/x-tracy-capture", "Tracy capture"),
    ("run.pftrace", read("perfetto/android.pftrace"), "application/x-perfetto-trace", "Perfetto trace"),
    ("run.perfetto-trace", read("perfetto/android.pftrace"), "application/x-perfetto-trace", "Perfetto trace"),
    ("gig.cprh", read("cprh/short.cprh"), "application/x-cantabile-profile", "Cantabile profile"),
    ("cet_mods.csv", read("redprofiler/capture-a/cet_mods.csv"), "text/x-redprofiler-csv", "RedProfiler capture"),
    ("capframex", read("frametimes/two-runs-bom.json"), "application/x-capframex-capture", "CapFrameX JSON"),
    ("presentmon", read("frametimes/renamed-columns.csv"), "text/x-presentmon-csv", "PresentMon CSV"),
    ("mangohud", read("frametimes/mangohud-0.6.8-recorded.csv"), "text/x-mangohud-csv", "MangoHud log"),
    ("trace.etl", read("etl/small.etl"), "application/x-windows-etl", "Windows trace"),
    ("kernel.dump", read("xperf/synthetic/dumper.txt"), "text/x-xperf-dump", "xperf text"),
    ("run.perf", read("perf-script/game.perf"), "text/x-perf-script", "perf script text"),
    ("pyinstrument", read("speedscope/pyinstrument.json"), "application/x-speedscope", "speedscope JSON"),
    ("game.folded", read("folded/game.folded"), "text/x-folded-stacks", "Folded stacks"),
    ("game.trace.json.gz", gzip.compress(TRACE), "application/x-gzip-profile", "Chrome JSON"),
]
# More ways to the same types.
VARIANTS = [
    ("hlprofile.dump.gz", DEMO.read_bytes(), "application/x-gzip-profile"),
    ("hlprofile.json", read("hashlink/game-profilegen.json"), "application/x-chrome-trace"),
    ("clang", gzip.decompress(read("chrome/clang-time-trace.json.gz")), "application/x-chrome-trace"),
    ("capture", read("tracy/small-v0.14.tracy"), "application/x-tracy-capture"),
    ("old capture", read("tracy/small-v0.8.tracy"), "application/x-tracy-capture"),
    ("node", CPU_PROFILE, "application/x-v8-cpuprofile"),
]
ORDINARY = {
    "package.json": b'{"name": "shop", "version": "1.0.0"}\n',
    "list.json": b'[{"name": "milk"}]\n',
    "graph.json": b'{"nodes":[{"id":1,"label":"a"}]}\n',
    "schema.json": b'{"required": ["traceEvents"]}\n',
    "image.json": b'{"Hash":"0","Info":{"Size":3}}\n',
    "shop.csv": b"milk,eggs\n1,2\n",
    "natives.csv": b"plant,region\noak,north\n",
    "frames.csv": b"width,height\n30,40\n",
    "database.dump": b"-- SQL\nSELECT 1;\n",
    "staff.dump": b"PROFESSOR Jones\n",
    "list.json.gz": gzip.compress(b"[]"),
    "notes.txt": b"hello\n",
}


def tell_type(desktop, name, content):
    (desktop.home / name).write_bytes(content)
    return desktop.run("gio", "info", "-a", "standard::content-type", name).split()[-1]


def add_editor(desktop):
    """The user's choice for the types that profiles are kinds of. It notes what it was asked to open."""
    types = ["text/plain", "text/csv", "application/json", "application/gzip"]
    (desktop.home / "edit").write_text('basename "$1" >> "$HOME/edited"\n')
    (desktop.home / ".local/share/applications/editor.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Editor\nExec=sh {desktop.home}/edit %f\n")
    for kind in types:
        desktop.run("gio", "mime", kind, "editor.desktop")


def expect_profile(desktop, app, name, format_title):
    assert desktop.find_window(f"^{re.escape(name)} – Frameglass$") == app.window, "a second window opened"
    app.find(f"^{format_title}( ·|$)")


def test_each_registered_type_opens_as_a_tab(desktop):
    install(desktop.home / ".local")
    add_editor(desktop)
    share = desktop.home / ".local/share"
    registered = set(re.findall(r'<mime-type type="(.*?)"', (share / f"mime/packages/{APP_ID}.xml").read_text()))
    handled = re.search(r"^MimeType=(.*);$", (share / f"applications/{APP_ID}.desktop").read_text(), re.MULTILINE)
    assert registered == set(handled[1].split(";")) == {kind for _, _, kind, _ in PROFILES}

    for name, content, kind, *_ in PROFILES + VARIANTS:
        told = tell_type(desktop, name, content)
        assert told == kind, f"{name} is {told}"

    app = None
    for name, _, _, format_title in PROFILES:
        if app is None:
            app = desktop.open("open", name, program="gio")
        else:
            desktop.run("gio", "open", name)
        expect_profile(desktop, app, name, format_title)

    for name, *_ in reversed(PROFILES[:-1]):
        app.activate("close-tab")
        desktop.find_window(f"^{re.escape(name)} – Frameglass$")

    # What Open With does, for a file that is not claimed.
    assert tell_type(desktop, "run.txt", read("core-profiler/core-bench.txt")) == "text/plain"
    desktop.run("gio", "launch", share / f"applications/{APP_ID}.desktop", "run.txt")
    expect_profile(desktop, app, "run.txt", "core_bench table")
    app.activate("close-tab")
    desktop.find_window("^hlprofile.dump – Frameglass$")


def test_ordinary_files_stay_with_their_programs(desktop):
    before = {name: tell_type(desktop, name, content) for name, content in ORDINARY.items()}
    install(desktop.home / ".local")
    for name, content in ORDINARY.items():
        kind = tell_type(desktop, name, content)
        assert kind == before[name], f"{name} went from {before[name]} to {kind}"
        assert APP_ID not in desktop.run("gio", "mime", kind), kind

    add_editor(desktop)
    for name in ORDINARY:
        desktop.run("gio", "open", name)
    edited = desktop.home / "edited"
    wait_for(lambda: edited.exists() and sorted(edited.read_text().split()) == sorted(ORDINARY), "the editor")


main(globals())
