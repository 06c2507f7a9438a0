"""What a table explains: its grade, how to begin, why it is stuck, and how it ended."""

from bot.games.view import GameView, NoHint
from bot.kinds import Closing
from bot.store.records import Outcome
from bot.table.news import tell
from solitaire.lessons import LESSONS, instruction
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

_WITH_PAD = "**Get every card up.** Tap a card's button."
_WITHOUT_PAD = "**Get every card up.** Columns build down in suit."
_NO_UNDO = "There is no undo."
_TRIES = "There is no undo, and tries count."

_ENDINGS = {
    Outcome.WON: "🏆 **You won!** All forty thieves are caught.",
    Outcome.DEAD: "**Game over.** No move can free another card.",
    Outcome.GAVE_UP: "**Game over.** You gave up.",
}
_NO_HINTS = {
    NoHint.NOTHING_USEFUL: "💡 I see nothing useful left to play. Undo to try another way.",
    NoHint.NO_WIN_FOUND: "💡 I can't find a win from here.",
    NoHint.LOST: "💡 This can't be won any more.",
}


def grade(table: GameView) -> str | None:
    """Say what the game's difficulty asks of a person."""
    rules, difficulty = table.kind.rules, table.difficulty
    if difficulty is None and rules.closing is Closing.AFTER_ITS_DAY:
        difficulty = Difficulty.EASY  # The first release stored none, as all were easy.
    return (PUZZLE_GRADES if rules.puzzle else DEAL_GRADES)[difficulty] if difficulty else None


def lesson(table: GameView) -> str | None:
    """Say what to do next, if the game is a lesson. A refused move's reason takes its place."""
    if not (table.kind.rules.mistake and table.deal):
        return None
    title = f"**{LESSONS[table.deal - 1].title}**"
    if table.notice:
        return title
    return f"{title}\n{instruction(table.deal, table.layout, pad=table.preferences.uses_pad)}"


def first_steps(table: GameView) -> list[str]:
    """Tell a newcomer the goal, and warn them if a move can't be taken back."""
    rules = table.kind.rules
    if not table.newcomer:
        return []
    goal = _WITH_PAD if table.preferences.uses_pad else _WITHOUT_PAD
    return [goal if rules.undo else f"{goal} {_TRIES if rules.tries else _NO_UNDO}"]


def stuck(table: GameView) -> str:
    if table.kind.rules.undo:
        return "**Stuck.** Undo, or tap Hint to see what went wrong."
    return "**Stuck.** No move can free another card. Start over."


def no_hint(table: GameView) -> str:
    """Say why `Hint` has no move to offer, and name the move that lost if it is known."""
    assert table.no_hint
    if table.losing_play:
        return f"💡 This can't be won any more: **{tell(*table.losing_play)}** lost it."
    return _NO_HINTS[table.no_hint]


def ending(table: GameView) -> str:
    assert table.outcome
    rules = table.kind.rules
    if table.outcome is Outcome.CLOSED:
        if rules.scoring and not rules.tries:
            return "**Game over.** It has closed, and your points stand."
        return "**Game over.** It has closed."
    if table.outcome is Outcome.GAVE_UP and rules.shared:
        return "**Game over.** It was given up."
    if table.outcome is Outcome.WON and rules.mistake and table.deal:
        return f"🏆 **Well played.** {LESSONS[table.deal - 1].afterword}"
    if table.outcome is Outcome.WON and rules.tries:
        return _solved(table)
    return _ENDINGS[table.outcome]


def _solved(table: GameView) -> str:
    prize = "⭐" * table.stars or "🏆"
    solved = f"{prize} **Solved with hints!**" if table.hinted else f"{prize} **Solved!**"
    if table.par is None:
        return solved
    over = table.moves - table.par
    if over > 0:
        return f"{solved} {over} over par."
    return f"{solved} {-over} under par." if over else f"{solved} That's par."
