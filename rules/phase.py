"""The stages of a fight, which are all that the rules know of a chart's states."""

from enum import StrEnum


class Phase(StrEnum):
    OVER = "over"
    SETUP = "setup"
    SEIZE = "seize"
    TURNS = "turns"
    ROUND_END = "round_end"


# By system and state. Declaring a `Chart` enters its states here.
PHASES: dict[tuple[str, str], Phase] = {}
