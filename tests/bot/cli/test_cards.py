import json
import os
import subprocess
from contextlib import suppress
from subprocess import PIPE

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.commands import app
from solitaire.deals import deal
from solitaire.lines import play_line
from solitaire.moves import write_moves
from tests.reference import reference
from tests.standin.processes import RUN
from tests.support.solver_games import lost_puzzle
from tests.support.winning import LOSING_LINE, WINNING_LINE, WON_DEAL

PROGRAM = RUN[0]
QUICKLY = ("--seconds", "0.05")


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_an_opening_is_shown_as_text():
    lines = command("show", "#1").stdout.splitlines()
    assert lines[:4] == [
        "Playing: 0 points, 0/104 up, 63 in stock",
        "   Up  -",
        "Waste  3S",
        "    1  3D AS KD 7D",
    ]
    assert lines[-2:] == ["   10  JD 4H 8S 2S", "Legal  8-4 d"]


@pytest.mark.parametrize("moves", [["8-4 8-f d"], ["84,", "AD", "up", "draw"]])
def test_json_has_the_promised_keys_and_no_card_goes_up_by_itself(moves):
    (position,) = objects(command("show", 1, *moves, "--json"))
    assert position.pop("columns")[5:8] == [
        ["5H", "8D", "7C", "2D"],
        ["KC", "4C", "2H", "6H"],
        ["KC", "JS"],
    ]
    assert position == {
        "waste": ["3S", "9C"],
        "stock": 62,
        "foundation_cards": 1,
        "points": 500,
        "legal": ["6-f", "d"],
        "status": "playing",
    }


@pytest.mark.parametrize(
    ("line", "status", "points"), [(WINNING_LINE, "won", 52_000), (LOSING_LINE, "dead", 6_000)]
)
def test_an_ending_is_named(line, status, points):
    (end,) = objects(command("show", WON_DEAL, line, "--json"))
    assert (end["status"], end["points"]) == (status, points)


@pytest.mark.parametrize("records", ["walks", "wins"])
def test_each_position_agrees_with_the_reference_games(records):
    for game in reference(records):
        result = command("show", game["deal"], *(it["move"] for it in game["steps"]), "--each")
        *before, end = objects(result)
        assert result.exit_code == 0
        assert [it["legal"] for it in before] == [sorted(it["legal"]) for it in game["steps"]]
        assert {key: end[key] for key in game["final"]} == game["final"]


def test_an_illegal_move_gives_the_position_reached_and_the_reason():
    result = command("show", 1, "d d 1-2 d", "--each")
    assert [it["stock"] for it in objects(result)] == [63, 62, 61]
    assert result.exit_code == 1
    assert result.stderr.startswith("Stopped at “1-2”. 7♦ can't go on 9♠")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("show 0", "Deals are numbered from 1"),
        ("show -5", "Deals are numbered from 1"),
        (f"show {10**20 + 1}", "Deals are numbered from 1"),
        ("show five", "A deal is a whole number"),
        ("show 1 d zz", "“zz” isn't a move"),
        ("show 1 --jsno", "No such option: --jsno"),
        ("show 1 -d", "No such option: -d"),
        ("show 1 --png .", "Can't write ."),
        ("show 0 --puzzle", "Puzzles are numbered from 1"),
        ("review 0 d", "Deals are numbered from 1"),
        ("review 1 d zz", "“zz” isn't a move"),
        ("review 1 d --fare", "No such option: --fare"),
        ("solve 1 -2", "Deals are numbered from 1"),
        ("solve 1 --fare", "No such option: --fare"),
        ("solve 1 --seconds -1", "--seconds must be"),
        ("solve 1 --seconds nan", "--seconds must be"),
    ],
)
def test_bad_usage_gets_one_line_and_no_result(arguments, message):
    result = command(*arguments.split())
    (line,) = result.stderr.splitlines()
    assert message in line
    assert (result.exit_code, result.stdout) == (2, "")


def test_the_picture_is_of_the_position_reached(tmp_path):
    command("show", 1, "--png", opening := tmp_path / "opening.png")
    command("show", 1, "d", "--png", later := tmp_path / "later.png")
    with Image.open(opening) as first, Image.open(later) as second:
        assert (first.format, first.size) == ("PNG", second.size)
        assert first.tobytes() != second.tobytes()


@pytest.mark.parametrize("player", [[], ["--fair"]])
def test_what_solve_prints_replays_in_show(player):
    solutions = objects(command("solve", 2, 10**20, *QUICKLY, "--json", *player))
    assert [it["deal"] for it in solutions] == ["2", str(10**20)]
    for found in solutions:
        assert list(found) == ["deal", "verdict", "moves", "foundation_cards"]
        (end,) = objects(command("show", found["deal"], *found["moves"], "--json"))
        assert end["foundation_cards"] == found["foundation_cards"]
        assert (end["status"] == "won") == (found["verdict"] == "won")


