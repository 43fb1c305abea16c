"""Runs the Python tests and reports them in TAP. Each test runs once."""
import contextlib
import functools
import sys
import time
import traceback


class Skip(Exception):
    """The test does not apply to this system or build. A missing tool is a failure, never a reason to skip."""


def comment(text):
    for line in text.splitlines():
        print("#", line, flush=True)


def run_tests(tests):
    """Runs a list of (name, function) pairs, and exits with status 1 if any function raised an exception."""
    if not tests:
        sys.exit("There are no tests to run.")
    has_failed = False
    print(f"1..{len(tests)}", flush=True)
    for number, (name, test) in enumerate(tests, 1):
        start = time.monotonic()
        try:
            test()
        except Skip as reason:
            print(f"ok {number} {name} # SKIP {reason}", flush=True)
        except Exception:
            has_failed = True
            print(f"not ok {number} {name}", flush=True)
            # Meson prints a failed test's standard error, and not its comments.
            print(f"{name}: {traceback.format_exc()}", file=sys.stderr, flush=True)
        else:
            print(f"ok {number} {name}", flush=True)
        comment(f"{time.monotonic() - start:.1f} s")
    sys.exit(1 if has_failed else 0)


def main(namespace, fixture=contextlib.nullcontext):
    """Runs the test_* functions among a file's globals, or those named on the command line.

    Each runs inside a new fixture(), which is a context manager. The test is passed its value, if it has one.
    """
    def run_in_fixture(test):
        with fixture() as value:
            if value is None:
                test()
            else:
                test(value)

    tests = {name: test for name, test in namespace.items() if name.startswith("test_")}
    names = sys.argv[1:] or list(tests)
    if unknown := [name for name in names if name not in tests]:
        sys.exit(f"There is no test called {', '.join(unknown)}.")
    run_tests([(name, functools.partial(run_in_fixture, tests[name])) for name in names])
