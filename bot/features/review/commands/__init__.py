"""The taps of reviews, wins and sharing."""

from bot.chat.router import Routes
from bot.features.review.commands import reviewing, sharing, wins

routes = Routes(reviewing.routes, sharing.routes, wins.routes)
