from tablesift.core.errors import TablesiftError


class Refusal(TablesiftError):
    """A request that cannot be met. The page words `reason` in the user's language."""

    def __init__(self, reason: str, subject: str = "") -> None:
        super().__init__(f"{reason}: {subject}" if subject else reason)
        self.reason = reason
        self.subject = subject
