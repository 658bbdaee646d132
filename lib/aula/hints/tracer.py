"""Run a function line by line, and cut it off if it runs away. It imports nothing of ours, because
it also runs in the judge's child process."""

import ast
import builtins
import inspect
import io
import json
import reprlib
import sys
import textwrap
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

MODULE = "<module>"
MAX_MOMENTS = 2000  # that are kept; a queue of 32 needs 1,600
MAX_INSTRUCTIONS = 1_000_000  # not lines: a loop within one line reports none
MAX_SECONDS = 10
MAX_SIZE = 100_000  # items in a list or bits in a number: what doubles on every line soon fills the memory


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 32
        self.maxstring = 160

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if abs(x) < 10**40 else "…"  # Python refuses to write a huge one


brief = _Brief().repr


@dataclass(frozen=True)
class Moment:
    """The state just after a statement has run."""

    code: CodeType
    line: int
    variables: dict[str, int | str]  # whole numbers as they are, the rest as Python would write them
    items: tuple[object, ...]  # of the watched list
    printed: int  # characters so far


@dataclass
class Trace:
    moments: list[Moment] = field(default_factory=list)
    complete: bool = True  # whether the moments reach the end of the run
    result: object = None
    printed: str = ""
    error: BaseException | None = None  # why it did not return


class RanTooLong(Exception):
    pass


class AskedForInput(Exception):
    pass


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
    result, screen = Trace(), io.StringIO()
    home = getattr(function, "__globals__", None)
    deadline = time.monotonic() + MAX_SECONDS
    running: dict[FrameType, int] = {}  # each open call's current statement
    previous, keyboard, active, instructions = sys.gettrace(), builtins.input, True, 0
    crashing = False

    def resume() -> None:
        if active:
            for frame in running:
                frame.f_trace = follow
            sys.settrace(follow)

    def record(frame: FrameType) -> None:
        if len(result.moments) >= MAX_MOMENTS:
            result.complete = False
        elif frame.f_code.co_name == MODULE or frame.f_code.co_name[0] != "<":  # not in a comprehension
            variables = _variables(frame, watched)
            items = tuple(watched[:100])
            result.moments.append(Moment(frame.f_code, running[frame], variables, items, screen.tell()))

    def follow(frame: FrameType, event: str, _: object) -> Any:
        nonlocal instructions, crashing
        if frame.f_globals is not home:
            return None
        frame.f_trace_opcodes = True
        instructions += 1
        if instructions > MAX_INSTRUCTIONS:
            raise _CutOff(resume)
        if event == "line":
            if _bloated(frame) or screen.tell() > MAX_SIZE or time.monotonic() > deadline:
                raise _CutOff(resume)
            statement = _statements(frame.f_code).get(frame.f_lineno)
            # From Python 3.12, each item of a comprehension comes here too.
            if frame in running and statement != running[frame] and not crashing:
                record(frame)
            running[frame] = statement or frame.f_lineno
        elif event == "return" and frame in running:
            if not crashing:
                record(frame)
            del running[frame]
        crashing = event == "exception" or (crashing and event == "return")
        return follow

    builtins.input = _no_input
    sys.settrace(follow)
    try:
        with redirect_stdout(screen):
            result.result = function(*arguments)
    except _CutOff:
        active = False
        result.error = RanTooLong()
    except (Exception, SystemExit) as error:
        result.error = error
    finally:
        active = False
        sys.settrace(previous)
        builtins.input = keyboard
    result.printed = screen.getvalue()
    return result


def steps_as_json(program: Callable[[], object]) -> str:
    """For judge/harness.py: each step's line, variables and last output; and whether they reach the end."""
    run = trace(program, [])
    steps = [(each.line, each.variables, run.printed[: each.printed][-200:]) for each in run.moments]
    return json.dumps([steps, run.complete and not isinstance(run.error, RanTooLong)])


def source_of(code: CodeType) -> tuple[list[str], int]:
    """A function's or a program's lines, and the number of the first."""
    try:
        whole = code.co_name == MODULE
        lines, first = (inspect.findsource(code)[0], 1) if whole else inspect.getsourcelines(code)
    except OSError:
        return [], 0
    return textwrap.dedent("".join(lines)).splitlines(), first


def shortcut_in(function: Callable[..., object], names: Collection[str]) -> str | None:
    """The first of these built-ins, methods or modules that a live function uses,
    itself or through the functions written beside it."""
    if not inspect.isfunction(function):
        return None
    home, codes = function.__globals__, [function.__code__]
    for code in codes:  # it grows as helpers turn up
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        for name in code.co_names:
            value = home.get(name)
            if inspect.isfunction(value) and value.__globals__ is home:
                if value.__code__ not in codes:
                    codes.append(value.__code__)
                continue
            origins = [getattr(value, each, None) or "" for each in ("__name__", "__module__")]
            for used in origins if name in home else [name]:
                if (used := used.lstrip("_").partition(".")[0]) in names:
                    return used
    return None


def is_plain(value: object) -> bool:
    """Whether a beginner would think of this as a variable's value."""
    return isinstance(value, int | float | str | list | tuple | dict | set | None)


@lru_cache(maxsize=100)
def _statements(code: CodeType) -> dict[int, int]:
    """For each line of a statement without a body, the line where that statement starts."""
    lines, first = source_of(code)
    try:
        nodes = list(ast.walk(ast.parse("\n".join(lines))))
    except SyntaxError:  # a lambda or a comprehension, cut out of its statement
        return {}
    return {
        first - 1 + line: first - 1 + node.lineno
        for node in nodes
        if isinstance(node, ast.stmt) and not hasattr(node, "body")
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }


def _no_input(prompt: object = "", /) -> str:
    raise AskedForInput


def _bloated(frame: FrameType) -> bool:
    return any(
        (isinstance(value, list | tuple | str | set | dict) and len(value) > MAX_SIZE)
        or (isinstance(value, int) and value.bit_length() > MAX_SIZE // 10)
        for value in frame.f_locals.values()
    )


def _variables(frame: FrameType, watched: object) -> dict[str, int | str]:
    return {
        name: value if isinstance(value, int) and abs(value) < 10**40 else brief(value)
        for name, value in frame.f_locals.items()
        if value is not watched and is_plain(value) and not name.startswith("__")
    }
