"""`/server`."""

from bot.chat.router import Routes

routes = Routes()
