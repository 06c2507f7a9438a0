"""What a table explains: its grade, how to begin, why it is stuck, and how it ended."""

from bot.games.view import GameView, NoHint
from bot.kinds import Closing, difficulty_on
from bot.languages import _, plural, say
from bot.store.records.games import Outcome
from bot.table.news import tell
from solitaire.lessons import LESSONS, instruction
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty

DEAL_GRADES = {
    Difficulty.GENTLE: Phrase("Gentle: obvious moves often win it"),
    Difficulty.EASY: Phrase("Easy for an expert: can be won, with planning"),
    Difficulty.HARD: Phrase("Hard: can be won, but may take luck"),
}
PUZZLE_GRADES = {
    Difficulty.GENTLE: Phrase("Gentle: obvious moves mostly solve it"),
    Difficulty.EASY: Phrase("Easy, if you look before you tap"),
    Difficulty.HARD: Phrase("Hard: obvious moves lose"),
}

AT_PAR = "⛳"
"""It marks a solve at par or better, wherever that is shown."""

_GOAL = Phrase("**Get every card up.** Build down in suit, as 7♥ on 8♥.")
_HARD = Phrase("It is hard, and tries count. Warm up!")
_NO_UNDO = Phrase("There is no undo.")
_TRIES = Phrase("There is no undo, and tries count.")

_ENDINGS = {
    Outcome.WON: Phrase("🏆 **You won!** All forty thieves are caught."),
    Outcome.DEAD: Phrase("**Game over.** No move can free another card."),
    Outcome.GAVE_UP: Phrase("**Game over.** You gave up."),
}
_NO_HINTS = {
    NoHint.NOTHING_USEFUL: Phrase("💡 I see nothing useful left to play. Undo to try another way."),
    NoHint.NO_WIN_FOUND: Phrase("💡 I can't find a win from here."),
    NoHint.LOST: Phrase("💡 This can't be won any more."),
}


def grade(table: GameView) -> str | None:
    """Say what the game's difficulty asks of a person."""
    rules, difficulty = table.kind.rules, table.difficulty
    if difficulty is None and rules.closing is Closing.AFTER_ITS_DAY:
        difficulty = Difficulty.EASY  # The first release stored none, as all were easy.
    grades = PUZZLE_GRADES if rules.puzzle else DEAL_GRADES
    return say(grades[difficulty]) if difficulty else None


def lesson(table: GameView) -> str | None:
    """Say what to do next, if the game is a lesson."""
    if not (table.kind.rules.lesson and table.deal):
        return None
    return say(instruction(table.deal, table.layout, pad=table.preferences.uses_pad))


def lesson_title(table: GameView) -> str:
    if not (table.kind.rules.lesson and table.deal):
        return ""
    return f"**{say(LESSONS[table.deal - 1].title)}**"


def needs_warm_up(table: GameView) -> bool:
    """Whether to offer a gentle puzzle: before a newcomer's hard one, or when stuck twice."""
    rules = table.kind.rules
    if rules.lesson:
        return table.deal == len(LESSONS) and difficulty_on(table.day) is Difficulty.HARD
    if not rules.puzzle or rules.shared or table.difficulty is Difficulty.GENTLE:
        return False
    hard = table.difficulty is Difficulty.HARD
    return (table.newcomer and hard) or (table.stuck and table.tries > 1)


def first_steps(table: GameView) -> list[str]:
    """Tell a newcomer the goal and the rule, and warn them if a move can't be taken back."""
    rules = table.kind.rules
    if not table.newcomer:
        return []
    warning = _HARD if needs_warm_up(table) else _TRIES if rules.tries else _NO_UNDO
    return [say(_GOAL if rules.undo else Phrase.sentences(_GOAL, warning))]


def stuck(table: GameView) -> str:
    if table.kind.rules.undo:
        return _("**Stuck.** Undo, or tap Hint to see what went wrong.")
    return _("**Stuck.** No move can free another card. Start over.")


def no_hint(table: GameView) -> str:
    """Say why `Hint` has no move to offer, and name the move that lost if it is known."""
    assert table.no_hint
    if table.losing_play:
        play = tell(table.losing_play, with_pile=True)
        return _("💡 This can't be won any more: **{play}** lost it.", play=play)
    return say(_NO_HINTS[table.no_hint])


def ending(table: GameView) -> str:
    assert table.outcome
    rules = table.kind.rules
    if table.outcome is Outcome.CLOSED:
        if rules.scoring and table.acted and not rules.tries:
            return _("**Game over.** It has closed, and your points stand.")
        return _("**Game over.** It has closed.")
    if table.outcome is Outcome.GAVE_UP and rules.shared:
        return _("**Game over.** It was given up.")
    if table.outcome is Outcome.WON and rules.lesson and table.deal:
        afterword = LESSONS[table.deal - 1].afterword
        warning = _("Today's is hard, so warm up first.") if needs_warm_up(table) else None
        return say(Phrase.sentences(_("🏆 **Well played.**"), afterword, warning))
    if table.outcome is Outcome.WON and rules.tries:
        return _solved(table)
    return say(_ENDINGS[table.outcome])


def _solved(table: GameView) -> str:
    prize = "⭐" * table.stars or "🏆"
    solved = _("**Solved with hints!**") if table.hinted else _("**Solved!**")
    against_par = None if table.par is None else _against_par(table.moves - table.par)
    text = f"{prize} {say(Phrase.sentences(solved, against_par))}"
    return f"{text} {AT_PAR}" if table.at_par else text


def _against_par(over: int) -> str:
    if over > 0:
        # Translators: It counts moves. Par is the fewest that are known to solve the puzzle.
        return plural("{count} over par.", "{count} over par.", count=over)
    if over < 0:
        return plural("{count} under par.", "{count} under par.", count=-over)
    return _("That's par.")
