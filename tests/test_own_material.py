"""A teacher's own problems, cases and hand-outs."""

import json

import pytest

from aula import cola
from aula.cli import main
from aula.core.text import system_language
from aula.lesson import lab
from helpers import cell, check, edited, first_release, lay_out, stored_lesson, tagged, text_of
from lessons.cola import LOOPS

WORDS = {"el sol": "sol", "una casa azul": "casa", "mar": "mar", "yo no": "yo", "ni un árbol": "árbol"}
LONGEST = """best = ""
for word in input().split():
    if len(word) > len(best):
        best = word
print(best)
"""


def pairs(folder="", answer=".ans"):
    return {
        f"{folder}{n}{suffix}": text
        for n, pair in enumerate(WORDS.items())
        for suffix, text in zip((".in", answer), pair, strict=True)
    }


@pytest.mark.parametrize(
    "files",
    [
        pairs(),
        pairs("tests/", ".ok") | {"tests/0.out": "stale", ".ipynb_checkpoints/9.in": ""},
        {name: f"{text}\r\n".encode("cp1252") for name, text in pairs(answer=".out").items()},
        pairs("data/secret/group/") | {"data/invalid_input/1.in": "?", "problem.yaml": "validation: default"},
    ],
    ids=["plain", "pbinfo", "windows", "kattis"],
)
def test_a_folder_is_a_problem(files, tmp_path, capsys):
    programs = {
        "right.py": LONGEST,
        "wrong.py": edited(LONGEST, " > ", " >= "),
        "capital.py": edited(LONGEST, "print(best)", "print(best.upper())"),
        "crash.py": edited(LONGEST, "= word", "= wrod"),
    }
    rows = check(lay_out(tmp_path / "p", files), lay_out(tmp_path / "c", programs), "--lang", "ca")
    assert [rows[name]["passed"] for name in ("right", "wrong", "capital", "crash")] == [5, 3, 0, 0]
    assert (rows["wrong"]["input"], rows["wrong"]["lines"], rows["crash"]["lines"]) == ("yo no\n", [3], [4])
    assert "Mira la línia 3." in rows["wrong"]["reason"]
    assert (rows["capital"]["part"], capsys.readouterr().err) == ("output", "")


def test_a_problem_with_files_a_validator_and_a_large_case(tmp_path, capsys):
    large = "ab" * 1_500_000
    extra = {"problem.toml": 'files = "lung"', "output_validators/v.py": "", "9.in": large, "9.ans": large}
    with_files = edited(
        LONGEST, "input()", "open('lung.in').read()", "(best)\n", "(best, file=open('lung.out', 'w'))"
    )
    programs = lay_out(tmp_path / "c", {"files.py": with_files, "keys.py": LONGEST})
    rows = check(lay_out(tmp_path / "p", pairs() | extra), programs, "--lang", "es")
    assert (rows["files"]["passed"], "lung.in" in rows["keys"]["reason"]) == (6, True)
    assert "no ejecuta el validador" in capsys.readouterr().err


def test_an_edit_that_fits_few_cases_by_luck_gives_no_line(tmp_path):
    """The pass mark is 5, so line 2 is wrong. With no 5 among the cases, `>=` in line 3 also passes."""
    cases = {f"{n}.in": str(n) for n in (2, 4, 6, 8, 9)} | {f"{n}.ans": str(n >= 5) for n in (2, 4, 6, 8, 9)}
    lay_out(tmp_path, {"a.py": "n = int(input())\nfailing = 6\nprint(n > failing)"})
    row = check(lay_out(tmp_path / "p", cases), tmp_path / "a.py")["a"]
    assert (row["passed"], row["lines"]) == (4, [])


def test_a_heavy_case_does_not_hide_the_line(tmp_path):
    cases = {f"{n}.in": str(n) for n in (1, 4, 9, 900_000)}
    cases |= {f"{n}.ans": str(n * (n + 1) // 2) for n in (1, 4, 9, 900_000)}
    lay_out(tmp_path, {"a.py": "s = 0\nfor i in range(int(input()) + 1):\n    s -= i\nprint(s)"})
    assert check(lay_out(tmp_path / "p", cases), tmp_path / "a.py")["a"]["lines"] == [3]


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (pairs() | {"7.in": "a"}, "7.in"),
        (pairs() | {"7.ans": "a"}, "7.ans"),
        (pairs() | {"7.in.txt": "a"}, "7.in.txt"),
        (pairs() | {"1.ans": "\0"}, "1.ans"),
        (pairs() | {"problem.toml": "files = suma"}, "problem.toml"),
        (pairs() | {"problem.toml": 'files = "../a"'}, "problem.toml"),
        (pairs() | {"problem.toml": 'file = "a"'}, "problem.toml"),
        ({"notes.txt": ""}, "mine"),
        ({}, "mine"),
    ],
)
def test_a_broken_folder_is_named(files, named, tmp_path, capsys):
    assert main(["check", str(lay_out(tmp_path / "mine", files)), "a.py"]) == 2
    said = capsys.readouterr()
    assert (said.out, named in said.err, said.err.count("\n")) == ("", True, 1)


