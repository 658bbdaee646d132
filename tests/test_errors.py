"""Each of Python's errors gets the explanation that is true of it."""

import re
from pathlib import Path

import pytest

from aula import cola, registry
from aula.core.cases import PACKAGE
from aula.hints import errors
from aula.hints.describing import described, judged
from aula.hints.errors import cpp, python
from aula.judge import task
from aula.judge.harness import CRASH_FILE
from aula.judge.languages import LANGUAGES, PYTHON
from aula.judge.process import execute
from aula.lesson import mishap, notebook

ONE_CASE = task.Task("any", [task.Test("", "right")])
SET_UP = "ma = [3, 1]\nn = 2\ndef ordena(ma): pass\n"


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("for i in range(3)\n    pass", "colon"),
        ("if ma[1:] == []\n    pass", "colon"),
        ("if n: pass\nelse\n    pass", "colon"),
        ("if n =< 2:\n    pass", "sign_order"),
        ("x = n > = 2", "sign_order"),
        ("if n = 2:\n    pass", "equals"),
        ("if n > 0 and n = 2:\n    pass", "equals"),
        ("if len(ma) = 2:\n    pass", "equals"),
        ("n + 1 = n", "target"),
        ("if n: pass\nelse if n > 1:\n    pass", "elif"),
        ("if n: pass\nelse n > 1:\n    pass", "elif"),
        ("if n:\n    pass\nprint(n)\nelse:\n    pass", "lone_else"),
        ("if n && n: pass", "and_or"),
        ("n++", "increment"),
        ("if n:\nprint(n)", "no_body"),
        ("if n:\n    n = 1\n  n = 2", "indent"),
        ("if n:\n\xa0\xa0n = 1", "space"),
        ("break", "break"),
        ("print('n' n)", "comma"),
        ("print(n\nx = 2", "bracket"),
        ("def f():\n    retrun n", "keyword"),
        ("If n > 1:\n    pass", "keyword"),
        ("print('=<'; n)", "other"),
        ("for i in range 5:\n    pass", "for"),
        ("for (i = 0; i < n; i++):\n    pass", "for"),
        ("if n > 1 {\n    n = 1\n}", "braces"),
        ("print('d'una escala')", "apostrophe"),
        ("print('escala)", "quote"),
        ("print(f'{n')", "f_string"),
        ("n = 1\n    n = 2", "extra_indent"),
        ("print(n \\ 2)", "backslash"),
        ("open(kendama.in)", "file_name"),
        ("if n then:\n    pass", "then"),
        ("n = 08", "zero"),
        ("n = 2n", "digit"),
        ("// nota", "comment"),
        ("int x = 0", "typed"),
        ("def f:\n    pass", "def"),
        ("if !n: pass", "and_or"),
        ("n = 1\nelif n == 2:\n    pass", "lone_else"),
    ],
)
def test_syntax(code, key):
    assert judged(ONE_CASE, SET_UP + code).notes[0].key == f"syntax.{key}"


