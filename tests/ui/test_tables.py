"""Reading a table: averages for a frame, a hitch's cause, and the choice of columns."""
from driver import DEMO, main, wait_for

STEP = "physics.PhysicsWorld.step"
SOURCE = "world/LevelStreamer.hx"


def test_a_range_is_shown_per_frame_in_the_order_of_cost(desktop):
    app = desktop.open("--demo")
    app.expect("sort", "extra_ms")
    app.expect_cell("loadLevel", n_rows=1)
    app.activate("select-range", "'202-249'")
    app.expect("sort", "")
    app.activate("focus", f"'{STEP}'")
    app.key("ctrl+4")
    app.find(f"^Callees of {STEP}$")
    app.expect_cell("2.44", n_rows=1)
    app.key("ctrl+m")
    app.expect_cell("117", n_rows=1)
    app.press("^Back to the Whole Tree$", lambda: app.state("direction") == "top-down")


def test_a_hidden_column_stays_hidden_after_a_restart(desktop):
    arguments = DEMO, "--frames", "137"
    app = desktop.open(*arguments)
    app.expect_cell(SOURCE, n_rows=1)
    x, y, _, _ = app.box(app.find("^Table$"))
    app.click(x + 100, y + 12, button=3)
    app.settle()
    app.key("Home", "Return")  # File, the menu's first item
    wait_for(lambda: SOURCE not in app.first_cells(1), lambda: app.first_cells(1))
    app.quit()
    app = desktop.open(*arguments)
    app.expect_cell("33.8", n_rows=1)
    assert SOURCE not in app.first_cells(1)


main(globals())
