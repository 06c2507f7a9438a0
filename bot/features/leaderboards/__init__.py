"""The leaderboards. This feature only reads the scores, which `bot.games.scoring` writes."""
