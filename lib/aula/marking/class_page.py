"""The teacher's page: who solved what, what to teach again, and what needs a look by hand."""

from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from aula.core.text import Note, Text, clip
from aula.judge.function import without_call
from aula.judge.verdict import Status
from aula.marking import results
from aula.marking.attempt import Attempt
from aula.marking.causes import Cause, class_causes
from aula.marking.marking import Mark
from aula.marking.page import table
from aula.marking.scheme import Scheme
from aula.marking.student_page import anchor
from aula.ui import markup, report

MAX_EXAMPLES = 8  # rarer causes are only listed
AROUND = 3  # lines on either side of an example's fault
MAX_EXAMPLE = 16  # lines, of an example with no line to point at


class ClassPage:
    def __init__(self, text: Text, marks: Sequence[Mark], files: Sequence[str]) -> None:
        """`files` are the students' pages."""
        self.text, self.marks, self.files = text, marks, files
        self.index = {id(mark): index for index, mark in enumerate(marks)}

    def parts(self, title: str, remarks: Sequence[Note], printable: str) -> Iterator[str]:
        text = self.text
        yield f"<h1>{escape(title)}</h1>"
        for scheme in dict.fromkeys(mark.scheme for mark in self.marks):
            yield self._grid(scheme)
        link = f'<a href="{printable}">{text.html("feedback.print")}</a>'
        yield f'<p class="legend">{text.html("feedback.legend")} <span class="screen">{link}</span></p>'
        if causes := class_causes(self.marks):
            yield f"<h2>{text.html('feedback.reteach')}</h2>"
            yield from (self._cause(cause, index < MAX_EXAMPLES) for index, cause in enumerate(causes))
        if rows := [[self._link(mark), said] for mark in self.marks if (said := self._to_look_at(mark))]:
            yield f"<h2>{text.html('feedback.by_hand')}</h2>"
            yield table(map(text.html, ("marking.student", "marking.reason")), rows)
        if remarks := [*results.for_the_teacher(self.marks), *remarks]:
            yield f"<h2>{text.html('feedback.remarks')}</h2>"
            yield from (f"<p>{note.html(text)}</p>" for note in remarks)

    def _address(self, mark: Mark, attempt: Attempt | None = None) -> str:
        index = self.index[id(mark)]
        within = f"#{anchor(index, mark.scheme.items.index(attempt.item) + 1)}" if attempt else ""
        return quote(self.files[index]) + within

    def _link(self, mark: Mark, attempt: Attempt | None = None) -> str:
        return f'<a href="{self._address(mark, attempt)}">{escape(mark.student.name)}</a>'

    def _grid(self, scheme: Scheme) -> str:
        text, marks = self.text, [mark for mark in self.marks if mark.scheme is scheme]
        titles = [
            f'<span title="{escape(item.title)}">{escape(_short(item.title))}</span>' for item in scheme.items
        ]
        rows = [
            [
                self._link(mark),
                results.written(mark) or "?",
                *(self._square(mark, each) for each in mark.attempts),
            ]
            for mark in marks
        ]
        columns = zip(*(mark.attempts for mark in marks), strict=True)
        rows.append(
            [text.html("feedback.solvers"), "", *(str(sum(a.is_solved for a in each)) for each in columns)]
        )
        rows.append(
            [text.html("feedback.worth"), "", *(results.decimal(item.points) for item in scheme.items)]
        )
        return table([text.html("marking.student"), text.html("marking.mark"), *titles], rows, "grid")

    def _square(self, mark: Mark, attempt: Attempt) -> str:
        percent = attempt.credit.percent
        kind, sign = {"✓": "solved", "–": "untouched", "✗": "wrong"}[attempt.sign], attempt.sign
        if percent is None:
            kind, sign = "unknown", "?"
        elif 0 < percent < 100:
            kind, sign = "partly", f"{percent}%"
        title = escape(f"{attempt.item.title}: {attempt.credit.why.plain(self.text)}")
        return f'<a class="{kind}" href="{self._address(mark, attempt)}" title="{title}">{sign}</a>'

    def _cause(self, cause: Cause, with_example: bool) -> str:
        by_task: dict[str, list[str]] = {}
        for mark, attempt in sorted(cause.cases, key=lambda case: case[0].scheme.items.index(case[1].item)):
            by_task.setdefault(attempt.item.title, []).append(self._link(mark, attempt))
        count = self.text.html("feedback.how_many", count=cause.students)
        parts = [f"<p><b>{count}</b> {_sentence(cause)}</p>"]
        parts += [
            f'<p class="who"><i>{escape(title)}:</i> {", ".join(who)}</p>' for title, who in by_task.items()
        ]
        if with_example:
            mark, attempt = min(cause.cases, key=lambda case: _obscurity(case[1]))
            caption = self.text.html("feedback.example", name=mark.student.name, task=attempt.item.title)
            case = report.failing_case(attempt.item.task, attempt.item.text, attempt.verdict, "marking.got")
            parts.append(markup.stack(f"<p>{caption}</p>", _excerpt(attempt), case))
        return f'<section class="cause">{"".join(parts)}</section>'

    def _to_look_at(self, mark: Mark) -> str:
        """Why Aula gave no mark, and whatever else a teacher should know before standing by one."""
        said = []
        for attempt in mark.attempts:
            first = attempt.verdict.notes[0]
            if first.key in ("marking.no_cell", "judge.gap"):
                continue
            if attempt.verdict.status == Status.NOT_JUDGED:
                said.append(first.html(attempt.item.text))
            elif attempt.credit.percent is None:
                said.append(attempt.item.text.sentences(attempt.notes))
        return " ".join([*dict.fromkeys(said), self.text.sentences(mark.remarks)]).strip()


def _short(title: str) -> str:
    """`Tarea 3`, for `Tarea 3. Escríbelo tú`."""
    start, _, rest = title.partition(". ")
    return clip(start if rest and start[-1:].isdecimal() and not title.endswith(")") else title, 28)


def _sentence(cause: Cause) -> str:
    """The verdict goes before it, where that says more than "wrong"."""
    status, *others = {attempt.verdict.status for _, attempt in cause.cases}
    is_plain = others or status in (Status.WRONG_ANSWER, Status.ACCEPTED)
    kind = "" if is_plain else f"{cause.text.html(f'verdicts.{status}')}. "
    return kind + cause.note.html(cause.text)


def _obscurity(attempt: Attempt) -> tuple[bool, int]:
    """The clearest example is a short program with one line to point at."""
    return len(_faulty(attempt)) != 1, len(attempt.work.source) if attempt.work else 0


def _faulty(attempt: Attempt) -> list[int]:
    return sorted({attempt.verdict.line, *attempt.verdict.lines} - {0})


def _excerpt(attempt: Attempt) -> str:
    source = without_call(attempt.work.source).rstrip() if attempt.work else ""
    lines, faulty = source.split("\n"), _faulty(attempt)
    top = next((number for number, line in enumerate(lines, 1) if line.strip()), 1)
    first = max(top, faulty[0] - AROUND) if faulty else top
    last = min(first + MAX_EXAMPLE, faulty[-1] + AROUND if faulty else len(lines))
    shown = [markup.shorten(line, most_characters=200) for line in lines[first - 1 : last]]
    shift = attempt.located(faulty[0])[1] - faulty[0] if faulty else 0  # in a program of several files
    return markup.listing(shown, first + shift, *(line + shift for line in faulty))