def test_a_won_deal_is_one_line_that_ends_with_its_moves():
    (line,) = command("solve", WON_DEAL, "--seconds", 60).stdout.splitlines()
    assert line.startswith(f"{WON_DEAL}: won, 104/104 up in ")
    assert command("show", WON_DEAL, line.rpartition(":")[2]).stdout.startswith("Won: 52,000")


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "latin-1"])
def test_a_terminal_without_suits_gets_letters(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([PROGRAM, "show", "1", "1-2"], env=environment, capture_output=True)
    assert "7D can't go on 9S" in done.stderr.decode(encoding)


@pytest.mark.parametrize("arguments", [["show", "1", "--each"], ["solve", "1", "2", *QUICKLY]])
def test_a_pipe_that_closes_early_causes_no_complaint(arguments):
    with subprocess.Popen([PROGRAM, *arguments], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_progress_bar_goes_to_the_terminal_and_the_results_to_the_pipe():
    screen, terminal = os.openpty()
    arguments = [PROGRAM, "solve", "1", "2", *QUICKLY, "--json"]
    environment = {"TERM": "xterm", "LANG": "C.UTF-8"}
    with subprocess.Popen(arguments, stdout=PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # How Linux ends a terminal's output.
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        assert [json.loads(line)["deal"] for line in process.stdout] == ["1", "2"]
    assert b"Solving" in shown
    assert b"verdict" not in shown


def test_a_fair_review_gives_moments_whose_better_moves_replay_in_show():
    (found,) = objects(command("review", WON_DEAL, LOSING_LINE, "--fair", "--json"))
    moves = [str(move) for move in play_line(deal(WON_DEAL), LOSING_LINE).moves]
    assert list(found) == ["moments", "chances", "cause"]
    assert len(found["chances"]) == len(moves) + 1
    assert found["moments"]
    text = command("review", WON_DEAL, LOSING_LINE, "--fair").stdout
    for moment in found["moments"]:
        assert list(moment) == [
            "move",
            "played",
            "better",
            "reason",
            "chance_before",
            "chance_after",
        ]
        assert moment["chance_before"] > moment["chance_after"] == found["chances"][moment["move"]]
        assert moment["played"] == moves[moment["move"] - 1]
        before = moves[: moment["move"] - 1]
        assert command("show", WON_DEAL, *before, *moment["better"]).exit_code == 0
        assert f"Move {moment['move']}, {moment['played']}, from " in text
        assert moment["reason"] in text
    assert "Hindsight" not in text


def test_a_review_of_a_win_sets_it_against_a_short_one():
    last = command("review", WON_DEAL, WINNING_LINE).stdout.splitlines()[-1]
    assert last.startswith(f"Won in {len(WINNING_LINE.split())} moves. The shortest win found")


def test_a_review_of_no_move_gives_a_line_that_wins():
    *_, verdict, line = command("review", WON_DEAL, "").stdout.splitlines()
    assert verdict == "Hindsight: it could be won at the start."
    assert command("show", WON_DEAL, line.partition(":")[2]).stdout.startswith("Won")


def test_a_review_stops_at_an_illegal_move_with_the_position_reached():
    result = command("review", 1, "d d 1-2 d", "--json")
    assert (result.exit_code, [it["stock"] for it in objects(result)]) == (1, [61])
    assert result.stderr.startswith("Stopped at “1-2”")


def test_a_review_of_a_puzzle_names_the_move_that_lost_it():
    number, moves = lost_puzzle()
    (found,) = objects(command("review", number, write_moves(moves), "--puzzle", "--json"))
    assert found["moments"][0]["move"] == found["lost_by"] == found["winnable_after"] + 1
    text = command("review", number, write_moves(moves), "--puzzle").stdout
    assert f"move {found['lost_by']}, {moves[found['winnable_after']]}, lost it" in text


def test_what_solve_prints_for_a_puzzle_wins_it_in_show(tmp_path):
    number, _ = lost_puzzle()
    (found,) = objects(command("solve", number, "--puzzle", "--json"))
    picture = tmp_path / "puzzle.png"
    shown = command("show", number, *found["moves"], "--puzzle", "--each", "--png", picture)
    first, *_, last = objects(shown)
    assert (found["verdict"], first["stock"], last["status"]) == ("won", 0, "won")
    assert picture.read_bytes().startswith(b"\x89PNG")
