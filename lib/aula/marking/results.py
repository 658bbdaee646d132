"""A class's marks as a table, as JSON records and as spreadsheets."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from aula.core.text import Note, Text, clip
from aula.judge.verdict import Status
from aula.marking.attempt import MAX_OUTPUT
from aula.marking.causes import class_causes
from aula.marking.likeness import likenesses
from aula.marking.marking import Mark


def decimal(value: float | None, form: str = "g") -> str:
    """With a comma, as in all our languages."""
    return "" if value is None else format(value, form).replace(".", ",")


def written(mark: Mark) -> str:
    return decimal(mark.value, ".1f")


def records(text: Text, marks: Sequence[Mark]) -> list[dict[str, Any]]:
    return [_record(text, mark) for mark in marks]


def _record(text: Text, mark: Mark) -> dict[str, Any]:
    verdict, score = mark.main.verdict, mark.main.verdict.score
    return {
        "file": mark.file,
        "verdict": verdict.status,
        "mistake": verdict.mistake,
        "reason": _reason(text, mark) or None,
        "input": verdict.test.input if verdict.test else None,
        "expected": verdict.test.answer if verdict.test else None,
        "got": verdict.got and verdict.got[:MAX_OUTPUT],
        "part": verdict.part,
        "lines": [mark.main.located(line)[1] for line in verdict.lines or [verdict.line] if line],
        "detail": verdict.detail or None,
        "student": mark.student.name,
        "passed": score.passed if score else None,
        "cases": score.cases if score else None,
        "score": score.percent if score else None,
        "solved": sum(each.is_solved for each in mark.attempts) if mark.has_lesson else None,
        "tasks": {each.item.title: each.verdict.status for each in mark.attempts}
        if mark.has_lesson
        else None,
        "cause": verdict.cause,
        "mark": mark.value,
    }


def _reason(text: Text, mark: Mark) -> str:
    return " ".join([mark.main.reason, *(note.plain(text) for note in mark.remarks)]).strip()


def table(text: Text, marks: Sequence[Mark]) -> str:
    columns = ["student", "mark", "verdict", "passed", "score", "tasks", "input", "reason"]
    rows = [[text(f"marking.{each}") for each in columns], *(_row(text, mark) for mark in marks)]
    if not any(mark.has_lesson for mark in marks):
        for row in rows:
            del row[columns.index("tasks")]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    of_a_lesson = [text("marking.of_main", title=mark.main.item.title) for mark in marks if mark.has_lesson]
    lines += ["", *of_a_lesson[:1], _total(marks).plain(text)]
    if causes := class_causes(marks):
        lines += ["", text("marking.common")]
    for cause in causes:
        sentence = re.split(r"(?<=\.) (?=[A-ZÀ-Ț¿])", cause.note.plain(cause.text))[0]
        lines.append(f"{cause.students:4}  {sentence}" + (f" [{cause.mistake}]" if cause.mistake else ""))
    return "\n".join(lines)


def _row(text: Text, mark: Mark) -> list[str]:
    verdict, score, name = mark.main.verdict, mark.main.verdict.score, mark.student.name
    is_plain_file = mark.file == mark.student.place and Path(mark.file).stem == name
    return [
        clip(Path(mark.file).name if is_plain_file else name, 200),
        written(mark),
        text(f"verdicts.{verdict.status}"),
        f"{score.passed}/{score.cases}" if score else "",
        str(score.percent) if score else "",
        _tally(mark) if mark.has_lesson else "",
        clip(verdict.test.input[:99].strip().replace("\n", " ↵ "), 24) if verdict.test else "",
        _reason(text, mark) + (f" [{verdict.mistake}]" if verdict.mistake else ""),
    ]


def _tally(mark: Mark) -> str:
    """`✓✓✗… 7/9 +1`: a sign a task, seven of the nine core tasks, and an optional one."""
    core = [each.is_solved for each in mark.attempts if not each.item.is_optional]
    extra = sum(each.is_solved for each in mark.attempts) - sum(core)
    tally = f"{''.join(each.sign for each in mark.attempts)} {sum(core)}/{len(core)}"
    return f"{tally} +{extra}" if extra else tally


def _total(marks: Sequence[Mark]) -> Note:
    verdicts = Counter(mark.main.verdict.status for mark in marks)
    accepted, skipped = verdicts[Status.ACCEPTED], verdicts[Status.NOT_JUDGED]
    return Note("marking.total", accepted=accepted, judged=len(marks) - skipped, skipped=skipped)


def for_the_teacher(marks: Sequence[Mark]) -> Iterator[Note]:
    """What no student's row or page says."""
    notes = [note for mark in marks for each in mark.attempts for note in each.verdict.notes]
    names = Counter(note.values["name"] for note in notes if note.key == "folder.lacks_files")
    yield from (Note("folder.set_files", name=name) for name, _ in names.most_common(1))
    for each in likenesses(marks):
        students = ", ".join(mark.student.name for mark in each.marks)
        yield Note("marking.identical", names=students, tasks="; ".join(each.titles))


def spreadsheet(text: Text, marks: Sequence[Mark]) -> bytes:
    """All that the JSON records hold."""
    rows = records(text, marks)
    for row, mark in zip(rows, marks, strict=True):
        row["verdict"] = text(f"verdicts.{row['verdict']}")
        row["lines"] = " ".join(map(str, row["lines"]))
        row["tasks"] = row["tasks"] and "\n".join(f"{each.sign} {each.item.title}" for each in mark.attempts)
        row["mark"] = written(mark)
    return _csv([[text(f"marking.{column}") for column in rows[0]], *(row.values() for row in rows)])


def plain_marks(text: Text, marks: Sequence[Mark]) -> bytes:
    """The name, the mark, and the points earned in each task."""
    earned = [{each.item.title: decimal(each.earned) for each in mark.attempts} for mark in marks]
    titles = list(dict.fromkeys(title for each in earned for title in each))
    rows = [
        [mark.student.name, written(mark), *map(own.get, titles)]
        for mark, own in zip(marks, earned, strict=True)
    ]
    return _csv([[text("marking.student"), text("marking.mark"), *titles], *rows])


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Semicolons and a byte-order mark: what Excel expects where the decimal mark is a comma."""
    file = io.StringIO()
    csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running a student's text as a formula."""
    cell = "" if value is None else str(value).replace("\0", "").rstrip()[:MAX_OUTPUT]
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
