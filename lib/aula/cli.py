"""The `aula` command. Each command imports what it needs, so that `aula solve` starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from aula import registry
from aula.core import reader
from aula.core.errors import InputError
from aula.core.problem import Problem

MAX_VARIANTS = 200


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8", errors="surrogateescape" if stream is sys.stdout else "replace"
            )
    options = _parser().parse_args(arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `aula solve cola big.in | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aula", description="Three programming lessons for JupyterLab.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open JupyterLab there")
    lab.add_argument("folder", nargs="?", default="aula-lessons", metavar="DIR", help="default: aula-lessons")
    lab.add_argument("--student", action="store_true", help="leave out the solutions")
    lab.add_argument("--no-launch", action="store_true", help="only copy")
    lab.set_defaults(command=_lab)

    export = commands.add_parser("export", help="save a notebook as a web page, without the solutions")
    export.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    export.add_argument("-o", dest="output", type=_web_page, required=True, metavar="FILE.html")
    export.set_defaults(command=_export)

    solve = commands.add_parser("solve", help="print the right output for an input")
    check = commands.add_parser("check", help="judge students' programs and notebooks")
    sheet = commands.add_parser("worksheet", help="make printable exercises and their key")
    for command, action in ((solve, _solve), (check, _check), (sheet, _worksheet)):
        command.add_argument("problem", choices=registry.PROBLEMS)
        command.set_defaults(command=action)
    solve.add_argument("file", nargs="?", metavar="FILE", help="- is stdin; default: where the problem reads")
    check.add_argument("files", nargs="+", metavar="FILE", help=".py, .ipynb, .java or .cpp; wildcards work")
    check.add_argument("--json", action="store_true", help="print JSON instead of a table")
    check.add_argument("--csv", type=_spreadsheet, metavar="FILE", help="also write a spreadsheet")
    sheet.add_argument(
        "--variants", type=_variants, default=1, metavar="K", help="different pages; default: 1"
    )
    sheet.add_argument(
        "--seed", type=int, default=1, metavar="S", help="another seed, other numbers; default: 1"
    )
    sheet.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FILE.pdf", help="key: FILE.key.pdf"
    )
    return parser


def _variants(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_VARIANTS:
        raise argparse.ArgumentTypeError(f"expected a number from 1 to {MAX_VARIANTS}")
    return int(text)


def _spreadsheet(name: str) -> Path:
    """In `--csv *.py` the name is missing, and the shell puts a student's file in its place."""
    if Path(name).suffix.lower() not in (".csv", ".txt", ""):
        raise argparse.ArgumentTypeError(f"expected a name that ends in .csv, not {name}")
    return Path(name)


def _web_page(name: str) -> Path:
    if Path(name).suffix.lower() != ".html":
        raise argparse.ArgumentTypeError(f"expected a name that ends in .html, not {name}")
    return Path(name)


@contextmanager
def _refusing(problem: Problem, key: str, path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError:
        raise problem.refusal(key, name=reader.file_name(path)) from None


def _solve(options: argparse.Namespace) -> int:
    problem = registry.PROBLEMS[options.problem]
    with_files = problem.uses_files and options.file is None
    name = problem.input_file if with_files else options.file or "-"
    with (
        _refusing(problem, "unreadable", name),
        sys.stdin.buffer if name == "-" else Path(name).open("rb") as file,
    ):
        reading = reader.read_stream(problem, file)
    if reading.notice:
        print(reading.notice, file=sys.stderr)
    answer = problem.answer(reading.values).encode()
    if with_files:
        with _refusing(problem, "unwritable", problem.output_file):
            Path(problem.output_file).write_bytes(answer)
    else:
        sys.stdout.buffer.write(answer)
    return 0


def _lab(options: argparse.Namespace) -> int:
    from aula.classroom import lab

    folder = Path(options.folder)
    try:
        written, kept = lab.copy_lessons(registry.PROBLEMS.values(), folder, options.student)
    except OSError as error:
        raise InputError(f"Cannot copy the lessons to {folder}: {error.strerror}.") from None
    print(f"Copied {len(written)} files to {folder}.")
    for path in kept:
        if path.suffix == ".ipynb":
            warning = "; if it is a teacher's copy, it still has the solutions" if options.student else ""
            print(f"Kept {path} as it was{warning}.")
    if not options.no_launch:
        lab.launch(folder)
    return 0


def _export(options: argparse.Namespace) -> int:
    import json

    from aula.classroom import export
    from aula.core.notebook import is_lesson

    try:
        notebook = json.loads(options.notebook.read_bytes())
        problem = next(each for each in registry.PROBLEMS.values() if is_lesson(each, notebook["cells"]))
    except OSError as error:
        raise InputError(f"Cannot read {options.notebook}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
        raise InputError(f"{options.notebook} is not a lesson's notebook.") from None
    html = export.page(notebook, problem.text("title"), problem.language)
    with _refusing(problem, "unwritable", options.output):
        options.output.write_text(html, encoding="utf-8")
    print(options.output)
    return 0


def _check(options: argparse.Namespace) -> int:
    import glob
    import json

    from tqdm import tqdm

    from aula.classroom import marking, results
    from aula.judge.verdict import Status

    problem = registry.PROBLEMS[options.problem]
    task = registry.task(problem)
    names = [  # Windows shells leave wildcards to the program
        name
        for given in options.files
        for name in ([given] if Path(given).exists() else sorted(glob.glob(given, recursive=True)) or [given])  # noqa: PTH207
    ]
    bar = tqdm(names, leave=False, disable=None, bar_format="{bar:30} {n}/{total} {remaining}")
    marked = [(reader.file_name(name), marking.mark(task, Path(name))) for name in bar]
    if options.json:
        print(json.dumps(results.records(problem, marked), indent=2))
    else:
        print(results.table(problem, marked), end="")
    if options.csv:
        with _refusing(problem, "unwritable", options.csv):
            results.write_csv(problem, marked, options.csv)
    return int(any(verdict.status != Status.ACCEPTED for _, verdict in marked))


def _worksheet(options: argparse.Namespace) -> int:
    from aula.classroom import worksheet

    problem = registry.PROBLEMS[options.problem]
    stem = str(options.output)[:-4] if options.output.suffix.lower() == ".pdf" else options.output
    for path, is_key in ((options.output, False), (Path(f"{stem}.key.pdf"), True)):
        with _refusing(problem, "unwritable", path):
            path.write_bytes(
                worksheet.pdf(registry.worksheet(problem), options.variants, options.seed, is_key)
            )
        print(path)
    return 0
