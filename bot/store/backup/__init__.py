"""Copies of a database: automatic, on request, and to another kind of database."""
