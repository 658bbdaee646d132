"""A class's marks as a table, as JSON records and as a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from aula.core.text import Note, Text, clip
from aula.judge.verdict import Status
from aula.marking.causes import class_causes
from aula.marking.marking import Mark
from aula.marking.progress import solved, tally

MAX_OUTPUT = 30_000  # characters kept of an output; a spreadsheet cell holds 32,767


def records(text: Text, marks: Sequence[Mark]) -> list[dict[str, Any]]:
    return [_record(text, mark) for mark in marks]


def _record(text: Text, mark: Mark) -> dict[str, Any]:
    verdict, score = mark.verdict, mark.verdict.score
    return {
        "file": mark.file,
        "verdict": verdict.status,
        "mistake": verdict.mistake,
        "reason": _reason(text, mark) or None,
        "input": verdict.test.input if verdict.test else None,
        "expected": verdict.test.answer if verdict.test else None,
        "got": verdict.got and verdict.got[:MAX_OUTPUT],
        "part": verdict.part,
        "lines": [mark.located(line)[1] for line in verdict.lines or [verdict.line] if line],
        "detail": verdict.detail or None,
        "student": mark.student.name,
        "passed": score.passed if score else None,
        "cases": score.cases if score else None,
        "score": score.percent if score else None,
        "solved": solved(mark.attempts) if mark.attempts else None,
        "tasks": {each.title: each.status for each in mark.attempts} or None,
        "cause": verdict.cause,
    }


def table(text: Text, marks: Sequence[Mark]) -> str:
    columns = ["student", "verdict", "passed", "score", "tasks", "input", "reason"]
    rows = [[text(f"marking.{each}") for each in columns]]
    for mark in marks:
        verdict, name = mark.verdict, mark.student.name
        is_plain_file = mark.file == mark.student.place and Path(mark.file).stem == name
        rows.append(
            [
                clip(Path(mark.file).name if is_plain_file else name, 200),
                text(f"verdicts.{verdict.status}"),
                *score_cells(mark),
                f"{''.join(each.sign for each in mark.attempts)} {tally(mark.attempts)}",
                clip(verdict.test.input[:99].strip().replace("\n", " ↵ "), 24) if verdict.test else "",
                _reason(text, mark) + (f" [{verdict.mistake}]" if verdict.mistake else ""),
            ]
        )
    if not any(mark.attempts for mark in marks):
        for row in rows:
            del row[columns.index("tasks")]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    lines += ["", total(marks).plain(text)]
    if causes := class_causes(marks):
        lines.append(text("marking.common"))
    for cause in causes:
        sentence = re.split(r"(?<=\.) (?=[A-ZÀ-Ț¿])", cause.note.plain(text))[0]
        lines.append(f"{len(cause.marks):4}  {sentence}" + (f" [{cause.mistake}]" if cause.mistake else ""))
    return "\n".join(lines)


def score_cells(mark: Mark) -> list[str]:
    score = mark.verdict.score
    return [f"{score.passed}/{score.cases}", str(score.percent)] if score else ["", ""]


def total(marks: Sequence[Mark]) -> Note:
    verdicts = Counter(mark.verdict.status for mark in marks)
    accepted, skipped = verdicts[Status.ACCEPTED], verdicts[Status.NOT_JUDGED]
    return Note("marking.total", accepted=accepted, judged=len(marks) - skipped, skipped=skipped)


def missing_settings(marks: Sequence[Mark]) -> list[Note]:
    """For the teacher, once, where programs look for a file that the problem does not give them."""
    notes = [note for mark in marks for note in mark.verdict.notes if note.key == "folder.lacks_files"]
    names = Counter(note.values["name"] for note in notes)
    return [Note("folder.set_files", name=name) for name, _ in names.most_common(1)]


def spreadsheet(text: Text, marks: Sequence[Mark]) -> bytes:
    """Semicolons and a byte-order mark: what Excel expects where the decimal mark is a comma."""
    rows, file = records(text, marks), io.StringIO()
    writer = csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL)
    writer.writerow(text(f"marking.{column}") for column in rows[0])
    for row, mark in zip(rows, marks, strict=True):
        row["verdict"] = text(f"verdicts.{row['verdict']}")
        row["lines"] = " ".join(map(str, row["lines"]))
        row["tasks"] = "\n".join(f"{each.sign} {each.title}" for each in mark.attempts)
        writer.writerow(_as_text("" if value is None else str(value)) for value in row.values())
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(value: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a student's text as a formula."""
    value = value.replace("\0", "").rstrip()[:MAX_OUTPUT]
    return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value


def remarks(mark: Mark) -> Iterator[Note]:
    """Sentences on the score, and on what was judged."""
    if (score := mark.verdict.score) and score.only_form:
        yield Note("marking.only_form")
    if score and score.untried:
        yield Note("marking.untried", count=score.untried)
    yield from mark.notes


def pointers(mark: Mark) -> Iterator[Note]:
    """A sentence that points to each line that the search found."""
    for name, line in (mark.located(each) for each in mark.verdict.lines if each != mark.verdict.line):
        yield Note("marking.look_in", name=name, line=line) if name else Note("hints.look", line=line)


def place(text: Text, mark: Mark) -> str:
    """Where the program stopped, if it did, to go before the explanation."""
    name, line = mark.located(mark.verdict.line)
    return text("judge.line", line=line) + (f" ({name})" if name else "") + ": " if mark.verdict.line else ""


def _reason(text: Text, mark: Mark) -> str:
    findings = mark.findings[1:] if mark.verdict.status is Status.ACCEPTED else mark.findings
    return place(text, mark) + " ".join(n.plain(text) for n in (*findings, *pointers(mark), *remarks(mark)))
