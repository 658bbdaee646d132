"""The Python programs that the hints were built on. benchmark.py measures the hints on others."""

import pytest
from classes import read_class

from aula import registry
from aula.hints.describing import judged
from aula.registry import PROBLEMS

UNEXPLAINED = {"compile.said", "crash.said", "crash.other", "crash.code"}
PROGRAMS = {
    program["id"]: (problem, program)
    for name, problem in PROBLEMS.items()
    for program in read_class("tuning", name)
    if program["language"] == "python"
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_verdict_fits_the_label_and_has_no_english(name):
    problem, program = PROGRAMS[name]
    verdict = judged(registry.task(problem), program["source"])
    assert (verdict.status == "accepted") == (program["kind"] == "right")
    assert not UNEXPLAINED.intersection(note.key for note in verdict.notes)
