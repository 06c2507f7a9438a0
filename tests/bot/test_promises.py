"""What players and posted buttons rely on. An id or an option may be added, but never changed."""

from bot.app import ROUTES
from tests.support.challenges import add_spare
from tests.support.winning import WINNING_LINE, WON_DEAL

TEXT, NUMBER, BOOLEAN, USER, CHANNEL, ROLE = 3, 4, 5, 6, 7, 8
COMMANDS = {
    "play": {"difficulty": ["gentle", "easy", "hard", "random"], "public": BOOLEAN},
    "daily": {"day": TEXT},
    "practice": {"deal": TEXT, "difficulty": ["gentle", "easy", "hard"], "public": BOOLEAN},
    "puzzle": {"difficulty": ["gentle", "easy", "hard"], "number": TEXT, "day": TEXT},
    "challenge": {
        "player": USER,
        "game": ["puzzle", "deal"],
        "difficulty": ["gentle", "easy", "hard"],
        "closes": ["5 minutes", "1 hour", "2 days", "1 week"],
    },
    "together": {"game": ["puzzle", "deal"], "difficulty": ["gentle", "easy", "hard"]},
    "server": {},
    "move": {"moves": TEXT},
    "table": {},
    "giveup": {},
    "leaderboard": {
        "board": ["points", "daily", "wins", "streak", "form", "puzzle"],
        "period": ["all", "today", "yesterday", "week", "month", "last-month"],
        "scope": ["server", "global"],
    },
    "stats": {"player": USER},
    "help": {},
    "settings": {
        "language": ["discord", "en", "de", "es", "fr", "ja", "pt_BR", "ru"],
        "autoplay": BOOLEAN,
        "deck": ["four-colour", "classic"],
        "display": ["picture", "text", "spoken"],
        "controls": ["cards", "moves"],
    },
    "announce": {"channel": CHANNEL, "hour": NUMBER, "role": ROLE, "off": BOOLEAN, "ping": BOOLEAN},
}

# Each id, and words from the answer to it. {live} and {over} are a game and its revision.
RELEASE_1 = {
    "move:{live}:d": "Drew",
    "move:{live}:w-4": "can't go on",
    "next:{live}": "Drew",
    "all-up:{live}": "1 move",
    "unseen:{live}": "62 cards unseen",
    "hint:{live}": "💡",
    "undo:{live}": "Took back",
    "give-up:{live}": "Give up this game?",
    "give-up-yes:{live}": "You gave up",
    "look:{live}": "62 in stock",
    "share:{over}": "Forty Thieves · Practice",
    "review:{over}": "you won",
    "line:{over}": "you won",
    "replay:{over}": "Replay",
    "post-replay:{over}": "Replay",
    "practise:{over}:7": "7 moves",
    "open:{game}": "62 in stock",
    "play": "Ranked ·",
    "daily": "Game 10 Mar ·",
    "daily-today": "Game 10 Mar ·",
    "practice": "Practice ·",
    "deal:31999": "Deal 31999",
    "proven:easy": "Easy for",
    "help": "in a minute",
    "help-page:rules": "in a minute",
    "help-page:games": "/daily",
    "help-page:notation": "/move",
    "help-page:strategy": "## Strategy",
    "help-page:privacy": "/settings",
    "board:wins:last-month:global:0": "Wins · Last month · Global",
    "board-page:daily:today:server:1": "Day's game · Today · This server",
    "board-page:streak:all:server:0": "Streak",
    "board-page:points:yesterday:global:0": "Points · Yesterday · Global",
    "history": "History",
    "history-page:0": "History",
    "set:autoplay:1": "Autoplay: on",
    "set:autoplay:0": "Autoplay: off",
    "set:deck:0": "red and black",
    "set:deck:1": "four colours",
    "set:display:0": "Display: text",
    "set:display:1": "Display: picture",
    "set:named:0": "hidden",
    "set:named:1": "shown",
    "settings": "**Settings**",
    "export": "all that I have stored",
    "delete": "can't be undone",
    "delete-yes": "is deleted",
}
RELEASE_2 = {
    "carry:{live}:1-2:2": "no run of 2 cards in column 1",
    "hinted:{live}:d:1": "Drew",
    "which:{live}:10": "Twins fit",
    "back:{live}:0": "63 in stock",
    "start-over:{live}": "63 in stock",
    "start-over-ask:{live}": "Start over?",
    "puzzle": "Puzzle 10 Mar ·",
    "puzzle-today": "Puzzle 10 Mar ·",
    "puzzle-graded:gentle": "Gentle",
    "puzzle-number:0": "Puzzles are numbered",
    "export-from:0": "all that I have stored",
    "learn": "Lesson 1",
    "lesson:2": "Lesson 2",
    "more:{live}:1": "62 in stock",
    "set:controls:0": "Controls: moves",
    "set:controls:1": "Controls: cards",
    "accept:{challenge}": "Puzzle challenge",
    "results:{challenge}": "Bob vs everyone",
    "rematch:{challenge}": "still open",
    "announce-role:1": "Manage Server",
    "announce-on": "Manage Server",
    "review-mine:739000": "didn't play the game of 24 Apr",
    "board-view:points:week:global:0:True": "Points · This week · Global",
    "board-view:form:all:server:0:False": "Form",
    "board:puzzle:month:server:0": "Puzzle · This month · This server",
    "step:{over}:0:1": "Review",
    "hindsight:{over}": "you won",
    "watch-win:{over}": "you won",
}
SINCE = {
    "set-language:discord": "Settings",
    "read:{live}:10": "Waste, free card first",
    "set:display:2": "Display: spoken",
    "summary:{over}": "you won",
    "read-plan:{over}:0:0:10": "you won",
    "read-win:{over}:0:10": "you won",
    "read-answer:739000:0:10": "no puzzle on 24 Apr",
    "read-step:{over}:0:10": "Waste, free card first",
    "type-in:{live}": "no move in that line",
    "play-at:random": "Ranked ·",
    "help-page:start": "two decks",
    "help-page:buttons": "Skip",
    "plan:{over}:0:0": "you won",
    "plan-line:{over}:0": "you won",
    "win:{over}:0": "you won",
    "practise-win:{over}": "Practice",
    "answer:739000": "no puzzle on 24 Apr",
    "answer-step:739000:0": "no puzzle on 24 Apr",
    "answer-line:739000": "no puzzle on 24 Apr",
    "practise-day:puzzle:739000": "is from before",
    "puzzle-of:739000": "is from before",
    "daily-of:739000": "is from before",
    "calendar:1:739000": "Stats",
    "chart:1:739000": "Stats",
    "records:1:739000": "Records",
    "calendar-week:1:739000": "Nothing was played",
    "board-day:daily:739685": "Day's game · 10 Mar",
    "board-day-view:puzzle:739685:global:0": "Puzzle · 10 Mar · Global",
    "challenge-cancel:{challenge}": "Only the player",
    "challenge-decline:{challenge}": "Only the player",
    "challenge-end:{challenge}": "Only the player",
    "announce-here": "Manage Server",
    "server-role:1": "Manage Server",
    "server-role-off": "Manage Server",
    "server-exclude:1": "Manage Server",
    "server-readmit:1": "Manage Server",
    "server-language:de": "Manage Server",
    "bump:{shared}": "Shared puzzle",
    "together-again:{shared}": "Shared puzzle",
}
BUTTONS = RELEASE_1 | RELEASE_2 | SINCE


