"""The parts of cola's answer: a sentence a person, and the notice that all is in order."""

import re
from collections import Counter
from collections.abc import Iterator

from aula.core.text import Note, clip
from aula.judge.compare import numbers, words
from aula.judge.task import Task, Test


def _people(output: str) -> list[tuple[str, ...]]:
    """The numbers of each sentence: a ticket, and a count."""
    return [tuple(found) for line in re.split(r"\n|(?=La persona)", output) if (found := numbers(line))]


class Sentences(Task):
    def meaning(self, output: str) -> object:
        return numbers(output), "".join(words(output)).count("orden")

    def aspects(self, output: str) -> list[str]:
        """The counts come before the tickets, so that each can be wrong for a reason of its own."""
        people, notices = _people(output), "".join(words(output)).count("orden")
        counts, tickets = [" ".join(each[1:]) for each in people], [each[0] for each in people]
        return ["\n".join(counts), "\n".join(tickets), "COLA EN ORDEN\n" * notices]

    def parts(self, test: Test, output: str) -> Iterator[tuple[str, Note]]:
        right, said = (_people(each) for each in (test.answer, output))
        due, named = (Counter(ticket for ticket, *_ in each) for each in (right, said))
        first = next((a + b for a, b in zip(right, said, strict=False) if a != b), ())  # the marked line
        found = {
            "missing": list(due - named),
            "spare": list(named - due),
            "count": [
                ticket for ticket, *_ in Counter(said) - Counter(right) if named[ticket] == due[ticket]
            ],
        }
        for part in sorted(filter(found.get, found), key=lambda part: found[part][0] not in first[::2]):
            yield part, Note(f"parts.{part}", ticket=clip(found[part][0]))
        if said != right and Counter(said) == Counter(right):
            yield "sequence", Note("parts.sequence")
        times = "".join(words(output)).count("orden")
        if right and times:
            yield "in-order", Note("parts.not_in_order")
        elif not right and times != 1:
            yield "in-order", Note("parts.once" if times else "parts.in_order")