@pytest.mark.parametrize(
    ("name", "language"),
    [("ca_ES.UTF-8", "ca"), ("Catalan_Spain.1252", "ca"), ("ro_RO", "ro"), ("C", "es"), ("en_CA", "es")],
)
def test_the_systems_language(name, language, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert system_language() == language


def test_secret_cases(tmp_path, capsys):
    lay_out(tmp_path, {"a.py": edited(LOOPS, "c > 0", "c > 0 and t[i] != 777"), "b.py": LOOPS})
    secret = lay_out(tmp_path / "s", {"1.in": "2\n777 1", "2.in": "2 1 2", "2.ans": "COLA", "3.in": "1 5"})
    before = check("cola", tmp_path / "a.py")["a"]
    rows = check("cola", tmp_path, "--cases", secret)
    assert (before["score"], rows["a"]["input"], rows["b"]["score"]) == (100, "2\n777 1\n", 100)
    assert (rows["a"]["passed"], rows["a"]["cases"]) == (before["cases"] + 2, before["cases"] + 3)
    assert capsys.readouterr().err.count("2.ans» no coincide") == 1
    assert main(["check", "cola", "a.py", "--cases", str(lay_out(secret, {"4.in": "3\n1"}))]) == 2
    assert "4.in" in capsys.readouterr().err


def rehearsed(edition=stored_lesson):
    book = json.loads(json.dumps(edition(cola.PROBLEM)))
    for each in book["cells"]:
        if tagged(each, "exercise"):
            each["source"] = text_of(each) + "\nANSWER = 1"
            each["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "ANSWER"}]
    book["metadata"] = {"widgets": {"state": "ANSWER"}}
    return book


@pytest.mark.parametrize("edition", [stored_lesson, first_release])
def test_a_teachers_folder_is_handed_out_without_answers(edition, tmp_path, capsys):
    book = rehearsed(edition)
    book["cells"][0]["source"] = "![](map.png)"
    final = next(i for i, each in enumerate(book["cells"]) if "%%judge cola --final" in text_of(each))
    book["cells"].insert(final, cell("n = int(input())", kind="raw"))
    book["cells"] += [
        cell("%Judge larga\nANSWER"),
        cell("ANSWER", "Solució"),
    ]
    book["cells"] += [cell("%%judge larga\n# Write here\nANSWER = 1"), cell(LONGEST)]
    given = pairs("larga/") | {"larga/enunciado.md": "", "data/cola/extra/mine.in": "1 1", "map.png": ""}
    private = [
        "larga/right.py",
        "larga/enunciado-resuelto.md",
        "key.png",
        "Soluciones.ipynb",
        "larga/secret/1.in",
        "marks.csv",
        "work/Ana.ipynb",
        ".ipynb_checkpoints/a.ipynb",
    ]
    private += [
        "larga/secret/1.ans",
        "Ana_1_assignsubmission_file_a.ipynb",
        "Ana_1_assignsubmission_file/1.in",
    ]
    lay_out(tmp_path / "mine", given | dict.fromkeys(private, "ANSWER") | {"cola.es.ipynb": json.dumps(book)})
    out = tmp_path / "mine" / "out"
    for _ in range(2):
        assert main(["lab", str(out), "--student", "--no-launch", "--from", str(out.parent)]) == 0
    files = {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*")}
    assert files.keys() == {*given, "cola.es.ipynb"}
    assert not any(b"ANSWER" in content or b"_solucion" in content for content in files.values())
    sources = [text_of(each) for each in json.loads(files["cola.es.ipynb"])["cells"]]
    assert [sources[0], *sources[-2:]] == ["![](map.png)", "%%judge larga\n# Write here\n", LONGEST]
    assert sources.count("%%judge cola --final\nn = int(input())") == 1
    assert any(source.endswith('("colados", cuantos_colados)') for source in sources)
    said = capsys.readouterr().out
    assert ("marks.csv" in said, f", {len(book['cells']) - 1}: what you typed" in said) == (True, True)
    assert check(out / "larga", out / "cola.es.ipynb")["cola.es"]["verdict"] == "not-judged"


def test_a_rehearsed_checkout_is_handed_out_without_answers(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(lab, "NOTEBOOKS", lay_out(tmp_path, {"cola.es.ipynb": json.dumps(rehearsed())}))
    assert main(["lab", str(tmp_path / "out"), "--student", "--no-launch"]) == 0
    assert b"ANSWER" not in (tmp_path / "out" / "cola.es.ipynb").read_bytes()
    assert capsys.readouterr().out.count("what you typed was left out") == 1


@pytest.mark.parametrize("files", [{}, {"a.ipynb": "{"}])
def test_a_folder_that_cannot_be_handed_out(files, tmp_path):
    mine = lay_out(tmp_path / "mine", files)
    assert main(["lab", str(tmp_path / "out"), "--student", "--no-launch", "--from", str(mine)]) == 2
    assert not (tmp_path / "out").exists()


def test_a_weight_is_not_reported_as_typed_work(tmp_path, capsys):
    book = stored_lesson(cola.PROBLEM)
    task = next(each for each in book["cells"] if text_of(each).startswith("%%judge cola:ultima\n"))
    task["source"] = edited(text_of(task), "cola:ultima", "cola:ultima --points 2")
    mine = lay_out(tmp_path / "mine", {"cola.es.ipynb": json.dumps(book)})
    assert main(["lab", str(tmp_path / "out"), "--student", "--no-launch", "--from", str(mine)]) == 0
    assert "what you typed" not in capsys.readouterr().out
