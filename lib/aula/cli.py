"""The `aula` command. Each command imports what it needs, so that `aula solve` starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from aula import registry
from aula.core import reader, saving
from aula.core.errors import InputError
from aula.core.text import LANGUAGES

MAX_VARIANTS = 200
INTERRUPTED = 130
PDF, HTML = rb"%PDF", rb"(\xef\xbb\xbf)?\s*<"  # how an earlier file of each kind starts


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
        return INTERRUPTED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aula", description="Three programming lessons for JupyterLab.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open JupyterLab there")
    lab.add_argument("folder", nargs="?", default="aula-lessons", metavar="DIR", help="default: aula-lessons")
    lab.add_argument("--student", action="store_true", help="leave out the solutions")
    lab.add_argument(
        "--from", dest="mine", type=Path, metavar="MINE", help="copy your own edited folder instead"
    )
    lab.add_argument("--no-launch", action="store_true", help="only copy")
    lab.set_defaults(command=_lab)

    export = commands.add_parser("export", help="save a notebook as a web page, without the solutions")
    export.add_argument("notebook", type=Path, metavar="NOTEBOOK")
    export.add_argument("-o", dest="output", type=_ending(".html"), required=True, metavar="FILE.html")
    export.set_defaults(command=_export)

    solve = commands.add_parser("solve", help="print the right output for an input")
    check = commands.add_parser("check", help="judge students' programs and notebooks")
    watch = commands.add_parser("watch", help="show how far each student is, while they work")
    verify = commands.add_parser("verify", help="test a problem's solution, and its cases against slips")
    sheet = commands.add_parser("worksheet", help="make printable exercises and their key")
    for command, action in ((solve, _solve), (sheet, _worksheet)):
        command.add_argument("problem", choices=registry.PROBLEMS)
        command.set_defaults(command=action)
    solve.add_argument("file", nargs="?", metavar="FILE", help="- is stdin; default: where the problem reads")
    solve.add_argument(
        "-o",
        dest="output",
        type=_ending(".ans", ".ok", ".out", ".txt"),
        metavar="FILE.ans",
        help="write there",
    )
    check.set_defaults(command=_check)
    verify.set_defaults(command=_verify)
    problems = f"{', '.join(registry.PROBLEMS)}, a piece such as cola:ultima, or a folder"
    check.add_argument("problem", metavar="PROBLEM", help=f"your NOTEBOOK.ipynb; or {problems}")
    verify.add_argument("problem", metavar="PROBLEM", help=problems)
    watch.add_argument(
        "problem", metavar="LESSON", help=f"{', '.join(registry.PROBLEMS)}, or your NOTEBOOK.ipynb"
    )
    watch.add_argument("paths", nargs="+", metavar="PATH", help="the class's folder, or a path a student")
    watch.add_argument("--json", action="store_true", help="print it once as JSON, and end")
    watch.set_defaults(command=_watch)
    for command in (check, watch, verify):
        command.add_argument("--lang", choices=LANGUAGES, help="of the messages, for a problem of your own")
    check.add_argument(
        "paths", nargs="+", metavar="PATH", help="a class's folder or zip, or a path a student"
    )
    check.add_argument("--cases", type=Path, metavar="DIR", help="also judge on these .in files")
    check.add_argument("--feedback", type=Path, metavar="DIR", help="write the pages, and marks.csv")
    check.add_argument("--moodle", type=Path, metavar="SHEET.csv", help="fill in this grading worksheet")
    check.add_argument("--json", action="store_true", help="print JSON instead of a table")
    check.add_argument(
        "--csv", type=_ending(".csv", ".txt", ""), metavar="FILE", help="also write a spreadsheet"
    )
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


def _ending(*suffixes: str) -> Callable[[str], Path]:
    """In `--csv *.py` the name is missing, and the shell puts a student's file in its place."""

    def named(name: str) -> Path:
        if Path(name).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"expected a name that ends in {suffixes[0]}, not {name}")
        return Path(name)

    return named


