"""Run a student's function inside the kernel, line by line, and cut it off if it runs away."""

import inspect
import reprlib
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from types import CodeType, FrameType
from typing import Any

from aula.judge.errors import explain_crash
from aula.judge.verdict import Note

MAX_LINES = 3000  # a bubble sort of 12 cards runs about 300
MAX_INSTRUCTIONS = 100_000  # a loop within one line reports no lines
MAX_SECONDS = 10
MAX_SIZE = 100_000  # items in a list or bits in a number: what doubles on every line soon fills the memory


@dataclass(frozen=True)
class Moment:
    """The state just after a line has run."""

    code: CodeType
    line: int
    variables: dict[str, str]
    items: tuple[object, ...]  # of the watched list


@dataclass
class Trace:
    moments: list[Moment] = field(default_factory=list)
    result: object = None
    trouble: Note | None = None  # why it did not reach its end


class _CutOff(BaseException):
    """Raising from a trace function ends the tracing. Should a bare `except:` swallow this, its
    disposal turns the tracing on again, so the next line raises again."""

    def __init__(self, resume: Callable[[], None]) -> None:
        self.resume = resume

    def __del__(self) -> None:
        self.resume()


def trace(
    function: Callable[..., object], arguments: Sequence[object], watched: Sequence[object] = ()
) -> Trace:
    """Call `function(*arguments)`, following it and the functions written beside it."""
    result = Trace()
    home = getattr(function, "__globals__", None)
    deadline = time.monotonic() + MAX_SECONDS
    running: dict[FrameType, int] = {}  # each open call's current line
    previous, active = sys.gettrace(), True
    instructions = count()

    def resume() -> None:
        if active:
            for frame in running:
                frame.f_trace = follow
            sys.settrace(follow)

    def follow(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is not home:
            return None
        frame.f_trace_opcodes = True
        if next(instructions) > MAX_INSTRUCTIONS or _bloated(frame):
            raise _CutOff(resume)
        visible = not frame.f_code.co_name.startswith("<")  # a comprehension is part of its line
        if event in ("line", "return") and frame in running:
            if len(result.moments) >= MAX_LINES or time.monotonic() > deadline:
                raise _CutOff(resume)
            if visible:
                variables = _variables(frame, watched)
                result.moments.append(Moment(frame.f_code, running[frame], variables, tuple(watched)))
        if event == "line":
            running[frame] = frame.f_lineno
        elif event == "return":
            running.pop(frame, None)
        return follow

    sys.settrace(follow)
    try:
        result.result = function(*arguments)
    except _CutOff:
        active = False
        result.trouble = Note("trace.runaway")
    except (Exception, SystemExit) as error:
        result.trouble = explain_crash(type(error).__name__, str(error), getattr(error, "name", None) or "")
    finally:
        active = False
        sys.settrace(previous)
    return result


def source_of(code: CodeType) -> tuple[list[str], int]:
    """A function's lines, and the number of the first."""
    try:
        lines, first = inspect.getsourcelines(code)
    except OSError:
        return [], 0
    return inspect.cleandoc("\n" + "".join(lines)).split("\n"), first


def _bloated(frame: FrameType) -> bool:
    return any(
        (isinstance(value, list | tuple | str | set | dict) and len(value) > MAX_SIZE)
        or (isinstance(value, int) and value.bit_length() > MAX_SIZE // 10)
        for value in frame.f_locals.values()
    )


def _variables(frame: FrameType, watched: object) -> dict[str, str]:
    return {
        name: reprlib.repr(value)
        for name, value in frame.f_locals.items()
        if value is not watched and isinstance(value, int | float | str | list | tuple | None)
    }
