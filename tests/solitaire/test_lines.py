from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire.deals import deal
from solitaire.errors import AmbiguousMove
from solitaire.lines import MOVE_LIMIT, Line, play_line, write_line
from solitaire.moves import DRAW, FOUNDATION, read_moves, write_moves
from solitaire.plays import Play, plays, single_moves
from solitaire.resolving import write_card_up, write_play
from solitaire.shortcuts import is_safe, safe_moves, settled
from solitaire.solver import Budget, Verdict, play_fair, solve
from solitaire.solver.plans import cut_into_plays
from tests.reference import reference
from tests.support.positions import position, roomy_positions
from tests.support.winning import WINNING_MOVES, WON_DEAL

RUN = position("2C JS TS", "QS", "", "", "5D", stock="2D")


def played(start, text, **options):
    line = play_line(start, text, **options)
    assert line.stopped is None
    return write_moves(line.moves)


def dealt(opening):
    """The table that a player with autoplay first sees, and the cards that went up to make it."""
    return settled(opening), tuple(cut_into_plays(opening, list(safe_moves(opening.layout))))


def assert_wins_with_autoplay(opening, moves):
    """As it is written, and as the bot prints it: both pasted whole and a move at a time."""
    printed = write_line(opening, moves, autoplay=True)
    for start, dealt_up in dict.fromkeys([(opening, ()), dealt(opening)]):
        for actions in ([write_moves(moves)], [printed], printed.split()):
            now, first = start, dealt_up
            for text in actions:
                line = play_line(now, text, autoplay=True, dealt_up=first)
                assert line.stopped is None
                now, first = now.after_all(line.moves), () if line.moves else first
            assert now.layout.won


@pytest.mark.parametrize(
    ("text", "moves"),
    [("js qs", "1-3 1-2 3-2"), ("js 2", "1-3 1-2 3-2"), ("js", "1-3 1-2 3-2"),
     ("js e", "1-4 1-3 4-3"), ("js 4 d", "1-3 1-4 3-4 d")],
)  # fmt: skip
def test_naming_the_head_of_a_run_carries_it(text, moves):
    assert played(RUN, text) == moves


def test_a_card_that_is_exposed_somewhere_moves_alone():
    table = position("2C JS TS", "QS", "", "4D JS")
    assert played(table, "js qs") == "4-2"
    assert played(table, "js x2 qs") == "1-3 1-2 3-2"


def test_twin_runs_are_told_apart_by_words_that_can_be_typed():
    table = position("2C JS TS", "QS", "", "4D JS TS")
    stopped = play_line(table, "js qs").stopped
    assert isinstance(stopped, AmbiguousMove)
    assert "1:JSx2-2 or 4:JSx2-2" in str(stopped)
    assert played(table, "4:JSx2-2") == "4-3 4-2 3-2"


@pytest.mark.parametrize("text", ["1-2", "1 qs", "1"])
def test_a_column_number_moves_one_card_and_the_refusal_says_how_to_carry(text):
    assert "type J♠×2 2." in str(play_line(RUN, text).stopped)


def test_a_run_with_too_little_room_is_not_begun():
    moves, stopped, unplayed = play_line(position("2C JS TS 9S", "QS", ""), "js qs d")
    assert (moves, unplayed) == ((), "js qs, d")
    assert "takes 2 empty columns, and you have 1" in str(stopped)


def test_the_move_limit_never_splits_a_carry():
    assert played(RUN, "js qs", moves_made=MOVE_LIMIT - 1) == "1-3 1-2 3-2"
    assert play_line(RUN, "js qs", moves_made=MOVE_LIMIT).moves == ()


def test_safe_cards_wait_until_a_carry_ends():
    table = position("AD JS TS", "QS", "")
    assert played(table, "js qs", autoplay=True) == "1-3 1-2 3-2 1-f"


def test_a_line_is_bare_unless_autoplay_is_asked_for():
    assert deal(1).after_all(play_line(deal(1), "ddddddd").moves).layout.cards_up == 0
    drawn = deal(1).after_all(play_line(deal(1), "ddddddd", autoplay=True).moves)
    assert drawn.layout.foundations == (0, 0, 1, 0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("8-4, 2d up", "8-4 8-f 6-f"),
        ("8-4 8-f d", "8-4 8-f d"),
        ("8-4 d 8-f", "8-4 8-f d"),
        ("8-4, ad up", "8-4 8-f"),
        ("8-4, 8", "8-4 8-f"),
        ("8-4 8:A♦↑", "8-4 8-f"),
        ("8-4 6-f 8-f", "8-4 8-f 6-f"),
    ],
)
def test_sending_up_a_card_that_autoplay_took_is_skipped(text, moves):
    assert played(deal(1), text, autoplay=True) == moves


def test_it_is_skipped_only_once_and_the_rest_is_given_back():
    line = play_line(deal(1), "8-4, ad up, ad up, d", autoplay=True)
    assert (write_moves(line.moves), line.unplayed) == ("8-4 8-f", "ad up, d")


