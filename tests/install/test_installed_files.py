"""What meson install leaves is valid, documented, complete, and can be removed."""
import re
from pathlib import Path
from xml.etree import ElementTree

from driver import APP_ID, DEMO, ROOT, cli, main
from installing import install, run


def check_metadata(prefix):
    assert run("desktop-file-validate", prefix / f"share/applications/{APP_ID}.desktop") == ""
    metainfo = prefix / f"share/metainfo/{APP_ID}.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", metainfo)

    component = ElementTree.parse(metainfo)
    assert component.find("releases/release").get("version") == cli("--version").decode().split()[-1]
    images = [image.text for image in component.iter("image")]
    assert images
    for image in images:
        assert (ROOT / "docs/images" / image.rpartition("/")[2]).is_file(), image


def check_man_pages(desktop, prefix):
    for program in ("frameglass", "frameglass-cli"):
        usage = desktop.run(prefix / "bin" / program, "--help")
        page = (prefix / f"share/man/man1/{program}.1").read_text().replace(r"\-", "-").partition(".SH EXIT")[0]
        flags = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", usage, re.MULTILINE))
        documented = set(re.findall(r"--\w[\w-]*", page))
        assert "--frames" in flags and flags == documented, f"{program}.1 and --help differ in {flags ^ documented}"
        for table in re.findall(r"^  (\w+)  ", usage.partition("Tables:")[2].partition("\n\n")[0], re.MULTILINE):
            assert f".B {table}\n" in page, f"{program}.1 lacks {table}"


def test_the_metadata_and_man_pages_are_right(desktop):
    prefix = desktop.home / "prefix"
    install(prefix)
    check_metadata(prefix)
    check_man_pages(desktop, prefix)


def test_translations_are_found_in_a_prefix_that_was_moved(desktop):
    install(desktop.home / "prefix")
    prefix = (desktop.home / "prefix").rename(desktop.home / "moved")
    # gettext translates nothing in a locale called C, so C.UTF-8 is borrowed under another name.
    (desktop.home / "de").symlink_to(next(Path("/usr/lib/locale").glob("C.*8")))
    for locale in ("C", "de"):
        desktop.env.update(LOCPATH=str(desktop.home), LC_ALL=locale)
        for program in ("frameglass", "frameglass-cli"):
            usage = desktop.run(prefix / "bin" / program, "--help")
            assert "--version" in usage and ("Print the version" in usage) == (locale == "C"), usage


def test_any_prefix_works_with_no_variables_set_and_uninstalls(desktop):
    prefix = desktop.home / "my programs"
    installed = install(prefix)
    desktop.env.pop("GSETTINGS_SCHEMA_DIR", None)

    app = desktop.open("launch", prefix / f"share/applications/{APP_ID}.desktop", DEMO, program="gio")
    app.activate("select-range", "'120-180'")
    app.expect("select-range", "120-180")
    app.activate("sort", "'self_ms'")
    assert app.export("slow.csv") == cli("functions", DEMO, "--frames", "120-180", "--sort", "self_ms", "--format", "csv")

    neighbour = prefix / "share/applications/other.desktop"
    neighbour.write_text("[Desktop Entry]\nType=Application\nName=Other\nExec=true\n")
    assert all(path.exists() for path in installed)
    run(ROOT / "build-aux/uninstall", prefix)
    assert neighbour.exists() and not [path for path in installed if path.exists()]
    for path in filter(lambda path: path.is_file(), prefix.rglob("*")):
        assert not re.search(b"(?i)frameglass|hashlink", path.read_bytes()), f"{path} was not refreshed"


main(globals())
