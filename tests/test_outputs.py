"""What is read from wrong outputs alone. No program is run."""

import pytest

from aula import registry
from aula.core.text import Text
from aula.hints import habits, shapes
from aula.judge import compare
from aula.judge.folder import FolderTask
from aula.judge.verdict import Run
from helpers import lay_out


def runs_of(name, write):
    """`write` gets an input's values and the right answer's numbers."""
    task = registry.built_in(name)

    def output(test):
        values = list(map(int, test.input.split("\n")[1].split()))
        return str(write(values, list(map(int, compare.numbers(test.answer)))))

    return [Run(task, test, output(test)) for test in task.tests]


def row(values):
    return " ".join(map(str, values))


def column(values):
    return "\n".join(map(str, values))


@pytest.mark.parametrize(
    ("name", "write", "habit"),
    [
        ("cola:ultima", lambda v, due: 2, "constant"),
        ("cola:ultima", lambda v, due: due[0] + 1, "over"),
        ("cola:ultima", lambda v, due: due[0] - 1, "under"),
        ("cola:inversiones", lambda v, due: 2 * due[0], "double"),
        ("cola:inversiones", lambda v, due: column(due * len(v)), "many_lines"),
        ("cola:inversiones", lambda v, due: due[0] // 2, None),
        ("cola:cuentas", lambda v, due: due[0], "only_first"),
        ("cola:cuentas", lambda v, due: column(due[:-1]), "no_last"),
        ("cola:cuentas", lambda v, due: column(due[1:]), "no_first"),
        ("cola:cuentas", lambda v, due: column([*due, 0]), "one_more"),
        ("cartes:restes", lambda v, due: column(due[-1:]), "only_last"),
        ("cartes:restes", lambda v, due: column(-each for each in due), "negated"),
        ("cartes:escala", lambda v, due: "NO" if v == [*range(v[0], v[-1] - 1, -1)] else "SI", "opposite"),
        ("kendama:zece", lambda v, due: row(due[::-1]), "backwards"),
        ("kendama:zece", lambda v, due: row([due[0], 0]), "stuck"),
        ("kendama:maxim", lambda v, due: row([v.index(due[0]), due[1]]), "positions"),
        ("cartes:ordena", lambda v, due: row(v), "unmoved"),
        ("cartes:ordena", lambda v, due: row(v[::-1]), "turned"),
        ("cartes:ordena", lambda v, due: row([*sorted(v[:-1])[::-1], v[-1]]), "last_stays"),
        ("cartes:ordena", lambda v, due: row([v[0], *sorted(v[1:])[::-1]]), "first_stays"),
        ("cartes:ordena", lambda v, due: row(due[::2]), "loses"),
        ("cartes:ordena", lambda v, due: row(due + due), "gains"),
        ("cartes:ordena", lambda v, due: row(due[:1] * len(v)), "overwrites"),
        ("cartes:ordena", lambda v, due: row(v[1:] + v[:1]), None),
    ],
)
def test_a_habit_holds_in_every_run(name, write, habit):
    found = habits.habit(runs_of(name, write))
    assert (found and found.key) == (habit and f"habits.{habit}")


def test_a_trait_is_blamed_only_where_all_failures_have_it():
    with_repeats = runs_of("cola:inversiones", lambda v, due: due[0] + len(v) - len(set(v)))
    assert habits.circumstance(with_repeats).key == "habits.with_repeats"
    also_alone = runs_of("cola:inversiones", lambda v, due: due[0] + (len(set(v)) < len(v) or len(v) == 1))
    assert habits.circumstance(also_alone) is None


@pytest.mark.parametrize(
    ("name", "write", "said"),
    [
        ("cola:inversiones", lambda v, due: 3, "Con esta entrada tiene que salir 7, y sale 3."),
        (
            "cartes:ordena",
            lambda v, due: row(v),
            "Están todos los números que tienen que salir, pero en otro",
        ),
        ("cola:cuentas", lambda v, due: column(due[::-1]), "Están todas las líneas"),
        # Only this input's counts are the right ones in another order.
        ("cola:cuentas", lambda v, due: column([0, 1, 1, 2, 3]), "En la línea 1 de la salida pone 0 donde"),
        ("cola:cuentas", lambda v, due: column([3, 9, 1, 1, 0]), "En la línea 2 de la salida pone 9 donde"),
        ("cola:cuentas", lambda v, due: column(due[:2]), "Lo que escribe el programa está bien"),
        # Its first and last differences are equal, so this one output is the start of the answer.
        (
            "cartes:restes",
            lambda v, due: column(due[-1:]),
            "Con esta entrada la salida debe tener 4 líneas, y tiene 1.",
        ),
    ],
)
def test_what_is_wrong_with_one_output(name, write, said):
    runs = runs_of(name, write)
    assert shapes.what_is_wrong(runs[0], runs).plain(Text("es")).startswith(said)


@pytest.mark.parametrize(
    ("answer", "output", "faults"),
    [
        ("10.00", "10.0", ["places"]),
        ("Total: 5, media 2", "Total: 5 media 2", ["punctuation"]),
        ("7", "Escribe dos números: 7", ["extra"]),
        ("a 1\nb 1", "b 1\na 1", None),
        ("10.50", "10.05", None),
        ("1.5", "1,5", None),
        ("ES PRIMO", "NO ES PRIMO", None),
    ],
)
def test_slips_of_form_in_a_teachers_problem(answer, output, faults, tmp_path):
    task = FolderTask("p", lay_out(tmp_path, {"1.in": "3 4", "1.ans": answer}), Text("es"))
    is_form = "form" in task.wrong_parts(task.tests[0], output)
    assert (compare.form_faults(answer, output) if is_form else None) == faults
