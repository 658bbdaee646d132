from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from tree_sitter import Node


class Slip(StrEnum):
    """What an edit undoes. Each has its sentence under [slips] in the messages."""

    COMPARISON = auto()
    CONDITION = auto()
    AND_OR = auto()
    EXCHANGED = auto()  # two values are written each in the other's place
    BACKWARDS = auto()  # an assignment
    RECORD = auto()
    RIVAL = auto()  # a value is compared with another, and not with the record
    FIXED = auto()  # a number stands for a value of the input
    SUM = auto()  # any calculation
    ACCUMULATE = auto()
    NUMBER = auto()
    START = auto()  # a variable's first value
    VALUE = auto()
    VARIABLE = auto()
    BOUND = auto()
    INDEX = auto()
    POSITION = auto()  # a position is taken for the value in it, or the other way round
    TEXT = auto()  # text is taken for a number
    READING = auto()
    EQUALS = auto()
    IDENTITY = auto()
    HALF = auto()  # a comparison without one of its sides
    REPEATS = auto()
    UNCLOSED = auto()
    NO_ELSE = auto()
    COPY = auto()
    LOCAL = auto()
    PRINTING = auto()
    F_STRING = auto()
    KEYBOARD = auto()  # is read in place of the input file
    NOT_CALLED = auto()
    RESULT = auto()
    EXTRA = auto()
    OVERWRITES = auto()  # a turn of a loop undoes what an earlier one found out
    MISSING = auto()
    UNGUARDED = auto()
    CHAINED = auto()
    UNCHAINED = auto()
    ELSE = auto()
    ONCE = auto()
    IN_LOOP = auto()
    IN_BRANCH = auto()
    OUTSIDE = auto()
    BRACES = auto()
    ORDER = auto()
    RESET = auto()
    UNSET = auto()
    SEMICOLON = auto()
    SWAP = auto()
    LEAVES = auto()  # a loop is left too early
    STRAY_ELSE = auto()  # it belongs to another `if`
    FALLS = auto()  # from one `case` into the next
    LINE = auto()  # the line is sure, and the kind is not


@dataclass(frozen=True)
class Change:
    """`before` and `after` take a statement, and so does `replace` with no text, which removes it."""

    how: Literal["replace", "before", "after"]
    node: Node
    text: str = ""


@dataclass(frozen=True, eq=False)
class Edit:
    slip: Slip
    cost: float  # from about 1, for what beginners do all the time, to 4
    line: int
    changes: tuple[Change, ...]


def edit(slip: Slip, cost: float, place: Node, *changes: Change) -> Edit:
    return Edit(slip, cost, place.start_point.row + 1, changes)


def replace(slip: Slip, cost: float, node: Node, text: str) -> Edit:
    return edit(slip, cost, node, Change("replace", node, text))


def add_after(slip: Slip, cost: float, node: Node, statement: str) -> Edit:
    return edit(slip, cost, node, Change("after", node, statement))
