"""The program's entry point. Every worker process imports it again, so it imports nothing."""


def app() -> None:
    from bot.cli import commands

    commands.app()
