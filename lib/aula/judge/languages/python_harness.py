"""Runs a student's Python program in the child process: `python harness.py PROGRAM`.

It differs from plain Python in two ways: `input("prompt")` does not print the prompt, and a crash
is described in a file for the judge. It imports almost nothing, because it starts once a case.
"""

import builtins
import os
import site
import sys

PROMPT_FILE = ".prompt"
CRASH_FILE = ".crash"
FOLDER = os.getcwd()  # noqa: PTH109 - importing pathlib would double the start-up time


def leave(name: str, text: str) -> None:
    with open(FOLDER + os.sep + name, "w", encoding="utf-8", errors="replace") as file:  # noqa: PTH123
        file.write(text)


def quiet_input(prompt: object = "", /) -> str:
    if prompt != "":
        leave(PROMPT_FILE, "")
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.removesuffix("\n")


def facts(names: dict[str, object]) -> dict[str, int]:
    """The value of each whole number, and under `len(name)` the length of each list or text."""
    known = {name: value for name, value in names.items() if type(value) is int and abs(value) < 10**18}
    sized = {name: value for name, value in names.items() if isinstance(value, list | str | tuple)}
    return known | {f"len({name})": len(value) for name, value in sized.items()}


def main() -> None:
    path = sys.argv.pop()
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        code = compile(file.read(), path, "exec")
    site.setquit()
    builtins.input = quiet_input
    # A real __main__ module, so that Python flushes the files that the program leaves open.
    sys.modules["__harness__"] = sys.modules["__main__"]
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__file__ = path
    try:
        exec(code, vars(program))
    except Exception as error:
        line, names, trace = 0, {}, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == path:
                line, names = trace.tb_lineno, vars(program) | dict(trace.tb_frame.f_locals)
            trace = trace.tb_next
        name = getattr(error, "name", None) or getattr(error, "filename", None) or ""
        known = " ".join(f"{each}={value}" for each, value in facts(names).items())
        leave(CRASH_FILE, f"{type(error).__name__}\n{line}\n{name}\n{known}\n{str(error)[:200]}")
        raise SystemExit(1) from None


if __name__ == "__main__":
    main()
