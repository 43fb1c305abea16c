"""The window offers each load option, and Copy Summary gives a command that repeats the view."""
import shlex
import shutil

from driver import DATA, PROGRAMS, main, wait_for


def run_summary_command(app):
    """Returns the last line of the summary, and what that prints as CSV."""
    app.key("ctrl+shift+c")
    wait_for(lambda: "frameglass-cli " in app.clipboard(), "the summary")
    line = app.clipboard().splitlines()[-1]
    arguments = shlex.split(line[line.index("frameglass-cli "):])[1:]
    return line, app.desktop.run(PROGRAMS / "frameglass-cli", *arguments, "--format", "csv").splitlines()


def test_the_summarys_command_keeps_the_length_of_a_tick(desktop):
    app = desktop.open(shutil.copy(DATA / "cprh" / "gig.cprh", desktop.home), "--tick-ns", "50", "--frames", "1-20")
    app.activate("page", "'plugins'")
    app.expect("page", "plugins")
    line, printed = run_summary_command(app)
    assert "--tick-ns" in line, line
    assert any("Felt Grand" in row for row in printed), printed
    assert printed == app.export("table.csv").decode().splitlines(), line


def test_the_summarys_command_keeps_the_layer_page_and_order(desktop):
    trace = shutil.copy(DATA / "chrome" / "chromium-game.json.gz", desktop.home)
    app = desktop.open(trace, "--layer", "slices", "--frames", "1-50")
    app.key("alt+2")
    app.expect("page", "tree")
    app.activate("sort", "'+self_ms'")
    line, printed = run_summary_command(app)
    assert " tree " in line and "--track" not in line, line
    assert any("FunctionCall" in row for row in printed), printed
    assert printed == app.export("table.csv").decode().splitlines(), line


def answer_encoding(app, name):
    app.focus_dialog()
    app.find("such as CP1251")
    app.type(name)
    app.key("Return")


def test_an_encoding_is_chosen_beside_the_note(desktop):
    stacks = desktop.home / "run.folded"
    stacks.write_bytes("main;Рендер 10\n".encode("cp1251"))
    app = desktop.open(stacks)
    app.expect_cell("Ðåíäåð")

    app.press("^2 Notes$", lambda: app.find("is not Unicode"))
    app.find("^Set the Text Encoding…$")
    app.key("Tab", "Return")
    answer_encoding(app, "Klingon")
    app.find("not “Klingon”$")
    app.expect_cell("Ðåíäåð")

    app.activate("ask-encoding")
    answer_encoding(app, "CP1251")
    app.expect_cell("Рендер")
    app.focus()
    line, printed = run_summary_command(app)
    assert any("Рендер" in row for row in printed), line


main(globals())
