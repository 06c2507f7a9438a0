"""Five tiny positions, each of which can be won only with one idea.

A lesson is about one suit. An empty column would make it too easy, so the kings of the other suits
fill the spare columns. Their queens lie at the bottom of the waste.
"""

from dataclasses import dataclass

from solitaire.cards import KING, Card, Pile, Suit
from solitaire.errors import InvalidDeal
from solitaire.layout import Layout
from solitaire.moves import SOURCES
from solitaire.pad import Destination, destination, tapped
from solitaire.phrases import Phrase
from solitaire.plays import head
from solitaire.position import Position
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.solution import Verdict

_PROOF_BUDGET = Budget(states=100)
"""A lost lesson has only a few moves left in it."""


@dataclass(frozen=True)
class Prompt:
    """What a lesson tells the player to do."""

    with_pad: Phrase
    without_pad: Phrase
    """The sentence for a player who has turned the pad off."""


@dataclass(frozen=True)
class Lesson:
    title: Phrase
    position: Position
    opening: Prompt
    """What to do first."""
    afterword: Phrase
    """One more thing to know, told once the lesson is won."""
    then: tuple[str, Destination, Prompt] | None = None
    """A card's code, where it should go, and what to say while a tap would put it there."""
    why_lost: Phrase | None = None
    """Why the wrong move is refused. There is at most one way to lose a lesson."""


def _position(columns: str, waste: str) -> Position:
    """Each pile is written with its exposed card last. The cards that aren't named are up."""
    piles = tuple(map(_pile, columns.split("|")))
    left = [card for pile in (*piles, _pile(waste)) for card in pile]
    foundations = tuple(
        KING - sum(card.suit == suit and left.count(card) >= copies for card in set(left))
        for suit in Suit
        for copies in (2, 1)
    )
    return Position(Layout(piles, _pile(waste), foundations, stock=0), ())


def _pile(codes: str) -> Pile:
    return tuple(map(Card.from_code, codes.split()))


# Clubs are drawn green and diamonds blue, like the buttons, so no lesson is about them.
LESSONS = (
    Lesson(
        Phrase("Up and down in suit"),
        _position(
            "KH QH KH | JH | 9H | 8H 7H | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS 6H TH",
        ),
        Prompt(
            Phrase("Get every card up to the foundations. Tap the green button to send K♥."),
            Phrase("Get every card up to the foundations. Start by sending K♥ up."),
        ),
        afterword=Phrase(
            "A card can go on the next higher of its suit. "
            "Cards that no other card needs go up by themselves."
        ),
        then=(
            "TH",
            Destination.ONTO_CARD,
            Prompt(
                Phrase("A blue button puts its card on the next higher of its suit. Tap 10♥."),
                Phrase("A card can go on the next higher of its suit. Put 10♥ on J♥."),
            ),
        ),
    ),
    Lesson(
        Phrase("An empty column"),
        _position(
            "QS | QS | KS | TS | JS 9S KH | KH | KC | KC | KD | KD",
            waste="QD QD QC QC QH QH JS KS",
        ),
        Prompt(
            Phrase("K♥ is in the way of 9♠. First clear a column: tap a blue Q♠."),
            Phrase("K♥ is in the way of 9♠. First clear a column: put Q♠ on K♠."),
        ),
        afterword=Phrase("An empty column is the best thing to have."),
        then=(
            "KH",
            Destination.EMPTY_COLUMN,
            Prompt(
                Phrase("Any card may go into an empty column. Tap the grey K♥."),
                Phrase("Any card may go into an empty column. Move K♥ there."),
            ),
        ),
    ),
    Lesson(
        Phrase("Carrying a run"),
        _position(
            "5H 3H KH 9H 8H | JH TH | | 4H | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS 7H QH 6H",
        ),
        Prompt(
            Phrase("9♥ and 8♥ are a run. While a column is empty, one tap on 9♥ carries both."),
            Phrase("9♥ and 8♥ are a run. While a column is empty, 9♥×2 carries both onto 10♥."),
        ),
        afterword=Phrase("Each empty column doubles the run that you can carry."),
        why_lost=Phrase("6♥ would take the empty column, which the run and then K♥ need."),
    ),
    Lesson(
        Phrase("Which twin?"),
        _position(
            "KS JS | TS 6S 8S JS | 9S | KS | KH | KH | KC | KC | KD | KD",
            waste="QD QD QC QC QH QH QS QS 7S",
        ),
        Prompt(
            Phrase("Only one J♠ can go up now. Look at what each covers before you tap."),
            Phrase("Only one J♠ can go up now. Look at what each covers first."),
        ),
        afterword=Phrase("Every card has a twin, so look for it before you move."),
        why_lost=Phrase("That J♠ would uncover only a king, and leave its twin stuck over 6♠."),
    ),
    Lesson(
        Phrase("Not so fast"),
        _position(
            "TH 8H 5H 9H | KH JH | 6H | KH | KS | KS | KC | KC | KD | KD",
            waste="QD QD QC QC QS QS QH QH JH 7H TH",
        ),
        Prompt(
            # Translators: "More…" is the table's menu.
            Phrase("9♥ needs 10♥ to land on. Leave the green button: use More… to put 10♥ on J♥."),
            Phrase("9♥ needs 10♥ to land on. Keep 10♥ down, and put it on J♥."),
        ),
        afterword=Phrase(
            "Now for today's puzzle. Each new try costs a star, and par is the fewest moves known."
        ),
        why_lost=Phrase("10♥ would never come back, and 9♥ would be stuck over 5♥."),
    ),
)


def instruction(number: int, layout: Layout, *, pad: bool) -> Phrase:
    """Say what to do in this layout of a lesson. It names only a move that can be made."""
    chosen = _numbered(number)
    found = chosen.opening if layout.shape == chosen.position.layout.shape else None
    if found is None and chosen.then:
        code, where, then = chosen.then
        taps = (play for source in SOURCES for play in tapped(layout, source))
        if any((head(layout, it).code, destination(layout, it)) == (code, where) for it in taps):
            found = then
    if found is None:
        # Translators: "Hint" is a button.
        return Phrase("Now get the rest up. Hint shows a way.")
    return found.with_pad if pad else found.without_pad


def lesson(number: int) -> Position:
    """The opening position of a lesson, counted from 1."""
    return _numbered(number).position


def mistake(number: int, layout: Layout) -> Phrase | None:
    """Why a lesson can no longer be won from this layout, or None while it can."""
    why_lost = _numbered(number).why_lost
    verdict, _ = Prover(Meter(_PROOF_BUDGET)).prove(Position(layout, ()))
    return why_lost if verdict == Verdict.LOST else None


def _numbered(number: int) -> Lesson:
    if not 1 <= number <= len(LESSONS):
        raise InvalidDeal("Lessons are numbered from 1 to {last}.", last=len(LESSONS))
    return LESSONS[number - 1]
