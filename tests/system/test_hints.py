"""The cause, the line and the trace. Java and C++ are in test_compilers.py."""

import linecache
from pathlib import Path

import pytest

from aula import registry
from aula.hints import clues, explaining, search
from aula.hints.describing import judged
from aula.hints.edits import small_edits
from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.edits.switches import blamed, with_switches
from aula.hints.explaining import explained
from aula.hints.mend import sure_edits
from aula.hints.mirror import Mirror, line_digests
from aula.hints.race import STOPPED
from aula.hints.stepping import steps_of
from aula.judge.judging import judge
from aula.judge.languages import LANGUAGES, PYTHON
from aula.lesson import challenge
from aula.registry import PROBLEMS
from aula.ui.hints import Failure, Hints
from helpers import check, edited, lay_out, shown, words
from lessons.cartes import BUBBLE
from lessons.cola import LOOPS, SLICES
from lessons.kendama import COUNTERS

SLIPS = Path(__file__).parents[1] / "slips"


def slip(name):
    return name.partition("/")[0], (SLIPS / name).read_text(encoding="utf-8")


def failure_of(name, source):
    task = registry.task(PROBLEMS[name])
    return Failure(task, source, PYTHON, judged(task, source))


def explain(name, source):
    failure = failure_of(name, source)
    return explained(failure.task, source, PYTHON, failure.verdict)


