"""Keeps the bot's list of servers, their members and their champions' roles up to date."""