def test_a_card_drawn_after_a_safe_one_is_not_mistaken_for_it():
    table = position(stock="AD 2D")
    assert played(table, "d d w-f", autoplay=True) == "d w-f d w-f"
    assert played(table, "d d w-f w-f", autoplay=True) == "d w-f d w-f"


def test_the_deals_own_safe_cards_are_skipped_on_a_first_action():
    start, dealt_up = dealt(position("2H AH", stock="9S"))
    assert play_line(start, "1-f", autoplay=True, dealt_up=dealt_up) == Line(())
    assert played(start, "1-f 1-f", autoplay=True, dealt_up=dealt_up) == "1-f"
    assert played(start, "1-f", autoplay=True) == "1-f"


def test_a_line_may_move_a_safe_card_about_before_sending_it_up():
    table = position("9C AH 4S", "5S", "2H", stock="9S")
    assert played(table, "1-2 1-3 3-f d", autoplay=True) == "1-2 1-f d"


def test_a_move_that_makes_sense_as_a_tap_is_a_tap():
    table = position("9C AH 4S", "5S", "", stock="9S")
    assert played(table, "1-2 1-3", autoplay=True) == "1-2 1-f 1-3"


def test_how_a_move_is_read_owes_nothing_to_the_stock():
    tables = (position("9C AH 4S", "5S", "", stock=stock) for stock in ("8C", "8D"))
    for table in tables:
        moves = play_line(table, "1-2 1-3 d w-1 3-f", autoplay=True).moves
        assert moves[:4] == read_moves("1-2 1-f 1-3 d")


@pytest.mark.parametrize("player", [play_fair, lambda start: solve(start, Budget(states=30_000))])
def test_the_solvers_lines_play_as_they_always_have(player):
    start = deal(WON_DEAL).after_all(WINNING_MOVES[:195])
    found = player(start)
    assert found.verdict is Verdict.WON
    assert_wins_with_autoplay(start, found.moves)


def test_a_win_that_sends_safe_cards_up_late_still_wins():
    assert_wins_with_autoplay(deal(WON_DEAL), WINNING_MOVES)


def test_wins_recorded_without_autoplay_still_win():
    for game in reference("wins"):
        moves = read_moves(" ".join(step["move"] for step in game["steps"]))
        assert_wins_with_autoplay(deal(int(game["deal"])), moves)


@pytest.mark.parametrize("seed", range(20))
def test_a_win_that_plays_about_with_safe_cards_still_wins(seed):
    start = deal(WON_DEAL).after_all(WINNING_MOVES[:-18])
    now, moves, random = start, [], Random(seed)
    while not now.layout.won:
        layout = now.layout
        moves.append(
            random.choice(
                [
                    move
                    for move in layout.legal_moves()
                    if move == DRAW or is_safe(layout, layout.pile(move.source)[-1])
                ]
                or [move for move in layout.legal_moves() if move.target == FOUNDATION]
            )
        )
        now = now.after(moves[-1])
    assert_wins_with_autoplay(start, moves)


def test_a_printed_line_leaves_out_safe_cards_and_names_a_card_that_could_be_taken_for_one():
    table, moves = position("2H AH 4S", "5S", stock="9S"), read_moves("1-2 1-f 1-f d")
    assert write_line(table, moves, autoplay=False) == "1-2 1-f 1-f d"
    assert write_line(table, moves, autoplay=True) == "1-2 2H-f d"


def test_a_printed_line_starts_with_a_waiting_safe_card_only_if_it_must():
    table = position("2H AH", "4S", "5S")
    assert write_line(table, read_moves("1-f 2-3"), autoplay=True) == "2-3"
    assert write_line(table, read_moves("1-f 1-f"), autoplay=True) == "AH-f 2H-f"
    assert write_line(table, read_moves("1-f"), autoplay=True) == "AH-f"


@settings(max_examples=150, derandomize=True)
@given(roomy_positions | st.integers(1, 500).map(deal), st.integers(0, 10_000))
def test_a_line_does_what_its_taps_would(start, seed):
    now, tapped, words, taken_from, random = start, (), [], set(), Random(seed)
    for _ in range(15):
        layout = now.layout
        if not (possible := plays(layout) + [Play(*DRAW)] * bool(layout.stock)):
            break
        play = random.choice(possible)
        # The one difference: by its piles alone, this could be a safe card's move.
        unclear = play.target == FOUNDATION and play.source in taken_from
        words.append(write_card_up(layout, play.source) if unclear else write_play(layout, play))
        own = single_moves(layout, play)
        action = (*own, *safe_moves(now.after_all(own).layout))
        taken_from |= {move.source for move in action[len(own) :]}
        now, tapped = now.after_all(action), tapped + action
    if words:
        assert play_line(start, " ".join(words), autoplay=True) == Line(tapped)
