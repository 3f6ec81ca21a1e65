import re

from tablesift.core.errors import TablesiftError

_tells_of_a_bad_index = re.compile(r"the index .* is damaged|is not a tablesift index$|there is no index ").search


class Refusal(TablesiftError):
    """A request that cannot be met. The page words `reason` in the user's language."""

    def __init__(self, reason: str, subject: str = "") -> None:
        super().__init__(f"{reason}: {subject}" if subject else reason)
        self.reason = reason
        self.subject = subject


class Question(Refusal):
    """The request would throw work away. The page asks, and sends it again with `sure`."""


def error_view(error: Exception) -> dict[str, object]:
    # The library's advice for a bad index is a command, and the app has a button instead.
    if not isinstance(error, Refusal):
        error = Refusal("damaged index") if _tells_of_a_bad_index(str(error)) else Refusal("failed", str(error))
    return {"reason": error.reason, "subject": error.subject, "is_question": isinstance(error, Question)}