@pytest.mark.parametrize(
    ("name", "source", "lines", "causes"),
    [
        (*slip("cartes/returns_in_loop.py"), {6}, "slips.leaves"),
        (*slip("cartes/swap_loses_a_card.py"), {6}, "slips.swap"),
        (*slip("cola/order_printed_in_loop.py"), {11}, "clues.repeated"),
        (*slip("kendama/one_elif_chain.py"), {8}, "slips.chained"),
        (*slip("kendama/wrongly_accepted.py"), {3}, "slips.line"),
        (*slip("kendama/kendama_prints_then_pauses.py"), {4}, "clues.on_screen"),
        ("cartes", edited(BUBBLE, "més petita", "mes petita"), {15}, "clues.text"),
        ("cola", edited(SLICES, "queue[i + 1:]", "queue[queue.index(own) + 1:]"), {5}, "clues.repeats"),
        ("cola", edited(LOOPS, "i + 1, n)", "i + 1, n + 1)"), {6}, "slips.bound"),  # it crashes on line 7
        (
            "cola",
            edited(LOOPS, "c > 0", "c > 1", '", t[i],', '", i,'),
            {9, 11},
            "hints.several slips.comparison slips.position",
        ),
        ("cola", "n = input()\nprint('COLA EN ORDEN')", set(), "habits.example"),
        (
            "cola",
            edited(LOOPS, "for j in range(i + 1, n):", "j = i + 1\n    while j < n:"),  # it never ends
            {8},
            "slips.missing",
        ),
        ("cola", "n = input()\nprint(n)", set(), ""),
        ("cola", edited(LOOPS, "c > 0", "t[i] > i + 1"), {9}, "slips.condition"),  # no small edit mends it
        (
            "cola",
            edited(LOOPS, "if not anyone:", "else:", "anyone = False", "", "anyone = True", ""),
            {12},
            "habits.stuck clues.loop_else",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_the_cause_and_its_line(name, source, lines, causes):
    verdict = explain(name, source)
    assert (set(verdict.lines), {note.key for note in verdict.causes}) == (lines, set(causes.split()))
    assert verdict.mistake is None


@pytest.mark.parametrize(("body", "lines"), [("t = x; x = y; y = t", [1]), ("a[0], a[1] = y, x", [])])
def test_a_function_that_changes_only_its_own_copies(body, lines):
    source = f"def canvia(x, y):\n    {body}\n"
    source += edited(BUBBLE, "a[i], a[i + 1] = a[i + 1], a[i]", "canvia(a[i], a[i + 1])")
    task = registry.task(PROBLEMS["cartes"])
    found = clues.look(task, Code(source, PYTHON), judge(task, source).runs)
    assert [(each.note.key, each.line) for each in found] == [("clues.idle", line) for line in lines]


def test_a_name_must_fit_the_program():
    """It behaves as if it had no rule about 10s, but the rule is there."""
    source = edited(COUNTERS, "tens += 1", "tens += 0")
    assert failure_of("kendama", source).verdict.mistake == "skips-tens-rule"
    verdict = explain("kendama", source)
    assert (verdict.mistake, verdict.lines) == (None, (8,))


def test_two_lines_that_are_as_likely_give_none():
    verdict = explain("kendama", edited(COUNTERS, "x > 7", "x > 6", "x < 7", "x <= 6"))
    assert (verdict.mistake, verdict.lines) == ("seven-counts-above", ())


@pytest.mark.parametrize(
    ("aspects", "left", "is_mended"),
    [
        ((0, 1), {(n, 1) for n in range(8)}, True),  # the first aspect is right everywhere
        ((0, 1), {(n, 1) for n in range(11)}, False),  # but tests that passed now fail
        ((0, 1), {(n, 0) for n in range(8)}, False),  # only a later one is
        ((0, 1), {(0, STOPPED)}, False),
        ((0,), {(n, 0) for n in range(4)}, True),
        ((0,), {(n, 0) for n in range(7)}, False),  # too few are mended
        ((0,), {(0, 0), (9, 0)}, False),  # one broke
    ],
)
def test_when_an_edit_has_mended_one_fault_of_several(aspects, left, is_mended):
    before = frozenset((n, aspect) for n in range(8) for aspect in aspects)
    assert search.mends_a_fault(before, frozenset(left), tests=50) == is_mended


@pytest.mark.parametrize(
    ("name", "cause", "lines"),
    [
        ("cartes/one_pass", "one-pass", []),
        ("cartes/swap_changes_nothing", "swap", [6]),
        ("cartes/compares_positions", "position", [5]),
        ("cartes/lines_in_wrong_order", "form-order", []),
        ("cartes/right_sort_by_remove", "range-only", []),
        ("cartes/position_is_never_reset", "hints-between", [17]),  # where it crashes
        ("cartes/counter_is_right", "loses", [8]),
        ("cartes/appends_at_the_wrong_end", "line", [17]),
        ("cola/continued_line", "reversed", [9]),
        ("kendama/maximum_counts_up", "record", [18]),
        ("kendama/range_in_a_condition", "limit", [11]),
        ("kendama/keeps_its_starting_answer", "traits-tie", []),
        ("tasks/cartes-restes_zero_for_one_card", "line", [5]),
        ("kendama/no_last_case", "crash-no-case", [27]),
        ("tasks/cartes-intercanvis_leaves_in_the_pass", "line", [15]),
        ("tasks/cartes-intercanvis_never_swaps", "no-swap", []),
        ("tasks/cartes-restes_value_as_position", "crash-value-as-position", [4]),
        ("tasks/cola-inversiones_only_neighbours", "neighbour-only", []),
        ("tasks/cola-ultima_prints_the_example", "example", []),
        ("tasks/cola-vecinos_equal_counts", "comparison", [5]),
        ("tasks/kendama-maxim_assigns_backwards", "backwards", [9]),
        ("tasks/kendama-zece_grade_is_text", "text", [5]),
        ("tasks/kendama-zece_keyword_in_romanian", "syntax-translated", [4]),
        ("tasks/kendama-zece_numbers_swapped", "exchanged", [10]),
    ],
)
def test_a_known_slip_in_aula_check(name, cause, lines):
    folder, stem = name.split("/")
    problem = stem.partition("_")[0].replace("-", ":") if folder == "tasks" else folder
    row = check(problem, SLIPS / f"{name}.py")[stem]
    assert (row["cause"], row["lines"]) == (cause, lines)


def test_a_fixed_text_with_a_digit_is_no_answer_with_extra_words():
    _, source = slip("tasks/kendama-fisiere_name_in_quotes.py")
    verdict = judged(registry.built_in("kendama:fisiere"), source)
    assert [note.key for note in verdict.notes + verdict.causes] == ["outputs.other", "habits.constant"]


def test_of_a_pair_a_rare_edit_that_can_do_anything_is_not_told():
    plain, rare, swap = (
        Edit(Slip.VARIABLE, 1.25, 3, ()),
        Edit(Slip.VARIABLE, 2, 7, ()),
        Edit(Slip.SWAP, 2, 9, ()),
    )
    assert (sure_edits([(plain, rare)]), sure_edits([(rare, swap)])) == ([plain], [swap])


BICYCLE = """\
fin = open("bicicleta.in")
fout = open("bicicleta.out", "w")
n = int(fin.readline())
note = [int(bucata) for bucata in fin.readline().split()]
mari = sub_5 = 0
for nota in note:
    if nota > 8:
        mari = mari + 1
    if nota < 5:
        sub_5 == 1
if sub_5 == 0 and mari > n - mari:
    print("DA", mari, file=fout)
else:
    print("NU", min(note), file=fout)
fout.close()
"""


def test_a_line_where_any_large_number_would_do_is_not_blamed():
    (row,) = check("data/bicicleta", SLIPS / "tasks" / "bicicleta_rules_in_wrong_order.py").values()
    assert (row["cause"], row["lines"]) == ("hints-between", [])


def test_an_empty_answer_is_not_quoted():
    _, source = slip("tasks/cartes-restes_zero_for_one_card.py")
    assert judged(registry.built_in("cartes:restes"), source).notes[0].key == "outputs.none_due"


def test_a_comparison_for_an_assignment(tmp_path):
    row = check("data/bicicleta", lay_out(tmp_path, {"a.py": BICYCLE}) / "a.py")["a"]
    assert (row["cause"], row["lines"]) == ("equals", [10])


def test_where_no_line_is_sure_a_variable_is_followed():
    source = "input()\nv = input().split()\ntotal = 0\nfor x in v:\n    total += len(x) * 5\n\nprint(total)"
    given = registry.built_in("cola:inversiones"), source, PYTHON
    verdict = explained(*given, judged(*given))
    (note,) = verdict.causes
    assert (note.key, note.values) == (
        "hints.already_after",
        {"name": "total", "value": 25, "line": 4, "end_line": 5},
    )
    assert verdict.lines == ()


def test_two_edits_as_likely_in_one_stretch():
    early_exit = "            moved += 1\n        if moved == 0:\n            break\n"
    swap = "a[i], a[i + 1] = a[i + 1], a[i]\n"
    verdict = explain(
        "cartes", edited(BUBBLE, "(n - 1):\n", "(n - 1):\n    moved = 0\n", swap, swap + early_exit)
    )
    assert (verdict.cause, verdict.lines) == ("hints-between", ())
    assert verdict.causes[0].values == {"line": 8, "end_line": 9}


@pytest.mark.parametrize(("given", "lines"), [(False, (7,)), (True, ())])
def test_a_line_that_was_given_is_not_blamed(given, lines, monkeypatch):
    source = edited(LOOPS, "t[j] < t[i]", "t[j] <= t[i]")
    line = line_digests(source, "python", indented=True)[7]
    monkeypatch.setattr(explaining, "mirror_of", lambda task: Mirror(given=[line] if given else []))
    assert explain("cola", source).lines == lines


def test_a_cause_from_the_mirror_needs_no_search(monkeypatch):
    problem, source = PROBLEMS["cola"], edited(LOOPS, "t[j] < t[i]", "t[j] <= t[i]")
    hints = Hints(problem.text, failure_of("cola", source))
    with monkeypatch.context() as patch:
        patch.setattr("aula.ui.hints.explained", None)
        hints.button.click()
    assert problem.text("mistakes.counts-equal") in shown(hints.widget)
    hints.button.click()
    assert "7▶" in shown(hints.widget)


def test_an_explained_crash_is_not_followed_by_no_hint():
    hints = Hints(PROBLEMS["kendama"].text, failure_of(*slip("kendama/no_last_case.py")))
    hints.button.click()
    assert PROBLEMS["kendama"].text("hints.follow") in shown(hints.widget)


@pytest.mark.parametrize("broken", ["aula.hints.describing.mirror_of", "aula.hints.search.small_edits"])
def test_the_verdict_and_the_score_stand_when_a_hint_breaks(broken, monkeypatch, caplog, tmp_path):
    path = lay_out(tmp_path, {"a.py": edited(LOOPS, "c > 0", "c > 1")}) / "a.py"
    plain = judge(registry.task(PROBLEMS["cola"]), path.read_text(), scored=True)
    monkeypatch.setattr(broken, None)
    row = check("cola", path)["a"]
    assert (row["verdict"], row["passed"], row["input"]) == (
        "wrong-answer",
        plain.score.passed,
        plain.test.input,
    )
    assert len(caplog.records) == 1
    caplog.clear()


def test_a_variant_that_kills_its_batch_costs_only_itself():
    source = edited(LOOPS, "anyone = False", "anyone = False\nif n < 0: sum(range(10**12))", "c > 0", "c > 1")
    assert explain("cola", source).lines == (10,)


def test_one_rung_a_click():
    problem, source = PROBLEMS["cola"], edited(LOOPS, "c += 1", "c = 1  # <b>")
    hints = Hints(problem.text, failure_of("cola", source))
    assert shown(hints.widget).split() == ["Pista:", "¿qué", "clase", "de", "error", "es?"]
    hints.button.click()
    assert problem.text("slips.accumulate") in shown(hints.widget)
    assert "8" not in shown(hints.widget)
    hints.button.click()
    assert "8▶            c = 1  # <b>" in shown(hints.widget)
    hints.button.click()
    assert "n = 4" in words(hints.frame(1).html())
    assert problem.text("hints.steps") not in shown(hints.widget)


def test_steps_follow_a_program_that_reads_and_writes_files():
    task = registry.task(PROBLEMS["kendama"])
    steps, is_whole = steps_of(task, COUNTERS, task.test([9]))
    assert is_whole
    assert [step.line for step in steps] == [*range(1, 12), 4, 12, 13, 14, 20, 21, 22, 23]
    assert {name: steps[-1].variables[name] for name in ("above", "nines", "low")} == {
        "above": 1,
        "nines": 1,
        "low": 0,
    }


def test_steps_of_an_endless_program_are_cut():
    task = registry.task(PROBLEMS["cola"])
    steps, is_whole = steps_of(task, "i = int(input('n? '))\nwhile True:\n    print(i)\n", task.test([5, 3]))
    assert (is_whole, steps[2].printed, steps[2].variables) == (False, "2\n", {"i": 2})


def test_an_exercise_gets_the_line_of_its_cell():
    cell = "note = [8]\n\ndef mare(x):\n    return x > 7\n\ndef f(v):\n    print(v)\n    k = 0\n"
    cell += "    for x in note:\n        if mare(x):\n            k += 1\n    return k\n"
    linecache.cache["<cell>"] = (len(cell), None, cell.splitlines(True), "<cell>")
    names, activities = {}, registry.activities(PROBLEMS["kendama"])
    exec(compile(cell, "<cell>", "exec"), names)
    task = next(each for each in activities.task.challenges if each.name == "peste 7")
    failure = challenge.failure(activities.task, task, names["f"], challenge.check(task, names["f"]).example)
    hints = Hints(activities.problem.text, failure)
    for _ in range(3):
        hints.button.click()
    assert (hints.verdict.lines, hints.verdict.causes[0].key) == ((9,), "slips.variable")
    assert "exec(" not in hints.frame(1).html()


def test_a_switch_that_does_not_compile_is_told_by_its_line():
    code = Code("int main() {\n    int a = 3;\n    if (a > 5) a++;\n}\n", LANGUAGES["cpp"])
    edits = dict(enumerate(small_edits(code)))
    source = with_switches(code, edits)
    (line,) = (n for n, text in enumerate(source.split("\n"), 1) if "(a >= 5)" in text)
    (number,) = blamed(source, {line})
    assert "if (a >= 5) a++;" in code.edited(edits[number].changes)


JAVA = "import java.util.*;\nclass A {\n    public static void main(String[] args) {\n%s\n    }\n}"
CPP = """#include <fstream>
%s
int main() {
    std::ifstream f("%s");
    std::ofstream g("kendama.out");
    g << 1;
}"""


@pytest.mark.parametrize(
    ("problem", "name", "source", "cause", "lines"),
    [
        ("cola", "A.java", slip("cola/TwoScanners.java")[1], "crash-scanners", [5]),
        (
            "cartes",
            "A.java",
            JAVA % "int n = 7;\nint m = n // 2;\nSystem.out.println(m);",
            "compile-division",
            [5],
        ),
        ("cola", "A.java", JAVA % 'javax.swing.JOptionPane.showInputDialog("N");', "crash-window", [4]),
        ("kendama", "A.cpp", CPP % ("#include <conio.h>", "kendama.in"), "compile-not-standard", [2]),
        ("kendama", "A.cpp", CPP % ("", "Kendama.in"), "file-name", [4]),
    ],
    ids=["two scanners", "slashes", "a window", "conio", "a capital"],
)
def test_one_cause_in_java_and_cpp(problem, name, source, cause, lines, tmp_path):
    row = check(problem, lay_out(tmp_path, {name: source}) / name)["A"]
    assert (row["cause"], row["lines"]) == (cause, lines)
