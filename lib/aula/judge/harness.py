"""The child process in which students' Python runs: `python harness.py MODE ARGUMENT...`.

A program differs from plain Python here in one way: `input("prompt")` does not print the prompt.
This file imports almost nothing, because it starts once a case.
"""

import builtins
import io
import os
import site
import sys
from types import CodeType, FunctionType

PROMPT_FILE, CRASH_FILE, STEPS_FILE = ".prompt", ".crash", ".steps"
MAX_LINES = 6000  # that a run in a batch may take; a small test needs a few hundred
MAX_OUTPUT = 20_000  # bytes, in a batch
OUT_OF_FUEL = 77  # the exit status with which an executable in a batch gives up
FOLDER = os.getcwd() + os.sep
real_open = open
opened: list[io.IOBase] = []


class GaveUp(BaseException):
    pass


def leave(name: str, text: str) -> None:
    with real_open(FOLDER + name, "w", encoding="utf-8", errors="replace") as file:
        file.write(text)


def quiet_input(prompt: object = "", /) -> str:
    if prompt != "" and not os.path.exists(FOLDER + PROMPT_FILE):
        leave(PROMPT_FILE, "")
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.removesuffix("\n")


def load(path: str) -> CodeType:
    with real_open(path, encoding="utf-8") as file:
        return compile(file.read(), path, "exec")


def as_main(code: CodeType) -> FunctionType:
    """The program as a function to call. It gets a new `__main__` module, so that Python flushes
    the files that it leaves open."""
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__ = code.co_filename
    return FunctionType(code, vars(module))


def facts(names: dict[str, object]) -> dict[str, int]:
    """The value of each whole number, and under `len(name)` the length of each list or text."""
    known = {name: value for name, value in names.items() if type(value) is int and abs(value) < 10**18}
    sized = {name: value for name, value in names.items() if isinstance(value, list | str | tuple)}
    return known | {f"len({name})": len(value) for name, value in sized.items()}


def once(path: str) -> None:
    """Run the program. A crash is reported in CRASH_FILE: its kind, line, missing name, facts and
    message, a line each."""
    program = as_main(load(path))
    try:
        program()
    except Exception as error:
        line, names, trace = 0, {}, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == path:
                line, names = trace.tb_lineno, program.__globals__ | dict(trace.tb_frame.f_locals)
            trace = trace.tb_next
        name = getattr(error, "name", None) or getattr(error, "filename", None) or ""
        known = " ".join(f"{each}={value}" for each, value in facts(names).items())
        leave(CRASH_FILE, f"{type(error).__name__}\n{line}\n{name}\n{known}\n{str(error)[:200]}")
        raise SystemExit(1) from None


def steps(path: str, tracer_folder: str) -> None:
    """Run the program under hints/tracer.py, and leave what that records in STEPS_FILE."""
    sys.path.append(tracer_folder)
    tracer = __import__("tracer")
    sys.path.pop()
    program = as_main(load(path))
    program.__globals__["input"] = quiet_input  # the tracer refuses the built-in one
    leave(STEPS_FILE, tracer.steps_as_json(program))


def batch(executable: str = "") -> None:
    """Do the job that batch.py describes. A variant is Python source, or the executable's switches."""
    with real_open(".job", encoding="utf-8") as job:
        files, inputs, *variants = job.read().splitlines()
    builtins.open = io.open = remembering_open  # type: ignore[assignment]
    tests = [bytes.fromhex(each) for each in inputs.split(" ")]
    with real_open(".results", "wb", buffering=0) as results:
        for variant in variants:
            answer(bytes.fromhex(variant).decode(), executable, tests, files.split(), results)
            results.write(b"\n")


def answer(variant: str, executable: str, tests: list[bytes], files: list[str], results: io.FileIO) -> None:
    """Write one variant's word for each test, until it gives up."""
    try:
        code = None if executable else compile(variant, "program", "exec")
    except SyntaxError:
        return
    for data in tests:
        if files:
            put(files[0], data)
            put(files[1], None)
        keys = b"\n" if files else data
        sign, output = run_python(code, keys) if code else run_executable(executable, variant, keys)
        if files:
            output = take(files[1])
        if sign == "?" or len(output) > MAX_OUTPUT:
            return
        results.write(f"{sign}{output.hex()} ".encode())


def remembering_open(*arguments: object, **options: object) -> io.IOBase:
    """Python closes a program's files when it ends, and in a batch it does not end."""
    opened.append(real_open(*arguments, **options))  # type: ignore[call-overload]
    return opened[-1]


def run_python(code: CodeType, data: bytes) -> tuple[str, bytes]:
    lines, screen = 0, io.BytesIO()

    def count(frame: object, event: str, _: object) -> object:
        nonlocal lines
        lines += 1
        if lines > MAX_LINES:
            raise GaveUp
        return count

    keys, typist = os.pipe()  # a short test fits in one
    os.write(typist, data)
    os.close(typist)
    if keys:  # it is 0 already if the last run closed that
        os.dup2(keys, 0)
        os.close(keys)
    sys.stdin = real_open(0, encoding="utf-8", closefd=False)
    sys.stdout = writer = io.TextIOWrapper(screen, "utf-8", write_through=True)
    sign, program = "+", as_main(code)
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == "program" else None)  # type: ignore[arg-type]
    try:
        program()
    except SystemExit as stop:
        sign = "!" if stop.code else "+"
    except (Exception, GaveUp):
        sign = "!"
    sys.settrace(None)
    while opened:
        opened.pop().close()
    return "?" if lines > MAX_LINES else sign, b"" if writer.closed else screen.getvalue()


def run_executable(executable: str, switches: str, data: bytes) -> tuple[str, bytes]:
    import subprocess

    environment = os.environ | {"AULA_ON": switches}
    done = subprocess.run([executable], input=data, capture_output=True, env=environment)
    return {0: "+", OUT_OF_FUEL: "?"}.get(done.returncode, "!"), done.stdout


def put(name: str, data: bytes | None) -> None:
    """Deleting a file first is many times faster than emptying it. But on Windows its name stays
    taken while anyone looks at it, as the judge and an antivirus do."""
    if os.name == "nt":
        data = data or b""
    elif os.path.exists(FOLDER + name):
        os.remove(FOLDER + name)
    if data is not None:
        with real_open(FOLDER + name, "wb") as file:
            file.write(data)


def take(name: str) -> bytes:
    if not os.path.exists(FOLDER + name):
        return b""
    with real_open(FOLDER + name, "rb") as file:
        return file.read(MAX_OUTPUT + 1)


if __name__ == "__main__":
    sys.modules["__harness__"] = sys.modules["__main__"]  # which each program replaces
    site.setquit()
    builtins.input = quiet_input
    mode, *arguments = sys.argv[1:]
    del sys.argv[1:]
    globals()[mode](*arguments)