@pytest.mark.parametrize(
    ("code", "key", "quoted"),
    [
        ("pritn(n)", "misspelt", "print"),
        ("print(N)", "misspelt", "n"),
        ("print(mà)", "misspelt", "ma"),
        ("contr = 0; contor = contor + 1", "misspelt", "contr"),
        ("print(j)", "name", "j"),
        ("def f():\n    contr = 0\n    contor += 1\nf()", "local_misspelt", "contr"),
        ("def f():\n    n += 1\nf()", "outer", "n"),
        ("ma.apend(1)", "attribute_misspelt", "append"),
        ("ma(0)", "not_a_function", "ma"),
        ("len = 3; print(len(ma))", "shadowed", "len"),
        ("2(n)", "not_callable", ""),
        ("' '.join(ma)", "join", ""),
        ("'és: ' + ma[0]", "needs_str", "str"),
        ("'1' < 2", "needs_int", "int"),
        ("ma['0']", "needs_int", "int"),
        ("for i in len(ma): pass", "not_iterable", ""),
        ("for i in range(ma): pass", "range_of_list", ""),
        ("for x in '1 2'.split: pass", "uncalled", "split()"),
        ("len[ma]", "square_call", "len"),
        ("ma = ordena(ma); ma[0]", "none", ""),
        ("ordena()", "arguments", "ordena"),
        ("ma.append(1, 2)", "arguments", "append"),
        ("n[0]", "not_a_list", ""),
        ("len(n)", "not_a_list", ""),
        ("'ab'[0] = 'c'", "frozen", ""),
        ("ma + 1", "int_of_list", ""),
        ("max([])", "empty", ""),
        ("ma.index(9)", "absent", ""),
        ("{}[3]", "key", "3"),
        ("range(1, 5, 0)", "step", ""),
        ("a, b = n", "unpack", ""),
        ("from math import arrel", "import", "arrel"),
        ("'3' - '1'", "needs_int", "int"),
        ("x = '3'; x + 1", "needs_int", "int"),
        ("x = '3'; n += x", "needs_int", "int"),
        ("x = '3'; x % 2", "needs_int", "int"),
        ("print(n + ' personas')", "needs_str", "str"),
        ("x = '3'; x + n", "text_and_number", ""),
        ("'ma: ' + ma", "text_and_list", ""),
        ("ma = ma + 1", "add_to_list", "append"),
        ("with open('a.in') as f: pass\nf.read()", "closed_file", "with"),
        ("print(n, file='kendama.out')", "print_file", ""),
        ("open('a.in').write('1')", "not_writable", ""),
        ("open('a.out', 'w').read()", "not_readable", ""),
        ("open('a.out')", "file_to_write", ""),
        ("open('a.in', 'write')", "mode", ""),
        ("f = 'a.in'; f.readline()", "not_a_file", "readline"),
        ("open('a.in').split()", "file_as_text", ""),
        ("open('a.in').readLine()", "attribute_misspelt", "readline"),
        ("int(open('a.in').readline)", "uncalled", "readline()"),
        ("int(open('a.in').read())", "int_line", ""),
        ("f = open('a.in'); f.read(); int(f.readline())", "int_empty", ""),
        ("[int(x) for x in '1 2']", "int_space", ""),
        ("int('1 2'.split())", "int_split", ""),
        ("int('7.5')", "int", "7.5"),
        ("map(int, ma)[0]", "lazy", "map"),
        ("len(map(int, ma))", "lazy", "map"),
        ("mig(ma)\ndef mig(ma): pass", "before_def", "mig"),
        ("v = []\nv[0] = 1", "fill_empty", "v"),
        ("v = []\nv[0]", "is_empty", "v"),
        ("ma[n - 1] + ma[n]", "position", "ma"),
        ("ma[n * 2]", "index", ""),
        ("ma[0, 1]", "comma_index", ""),
        ("nr9 = 0\nnr9 += 1\nnr10 += 1\nprint(nr10)", "counter", "nr10"),
        ("print(SI)", "quotes", "SI"),
        ("ma.length", "length", "len(x)"),
        ("ma.add(1)", "append", "append"),
        ("ma.split()", "split", ""),
        ("ma.join(' ')", "join_order", ""),
        ("'1 2'.append(1)", "text_as_list", "append"),
        ("ma[: n / 2]", "float_index", "//"),
        ("list(map(ma, int))", "map", ""),
        ("n = 0,; n + 1", "tuple", ""),
        ("'1 2'.split('')", "separator", ""),
        ("abs(ma)", "int_of_list", ""),
        ("max(n)", "needs_list", ""),
        ("ordena + 1", "no_call", ""),
    ],
)
def test_crashes(tmp_path, code, key, quoted):
    (tmp_path / "a.in").write_text("2\n4 5\n", encoding="utf-8")
    found = crash_of(SET_UP + code, tmp_path)
    assert found.note.key == f"crash.{key}"
    assert re.match(r"\w+(Error|Operation): ", found.detail)
    for problem in registry.PROBLEMS.values():
        assert f"<code>{quoted}</code>" in found.note.html(problem.text) or not quoted
        assert "Error" not in found.note.plain(problem.text)


def crash_of(source, folder):
    built = PYTHON.build(ONE_CASE, source, folder)
    ending = execute(built.command, folder, b"", PYTHON.limits)
    return python.from_report((folder / CRASH_FILE).read_text(encoding="utf-8"), ending.code, source)


def test_a_position_comes_with_its_values(tmp_path):
    found = crash_of("def f(v):\n    for i in range(3):\n        v[i] < v[i + 1]\nf([5, 6, 7])", tmp_path)
    assert (found.line, found.note.values) == (3, {"name": "v", "index": 3, "last": 2})


@pytest.mark.parametrize(
    ("ending", "key"),
    [("input('Pulsa Intro')", "pause"), ("x = input()", "pause"), ("x = input()\nprint(x)", "eof")],
)
def test_only_an_unused_last_input_is_a_pause(ending, key):
    verdict = judged(registry.task(cola.PROBLEM), f"n = input()\nt = input()\n{ending}\n")
    assert (verdict.line, verdict.notes[0].key) == (3, f"crash.{key}")


@pytest.mark.parametrize("code", ["import nada", "open('nada.txt')", "nada"])
def test_a_cell_hears_of_no_judge_or_statement(code):
    home = {}
    with pytest.raises(Exception) as caught:
        exec(code, home)
    said = mishap.in_running(notebook.installed(cola.PROBLEM), caught.value, home).plain(cola.PROBLEM.text)
    assert "nada" in said
    assert not re.search("juez|enunciado|programa", said)


@pytest.mark.parametrize(
    ("code", "key"),
    [
        (0xC0000005, "memory"),
        (-1073741819, "memory"),
        (0xC0000094, "zero"),
        (0xC00000FD, "stack"),
        (-4, "code"),
    ],
)
def test_how_a_cpp_program_died(code, key):
    assert cpp.crash("", code, "int main() {}").note.key == f"crash.{key}"


@pytest.mark.parametrize(
    ("said", "key"),
    [
        ("program.cpp:1:14: error: 'x' was not declared in this scope\r\n", "undeclared"),
        ("program.cpp:1:14: error: use of undeclared identifier 'x'\n", "undeclared"),
        ("crtexewin.c:70: undefined reference to `WinMain'\r\n", "main"),
        ("program.cpp:1:14: error: something new\n", "said"),
    ],
)
def test_other_cpp_compilers(said, key):
    source, language = "int main() { x = 1; }", LANGUAGES["cpp"]
    assert (
        described(source, language, language.refusal(said, source).verdict).notes[0].key == f"compile.{key}"
    )


def test_every_explanation_has_its_message_and_the_reverse(problem):
    paths = [*Path(errors.__file__).parent.glob("*.*"), *PACKAGE.glob("judge/**/*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    ours = r"(?:syntax|crash|compile)\.\w+"
    assert set(re.findall(f'"({ours})"', code)) == {key for key in problem.text.table if re.match(ours, key)}
