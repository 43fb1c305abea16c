"""Reads the list of the names that have been released."""
import configparser
from pathlib import Path

_released = configparser.ConfigParser(delimiters=("=",), interpolation=None)
_released.optionxform = str
_released.read_string((Path(__file__).resolve().parents[1] / "data" / "promises" / "released.ini").read_text("utf-8"))


def promised(section):
    """The names, by what has them."""
    assert _released[section]
    return {owner: names.split() for owner, names in _released[section].items()}


def assert_kept(section, owner, found):
    lost = [name for name in promised(section)[owner] if name not in found]
    assert not lost, f"[{section}] {owner} has lost {lost}"
