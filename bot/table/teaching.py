"""What a table says beyond its figures: what its grade means, how to begin, and how it ended."""

from bot.games.view import GameView
from bot.kinds import Closing
from bot.store.records import Outcome
from solitaire.lessons import LESSONS
from solitaire.solver import Difficulty

DEAL_GRADES = {
    Difficulty.GENTLE: "Gentle: obvious moves often win it",
    Difficulty.EASY: "Easy for an expert: can be won, with planning",
    Difficulty.HARD: "Hard: can be won, but may take luck",
}
PUZZLE_GRADES = {
    Difficulty.GENTLE: "Gentle: obvious moves mostly solve it",
    Difficulty.EASY: "Easy, if you look before you tap",
    Difficulty.HARD: "Hard: obvious moves lose",
}

_GOAL = "**Goal:** all cards up, ace to king."
_BUILDING = "**Columns** build down in the same suit, and an empty one takes any card."
_PAD = "**Tap a card's button:** 🟩 up, 🟦 onto one higher in suit, ⬜ to an empty column."
_NO_UNDO = "**There is no undo** outside `/practice`."
_TRIES = "**There is no undo**, only Start over."
_PRACTICE = "**Hint** and **Undo** are free here."

_ENDINGS = {
    Outcome.WON: "🏆 **You won!** All forty thieves are caught.",
    Outcome.DEAD: "**Game over.** The stock is gone, and no move can free another card.",
    Outcome.GAVE_UP: "**Game over.** You gave up.",
}


def promise(table: GameView) -> str | None:
    """What the game's grade asks of a person."""
    rules, difficulty = table.kind.rules, table.difficulty
    if difficulty is None and rules.closing is Closing.AFTER_ITS_DAY:
        difficulty = Difficulty.EASY  # As every daily was in the first format, which doesn't say.
    if difficulty is None or table.outcome:
        return None
    return (PUZZLE_GRADES if rules.puzzle else DEAL_GRADES)[difficulty]


def advice(table: GameView) -> list[str]:
    """A lesson's one sentence, or the three of a newcomer's first table."""
    rules = table.kind.rules
    if table.outcome:
        return []
    if rules.mistake and table.deal:
        lesson = LESSONS[table.deal - 1]
        return [lesson.sentence if table.preferences.uses_pad else lesson.without_pad]
    if not table.newcomer:
        return []
    warning = _TRIES if rules.puzzle else _NO_UNDO
    moving = _PAD if table.preferences.uses_pad else _BUILDING
    return [_GOAL, moving, _PRACTICE if rules.undo else warning]


def ending(table: GameView) -> str | None:
    rules = table.kind.rules
    if table.stuck:
        return "**Stuck.** No move can free another card. Start over, and try another way."
    if table.outcome is Outcome.CLOSED:
        points = "" if rules.puzzle or not rules.scoring else ", and your points stand"
        return f"**Game over.** This {rules.title.lower()} has closed{points}."
    if table.outcome is Outcome.WON and rules.puzzle:
        return _solved(table)
    return _ENDINGS[table.outcome] if table.outcome else None


def _solved(table: GameView) -> str:
    if table.kind.rules.mistake:
        last = table.deal == len(LESSONS)
        return "🏆 **Well played.**" + " That was the last lesson: now for a real puzzle." * last
    over = table.counted_moves - (table.par or table.counted_moves)
    par = f"{abs(over)} {'over' if over > 0 else 'under'} par." if over else "That's par."
    return f"{'⭐' * table.stars or '🏆'} **Solved!** {par if table.par else ''}".rstrip()
