"""A class's verdicts as a table, as JSON records and as a spreadsheet."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from aula.core.problem import Problem, judge_input, spaced
from aula.core.text import clip
from aula.judge.verdict import Verdict

Marked = Sequence[tuple[str, Verdict]]  # file name, verdict
MAX_OUTPUT = 30_000  # characters kept of an output; a spreadsheet cell holds 32,767


def records(problem: Problem, marked: Marked) -> list[dict[str, str | None]]:
    return [
        {
            "file": name,
            "verdict": verdict.verdict,
            "mistake": verdict.mistake,
            "reason": _reason(problem, verdict) or None,
            "input": judge_input(verdict.values) if verdict.values else None,
            "expected": verdict.expected,
            "got": verdict.got and verdict.got[:MAX_OUTPUT],
        }
        for name, verdict in marked
    ]


def table(problem: Problem, marked: Marked) -> str:
    text = problem.text
    rows = [[text(f"marking.{column}") for column in ("file", "verdict", "input", "reason")]]
    for name, verdict in marked:
        reason = _label(problem, verdict.mistake) or _reason(problem, verdict)
        values = clip(spaced(verdict.values or ()), 24)
        rows.append([clip(name, 200), text(f"verdicts.{verdict.verdict}"), values, reason])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    verdicts = Counter(verdict.verdict for _, verdict in marked)
    skipped = verdicts["not-judged"]
    lines += [
        "",
        text("marking.total", accepted=verdicts["accepted"], judged=len(marked) - skipped, skipped=skipped),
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
            writer.writerow(_as_text(value or "") for value in row.values())


def _as_text(value: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a student's text as a formula."""
    value = value.replace("\0", "").rstrip()[:MAX_OUTPUT]
    return "'" + value if value.lstrip().startswith(("=", "+", "-", "@")) else value


def _reason(problem: Problem, verdict: Verdict) -> str:
    place = [problem.text("judge.line", line=verdict.line) + ":"] if verdict.line else []
    notes = [note for note in verdict.notes if note.key != "judge.passed"]
    return " ".join(place + [note.plain(problem.text) for note in notes])


def _label(problem: Problem, mistake: str | None) -> str:
    return f"{problem.text(f'mistakes.{mistake}.name')} [{mistake}]" if mistake else ""
