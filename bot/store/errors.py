"""What can go wrong with a database, in words for its host."""


class StoreError(Exception):
    """The database can't be used as asked. The message holds no password and no stored value."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach, which may pass."""
