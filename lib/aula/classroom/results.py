"""A class's verdicts as a table, as JSON records and as a spreadsheet."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aula.core.problem import Problem, spaced
from aula.core.text import clip
from aula.judge.verdict import Note, Status, Verdict

Marked = Sequence[tuple[str, Verdict]]  # file name, verdict
MAX_OUTPUT = 30_000  # characters kept of an output; a spreadsheet cell holds 32,767


def records(problem: Problem, marked: Marked) -> list[dict[str, Any]]:
    return [
        {
            "file": name,
            "verdict": verdict.status,
            "mistake": verdict.mistake,
            "reason": _reason(problem, verdict) or None,
            "input": verdict.test.input if verdict.test else None,
            "expected": verdict.test.answer if verdict.test else None,
            "got": verdict.got and verdict.got[:MAX_OUTPUT],
            "part": verdict.part,
            "lines": list(verdict.lines or [verdict.line] * bool(verdict.line)),
            "detail": verdict.detail or None,
        }
        for name, verdict in marked
    ]


def table(problem: Problem, marked: Marked) -> str:
    text = problem.text
    rows = [[text(f"marking.{column}") for column in ("file", "verdict", "input", "reason")]]
    for name, verdict in marked:
        reason = _reason(problem, verdict) + (f" [{verdict.mistake}]" if verdict.mistake else "")
        values = clip(spaced(verdict.test.values if verdict.test else ()), 24)
        rows.append([clip(name, 200), text(f"verdicts.{verdict.status}"), values, reason])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    verdicts = Counter(verdict.status for _, verdict in marked)
    skipped = verdicts[Status.NOT_JUDGED]
    lines += [
        "",
        text(
            "marking.total", accepted=verdicts[Status.ACCEPTED], judged=len(marked) - skipped, skipped=skipped
        ),
    ]
    if mistakes := Counter(verdict.mistake for _, verdict in marked if verdict.mistake):
        lines.append(text("marking.common"))
        lines += [f"{count:4}  {_label(problem, mistake)}" for mistake, count in mistakes.most_common()]
    return "\n".join(lines) + "\n"


def write_csv(problem: Problem, marked: Marked, path: Path) -> None:
    """Semicolons and a byte-order mark: what Excel expects where the decimal mark is a comma."""
    rows = records(problem, marked)
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter=";", quoting=csv.QUOTE_ALL)
        writer.writerow(problem.text(f"marking.{column}") for column in rows[0])
        for row in rows:
            row["verdict"] = problem.text(f"verdicts.{row['verdict']}")
            row["lines"] = " ".join(map(str, row["lines"]))
            writer.writerow(_as_text(value or "") for value in row.values())


def _as_text(value: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a student's text as a formula."""
    value = value.replace("\0", "").rstrip()[:MAX_OUTPUT]
    return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value


def _reason(problem: Problem, verdict: Verdict) -> str:
    place = [problem.text("judge.line", line=verdict.line) + ":"] if verdict.line else []
    notes = verdict.notes[1:] if verdict.status is Status.ACCEPTED else verdict.notes
    looks = [Note("hints.look", line=line) for line in verdict.lines if line != verdict.line]
    return " ".join(place + [note.plain(problem.text) for note in (*notes, *verdict.causes, *looks)])


def _label(problem: Problem, mistake: str) -> str:
    return f"{problem.text(f'mistakes.{mistake}.name')} [{mistake}]"
