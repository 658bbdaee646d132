"""The child of judge/batch.py. A variant is Python source, or else the argument for the executable
that the command names."""

import builtins
import io
import os
import site
import sys
from collections.abc import Iterator

MAX_LINES = 6000  # that a run may take; a small test needs a few hundred
MAX_OUTPUT = 20_000
OUT_OF_FUEL = 77  # an executable's exit status
FOLDER = os.getcwd() + os.sep
real_open = open
opened: list[io.IOBase] = []


class GaveUp(BaseException):
    pass


def remembering_open(*arguments: object, **options: object) -> io.IOBase:
    """Python closes a program's files when it ends, and here it does not end."""
    opened.append(real_open(*arguments, **options))  # type: ignore[call-overload]
    return opened[-1]


def run_python(code: object, data: bytes) -> tuple[str, bytes]:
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
    sign = "+"
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == "program" else None)  # type: ignore[arg-type]
    try:
        exec(code, {"__name__": "__main__"})  # type: ignore[arg-type]
    except SystemExit as stop:
        sign = "!" if stop.code else "+"
    except (Exception, GaveUp):
        sign = "!"
    sys.settrace(None)
    while opened:
        opened.pop().close()
    return "?" if lines > MAX_LINES else sign, b"" if writer.closed else screen.getvalue()


def run_executable(variant: str, data: bytes) -> tuple[str, bytes]:
    import subprocess

    done = subprocess.run(
        sys.argv[1:], input=data, capture_output=True, env=os.environ | {"AULA_ON": variant}
    )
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


def answers(variant: str, inputs: list[bytes], files: list[str]) -> Iterator[str]:
    try:
        code = None if sys.argv[1:] else compile(variant, "program", "exec")
    except SyntaxError:
        return
    for data in inputs:
        if files:
            put(files[0], data)
            put(files[1], None)
        keys = b"\n" if files else data
        sign, output = run_python(code, keys) if code else run_executable(variant, keys)
        if files:
            output = b""
        if files and os.path.exists(FOLDER + files[1]):
            with real_open(FOLDER + files[1], "rb") as file:
                output = file.read(MAX_OUTPUT + 1)
        if sign == "?" or len(output) > MAX_OUTPUT:
            return
        yield sign + output.hex()


def main() -> None:
    with real_open(".job", encoding="utf-8") as job:
        files, inputs, *variants = job.read().splitlines()
    site.setquit()
    sys.path.append(os.path.dirname(__file__))
    builtins.input = __import__("python_harness").quiet_input
    sys.path.pop()
    builtins.open = io.open = remembering_open  # type: ignore[assignment]
    tests = [bytes.fromhex(each) for each in inputs.split(" ")]
    with real_open(".results", "wb", buffering=0) as results:
        for variant in variants:
            for word in answers(bytes.fromhex(variant).decode(), tests, files.split()):
                results.write(f"{word} ".encode())
            results.write(b"\n")


if __name__ == "__main__":
    main()
