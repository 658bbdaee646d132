"""`aula check` and `aula watch`: from a class's files to what the teacher gets."""

import glob
import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from aula import registry
from aula.assignments import assignment_named
from aula.core import saving
from aula.core.errors import InputError
from aula.core.reader import file_name
from aula.core.text import Note
from aula.judge.folder import FolderTask
from aula.marking import moodle, results
from aula.marking.feedback import Feedback
from aula.marking.marking import mark_all
from aula.marking.scheme import Assignment
from aula.marking.students import Download
from aula.marking.watch import Watch, grid, records

LOOK_EVERY = 2  # seconds
# How an earlier file of each kind starts. A teacher may have made anything of a `.csv` but a binary.
TEXT, OUR_CSV = rb"[^\0]*\Z", rb'\xef\xbb\xbf"'


def check(options: Namespace, say: Callable[..., None]) -> int:
    """Returns the exit status. Whatever can be refused is, before any judging."""
    assignment = assignment_named(options.problem, options.lang, options.cases)
    text = assignment.text
    sheet = moodle.Worksheet(options.moodle, text) if options.moodle else None
    if options.csv:
        saving.refuse_other_kind(text, options.csv, TEXT if options.csv.suffix.lower() == ".csv" else OUR_CSV)
    say(*_notices(assignment))
    download = _download(options, assignment, *_written(options))
    marks = mark_all(assignment, download.students)
    is_whole = len(marks) == len(download.students)
    print(json.dumps(results.records(text, marks), indent=2) if options.json else results.table(text, marks))
    remarks = [*download.left_out, *(sheet.remarks(marks) if sheet and is_whole else ())]
    if not is_whole:
        remarks.append(Note("marking.stopped", done=len(marks), total=len(download.students)))
    say(*(note.plain(text) for note in (*results.for_the_teacher(marks), *remarks)))
    feedback = Feedback(assignment, marks)
    if options.csv and marks:
        say(saving.save(text, options.csv, results.spreadsheet(text, marks), keep=True))
    if options.feedback and marks:
        say(*feedback.write(options.feedback, remarks))
    if not is_whole:
        raise KeyboardInterrupt
    if sheet:
        grades, pages = moodle.outputs(options.moodle)
        say(saving.save(text, grades, sheet.marked(marks), keep=True))
        say(saving.save(text, pages, sheet.feedback(marks, feedback.page, text("moodle.page"))))
        say(text("moodle.upload", grades=file_name(grades), pages=file_name(pages)))
    return 0 if all(mark.main.is_solved for mark in marks) else 1


def watch(options: Namespace) -> int:
    """Until Ctrl+C."""
    assignment = assignment_named(options.problem, options.lang)
    text, scheme = assignment.text, next(iter(assignment.released), assignment.scheme)
    if not scheme.edition:
        raise InputError(text("grid.not_a_lesson", name=options.problem, known=", ".join(registry.PROBLEMS)))
    for path in options.paths:
        if not Path(_expanded(path)[0]).exists():
            raise InputError(text("input.unreadable", name=file_name(path)))
    watching, shown = Watch(assignment), ""
    while True:
        rows = watching.rows(_download(options, assignment).students)
        if options.json:
            print(json.dumps(records(rows), indent=2))
            return 0
        if (now := grid(text, scheme, rows)) != shown:
            if sys.stdout.isatty():
                os.system("cls") if psutil.WINDOWS else print("\033[2J\033[H", end="")
            print(shown := now, flush=True)
        time.sleep(LOOK_EVERY)


def _notices(assignment: Assignment) -> Iterator[str]:
    scheme, text = assignment.scheme, assignment.text
    if scheme.edition:
        worth = "; ".join(f"{item.title}: {results.decimal(item.points)}" for item in scheme.items)
        yield text("scheme.points", tasks=worth)
        yield from (
            text("scheme.unchecked", name=task.title) for task in scheme.edition.tasks if not task.problem
        )
    notes = [(note, item) for item in scheme.items for note in (*item.task.notices, *item.task.doubts())]
    yield from dict.fromkeys(note.plain(item.text) for note, item in notes)


def _expanded(given: str) -> list[str]:
    """Windows shells leave wildcards to the program."""
    if Path(given).exists():
        return [given]
    return sorted(glob.glob(given, recursive=True)) or [given]  # noqa: PTH207


def _written(options: Namespace) -> list[Path | None]:
    """The files that the options name, and those that come of them."""
    written = [options.csv, *(moodle.outputs(options.moodle) if options.moodle else ())]
    kept = [copy for path in filter(None, written) for copy in saving.kept_copies(path)]
    return [options.moodle, options.feedback, options.cases, *written, *kept]


def _download(options: Namespace, assignment: Assignment, *ours: Path | None) -> Download:
    """The teacher's own files may lie among the students'."""
    scheme, text = assignment.scheme, assignment.text
    own = [*ours, Path(options.problem) if scheme.edition else None]
    own += [item.task.folder for item in scheme.items if isinstance(item.task, FolderTask)]
    paths = [path for given in options.paths for path in _expanded(given)]
    try:
        return Download(paths, text.language, [path.resolve() for path in own if path])
    except OSError:
        raise InputError(text("input.unreadable", name=file_name(paths[0]))) from None
