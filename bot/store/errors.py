"""What can go wrong with a database, in words for its host."""


class StoreError(Exception):
    """The database can't be used as asked. The message holds no password and no stored value."""


class Unavailable(StoreError):
    """The database is locked, full or out of reach, which may pass."""


class Damaged(Unavailable):
    """The database's file is corrupt, which won't pass."""


class Displaced(Unavailable):
    """The database's file was moved, replaced or deleted, so nothing may be saved."""


class Overloaded(Unavailable):
    """The database answers, but this process is asked for more than it can pass on to it."""


class QueryFailed(StoreError):
    """The database works, but refused a query. That is a bug, or a missing privilege."""
