"""The ids of a review's own buttons. Each names its position, so a restart loses nothing."""

from bot.chat.ids import Id
from bot.games.view import GameRef
from bot.kinds import Kind

SUMMARY = Id[GameRef]("summary")
STEP = Id[GameRef, int, int]("step")
"""It takes a position of the game, and how many decisions to go on or back from there."""
READ_OUT = Id[GameRef, int, int]("read-step")
"""It takes a position of the game, and a topic of `bot.table.spoken`."""
POST_REPLAY = Id[GameRef]("post-replay")

PLAN_STEP = Id[GameRef, int, int]("plan")
"""It takes the position of a moment, and a step of its plan."""
TYPED_PLAN = Id[GameRef, int]("plan-line")

SHOW_WIN = Id[GameRef]("hindsight")
WATCH_WIN = Id[GameRef]("watch-win")
WIN_STEP = Id[GameRef, int]("win")
TYPED_WIN = Id[GameRef]("line")
PRACTISE_WIN = Id[GameRef]("practise-win")

# In these, the first number is a day's ordinal.
ANSWER_STEP = Id[int, int]("answer-step")
TYPED_ANSWER = Id[int]("answer-line")
PRACTISE_DAY = Id[Kind, int]("practise-day")

# Each is like the id of a step above, and then takes a topic of `bot.table.spoken`.
READ_PLAN = Id[GameRef, int, int, int]("read-plan")
READ_WIN = Id[GameRef, int, int]("read-win")
READ_ANSWER = Id[int, int, int]("read-answer")
