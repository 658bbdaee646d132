"""No wrong program is accepted: the search's own edits, applied to right programs, are all caught
by the tests, unless they change nothing on hundreds of other small inputs."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest
from classes import read_class

from aula import registry
from aula.hints.edits import small_edits
from aula.hints.edits.code import Code
from aula.hints.variants import Builder
from aula.judge.batch import Batch
from aula.judge.languages import PYTHON
from lessons import data_of


def small_inputs(name):
    rng = Random(1)
    if name == "kendama":
        grades = (1, 5, 6, 7, 8, 9, 10)
        sets = [each for n in range(1, 5) for each in combinations_with_replacement(grades, n)]
        sets += [rng.choices(range(1, 11), k=rng.randint(1, 8)) for _ in range(300)]
        return [rng.sample(each, len(each)) for each in sets]
    every = [each for n in range(1, 5) for each in product(range(n + 1), repeat=n) if n < 4 or 0 not in each]
    return every + [rng.choices(range(rng.choice((8, 30))), k=rng.randint(1, 7)) for _ in range(200)]


def passing(task, variants, tests):
    for start, end in ((0, 4), (4, 30), (30, None)):
        results = Batch(task, PYTHON.limits).run(list(variants), tests[start:end])
        variants = [each for each, runs in zip(variants, results, strict=True) if all(r.passed for r in runs)]
    return variants


@pytest.mark.thorough  # test_mirrors.py does the same with the model solutions
@pytest.mark.parametrize("number", range(5))
def test_every_edit_that_matters_is_caught(problem, number, tmp_path):
    task = registry.task(problem)
    others = [each for each in read_class("tuning") if each["task"] == problem.name]
    rights = [each["source"] for each in others if (each["kind"], each["language"]) == ("right", "python")]
    code = Code([*data_of(problem).RIGHT, *rights][number], PYTHON)
    variants = Builder(code, tmp_path).variants([(edit,) for edit in small_edits(code, task.files)]).values()
    accepted = passing(task, variants, [test for test in task.tests if not test.is_long][::-1])
    assert len(accepted) < len(variants) / 2
    inputs = [task.test(values) for values in small_inputs(problem.name)]
    results = Batch(task, PYTHON.limits).run(accepted, inputs)
    missed = [[run.test.values for run in runs if not run.passed] for runs in results]
    assert sorted({min(each, key=len) for each in missed if each}) == []
