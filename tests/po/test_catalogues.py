"""The files in po/ agree with the source."""
import re
import subprocess
import tempfile
from pathlib import Path

from languages import LANGUAGES, PO, ROOT, main


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_potfiles_lists_every_file_with_text():
    with tempfile.TemporaryDirectory() as folder:
        run(ROOT / "build-aux" / "update-potfiles", Path(folder) / "POTFILES")
        found = set((Path(folder) / "POTFILES").read_text().split())
    listed = set((PO / "POTFILES").read_text().split())
    assert "app/window/fg-window.ui" in found and "loaders/load/fg-load.c" in found
    assert listed == found, f"run build-aux/update-translations; missing: {found - listed}, surplus: {listed - found}"


def test_linguas_lists_every_catalogue():
    assert sorted(LANGUAGES) == sorted(path.stem for path in PO.glob("*.po"))


def test_catalogues_are_well_formed():
    with tempfile.TemporaryDirectory() as folder:
        for language in LANGUAGES:
            run("msgfmt", "--check", "-o", Path(folder) / "messages.mo", PO / f"{language}.po")


def list_messages(path):
    """Each message's context and English, whatever its place, comments and translation."""
    text = run("msgcat", "--no-wrap", path).replace('"\n"', "")
    return set(re.findall(r'^(?:msgctxt .*\n)?msgid ".+"(?:\nmsgid_plural .*)?', text, re.M))


def test_the_template_is_current():
    with tempfile.TemporaryDirectory() as folder:
        run(ROOT / "build-aux" / "update-translations", folder)
        found = list_messages(Path(folder) / "frameglass.pot")
    differences = found ^ list_messages(PO / "frameglass.pot")
    assert 'msgid "Call Tree"' in found
    assert not differences, f"run build-aux/update-translations; these differ: {differences}"


def test_german_and_chinese_are_complete():
    for language in "de", "zh_CN":
        run("msgcmp", PO / f"{language}.po", PO / "frameglass.pot")


main(globals())
