"""How a platform has been answering one worker. The workers pool these to judge /readyz."""

import time

from msgspec import Struct

# Failures further apart than this are not one spell.
FORGOTTEN_AFTER = 300


class Health(Struct, omit_defaults=True):
    answered_at: float = 0
    # Why the last call went unanswered, if it did.
    silence: str = ""
    delivered_at: float = 0
    # When the present spell of failed messages began, when the latest failed, and why.
    failed_at: list[float] = []
    failure: str = ""
    # Whatever else the host must mend, by topic: a line each, which holds no secret.
    problems: dict[str, str] = {}
    # Why this worker's loop for the platform is not running, if it is not.
    dead: str = ""

    def answered(self) -> None:
        """Any answer counts, a refusal too, but not a 5xx or a refused token."""
        self.answered_at, self.silence = time.time(), ""

    def unanswered(self, why: str) -> None:
        self.silence = why

    def problem(self, topic: str, line: str) -> None:
        """An empty line says that it has passed."""
        if line:
            self.problems[topic] = line
        else:
            self.problems.pop(topic, None)

    def delivered(self) -> None:
        self.answered()
        self.delivered_at, self.failed_at = self.answered_at, []

    def failed(self, sent_at: float, why: str) -> None:
        now = time.time()
        if self.failed_at and sent_at - self.failed_at[-1] < FORGOTTEN_AFTER:
            sent_at = self.failed_at[0]
        self.failed_at, self.failure = [sent_at, now], why