def synced(room):
    (request,) = [it for it in room.env.http_requests if it.path.endswith("/commands")]
    return {command["name"]: command for command in request.json}


def test_commands_keep_their_names_options_and_values(room):
    assert {
        name: {
            option["name"]: [it["value"] for it in option.get("choices", [])] or option["type"]
            for option in command["options"]
        }
        for name, command in synced(room).items()
    } == COMMANDS


def test_all_commands_but_a_servers_own_work_everywhere_with_no_privileged_intent(room):
    reach = {name: (it["integration_types"], it["contexts"]) for name, it in synced(room).items()}
    assert reach.pop("announce") == reach.pop("server") == ([0], [0])
    assert all(places == ([0, 1], [0, 1, 2]) for places in reach.values())
    assert [name for name, wanted in room.app.client.intents if wanted] == ["guilds"]


async def test_posted_buttons_keep_their_meaning(room, ann, bob):
    await room.set_puzzle()
    await ann.slash("settings", autoplay=False)
    await ann.slash("practice", deal=str(WON_DEAL))
    await ann.move(WINNING_LINE)
    (over,) = await ann.games()
    challenge = (await bob.slash("challenge")).controls["Accept"].split(":")[1]
    shared = (await bob.slash("together")).controls["Bump"].removeprefix("bump:")
    await add_spare(room.services.database)
    wrong = {}
    # The last of them change the player's settings, and then delete the player.
    for form in sorted(BUTTONS, key=lambda it: (it == "delete-yes", it.startswith("set:"))):
        live = ""
        if "{live}" in form or "{game}" in form:
            table = await (await ann.slash("practice", deal=str(WON_DEAL))).tap("Draw")
            live = table.controls["Undo"].split(":")[1]
        custom_id = form.format(
            live=f"{live}:1", over=f"{over.id}:1", game=live, challenge=challenge, shared=shared
        )
        answer = await ann.tap_id(custom_id)
        pictures = (it.description or "" for it in answer.message.attachments)
        shown = "\n".join([answer.text, *answer.buttons, *pictures])
        if BUTTONS[form] not in shown:
            wrong[form] = shown
    assert not wrong, "\n".join(f"{form}: {shown!r}" for form, shown in wrong.items())


def test_every_verb_is_pinned():
    assert {form.split(":")[0] for form in BUTTONS} | {"type", "typed"} == set(ROUTES.taps)


async def test_the_form_for_typing_keeps_its_ids(ann):
    table = await ann.slash("play")
    (game,) = await ann.games()
    assert table.options["Type moves"][1] == f"type:{game.id}:0"
    assert (await table.press("Type moves")).modal["custom_id"] == f"typed:{game.id}:0"
