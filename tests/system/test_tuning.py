"""The Python programs that the hints were built on. benchmark.py measures the hints on others."""

import pytest
from classes import read_class, task_of

from aula.hints.describing import judged

UNEXPLAINED = {"compile.said", "crash.said", "crash.other", "crash.code"}
PROGRAMS = {each["id"]: each for each in read_class("tuning") if each["language"] == "python"}


# The logic bugs are many and alike to the judge, so .ci/run tries only the others.
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.thorough] if each["kind"] == "logic" else [])
        for name, each in PROGRAMS.items()
    ],
)
def test_the_verdict_fits_the_label_and_has_no_english(name):
    verdict = judged(task_of(PROGRAMS[name]), PROGRAMS[name]["source"])
    assert (verdict.status == "accepted") == (PROGRAMS[name]["kind"] == "right")
    assert not UNEXPLAINED.intersection(note.key for note in verdict.notes)
