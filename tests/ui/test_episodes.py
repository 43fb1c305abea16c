"""The list of episodes, and what the window opens on. The traces are synthetic."""
import json

from driver import main, wait_for


def write_game(path, extras, usual_ms=16):
    """extras maps a frame's number to a function that runs in it alone, and its milliseconds."""
    events, now = [], 0
    for number in range(1, 601):
        name, extra_ms = extras.get(number, (None, 0))
        slices = [("Frame", 0, usual_ms + extra_ms), ("step", 0, usual_ms - 1)]
        if name:
            slices.append((name, usual_ms - 1, extra_ms))
        events += [{"name": name, "ph": "X", "pid": 1, "tid": 1, "ts": (now + start) * 1000, "dur": length * 1000}
                   for name, start, length in slices]
        now += usual_ms + extra_ms
    path.write_text(json.dumps(events))
    return path


def test_a_click_on_the_cause_in_the_headline_focuses_it(desktop):
    app = desktop.open(write_game(desktop.home / "game.json", {300: ("save_the_game", 50)}))
    x, y, _, height = app.box(app.find(r"^save_the_game ran long\."))
    app.activate("focus", "'step'")
    app.expect("focus", "step")
    app.click(x + 30, y + height / 2)
    app.expect("focus", "save_the_game")


def open_stuttering_game(desktop):
    extras = {1: ("load_level", 3000), 550: ("save", 50)}
    extras |= {number: ("smoke", 17 if number == 130 else 16) for number in range(101, 167)}
    extras |= {number: ("poll", 20) for number in range(301, 391, 3)}
    return desktop.open(write_game(desktop.home / "game.json", extras))


def test_it_opens_on_the_worst_stutter_in_play_and_steps_over_long_episodes(desktop):
    app = open_stuttering_game(desktop)
    app.expect("select-range", "130")
    app.find(r"^smoke ran long\. Frame 130 lost 17\.0 ms")
    for key, frame in ("period", "301"), ("period", "550"), ("exclam", "130"), ("comma", "1"):
        app.key(key)
        app.expect("select-range", frame)


def test_the_list_selects_episodes(desktop):
    app = open_stuttering_game(desktop)
    app.expect("select-range", "130")
    app.press(r"^2\.1 s at half speed$", lambda: app.state("select-range") == "101-166")
    app.find(r"^smoke ran long\. 2\.1 s at half speed: 66 hitches")
    app.press(r"^Every 3rd frame, 30 times$", lambda: app.state("select-range") != "101-166")
    app.find(r"^30 chosen frames")
    app.key("Down", "Down", "Return")
    app.expect("select-range", "550")
    app.press(r"^Start-up$", lambda: app.state("select-range") == "1")


def test_a_game_that_is_slow_throughout_opens_on_the_whole_capture(desktop):
    app = desktop.open(write_game(desktop.home / "slow.json", {300: ("save", 200)}, usual_ms=40))
    app.find(r"^step takes 39\.0 ms a frame\. 100% of frames are over the budget of 16\.7 ms\.")
    app.expect("select-range", "")


def test_the_answer_shows_with_no_hitches(desktop):
    app = desktop.open(write_game(desktop.home / "slow.json", {}, usual_ms=40))
    sentence = app.find(r"100% of frames are over the budget")
    wait_for(lambda: app.box(sentence)[2] > 0, "the sentence to be shown")


main(globals())
