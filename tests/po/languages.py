"""What the tests of translations share. It runs the programs in another language, whose locale need not be installed."""
import functools
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from tap import main

ROOT = Path(__file__).resolve().parents[2]
PO = ROOT / "po"
LANGUAGES = [line for line in (PO / "LINGUAS").read_text().splitlines() if line and not line.startswith("#")]
LOCALE = "de_DE.UTF-8"


@functools.cache
def compile_locale():
    folder = tempfile.TemporaryDirectory(prefix="frameglass-")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", Path(folder.name) / LOCALE], check=True)
    return folder


def choose_language(language):
    """The environment for it; "" is English. The locale is always German, for its decimal comma."""
    if not language:
        return {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return {"LC_ALL": LOCALE, "LOCPATH": compile_locale().name, "LANGUAGE": language}