def _say(*sentences: str) -> None:
    for sentence in filter(None, sentences):
        print(sentence, file=sys.stderr)


def _solve(options: argparse.Namespace) -> int:
    problem = registry.PROBLEMS[options.problem]
    with_files = problem.uses_files and options.file is None
    name = problem.input_file if with_files else options.file or "-"
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            reading = reader.read_stream(problem, file)
    except OSError:
        raise InputError(problem.text("input.unreadable", name=reader.file_name(name))) from None
    _say(reading.notice)
    answer = problem.answer(reading.values).encode()
    if options.output:
        _say(saving.save(problem.text, options.output, answer, keep=True))
    elif with_files:
        saving.save(problem.text, Path(problem.output_file), answer)
    else:
        sys.stdout.buffer.write(answer)
    return 0


def _lab(options: argparse.Namespace) -> int:
    from aula.lesson import lab

    folder, copy = Path(options.folder), lab.Copy(registry.built_in, registry.text_for)
    try:
        if options.mine:
            copy.take_own(options.mine, folder)
        else:
            copy.take_installed()
        if options.student:
            copy.make_student_copies()
        kept = list(copy.write(folder))
    except OSError as error:
        raise InputError(f"Cannot copy the lessons to {folder}: {error.strerror}.") from None
    print(f"Copied {len(copy.files) - len(kept)} files to {folder}.", *copy.said, sep="\n")
    for path in kept:
        if path.suffix == ".ipynb":
            warning = "; if it is a teacher's copy, it still has the solutions" if options.student else ""
            print(f"Kept {path} as it was{warning}.")
        elif options.mine and path.read_bytes() != copy.files[path.relative_to(folder)]:
            print(f"Kept {path} as it was.")
    if not options.no_launch:
        lab.launch(folder)
    return 0


def _export(options: argparse.Namespace) -> int:
    from aula.lesson import notebook

    path = options.notebook
    try:
        lesson = notebook.read(path.read_bytes())
        if not lesson.cells:
            raise ValueError("it has no cells")
        from aula.lesson import export

        text = registry.text_for(lesson)
        html = export.page(lesson, path.parent, lesson.title or reader.file_name(path.stem), text.language)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except notebook.MALFORMED:
        raise InputError(f"{path} is not a valid notebook.") from None
    saving.refuse_other_kind(text, options.output, HTML)
    _say(saving.save(text, options.output, html.encode(errors="replace"), keep=True))
    print(options.output)
    return 0


def _check(options: argparse.Namespace) -> int:
    from aula.checking import check

    return check(options, _say)


def _watch(options: argparse.Namespace) -> int:
    from aula.checking import watch

    return watch(options)


def _verify(options: argparse.Namespace) -> int:
    from aula.assignments import task_named
    from aula.hints.verifying import report
    from aula.judge.folder import FolderTask
    from aula.judge.process import stoppable
    from aula.judge.solution import SolutionError
    from aula.lesson.notebook import installed_solution

    with stoppable():
        try:
            task, text = task_named(options.problem, options.lang)
        except SolutionError as error:
            print(error)
            return 1
        solution = task.solution() if isinstance(task, FolderTask) else installed_solution(task.name)
        if not solution:
            raise InputError(text("verify.none"))
        _say(*(note.plain(text) for note in task.notices))
        is_right, lines = report(task, solution, text)
    print(*lines, sep="\n")
    return 0 if is_right else 1


def _worksheet(options: argparse.Namespace) -> int:
    from aula.ui import worksheet

    problem = registry.PROBLEMS[options.problem]
    stem = str(options.output)[:-4] if options.output.suffix.lower() == ".pdf" else options.output
    paths = {False: options.output, True: Path(f"{stem}.key.pdf")}
    for path in paths.values():
        saving.refuse_other_kind(problem.text, path, PDF)
    for is_key, path in paths.items():
        content = worksheet.pdf(registry.worksheet(problem), options.variants, options.seed, is_key)
        _say(saving.save(problem.text, path, content, keep=True))
        print(path)
    return 0
