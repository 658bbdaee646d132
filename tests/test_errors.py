"""Each of Python's errors gets the explanation that is true of it."""

import ast

import pytest

from aula.judge.languages import python_errors as errors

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
        ("print('=<' +)", "other"),
        ("for i in range 5:\n    pass", "other"),
    ],
)
def test_syntax(code, key):
    assert errors.explain_syntax(errors.syntax_error(SET_UP + code), SET_UP + code).key == f"syntax.{key}"


@pytest.mark.parametrize(
    ("code", "key", "quoted"),
    [
        ("pritn(n)", "misspelt", "print"),
        ("print(N)", "misspelt", "n"),
        ("print(mà)", "misspelt", "ma"),
        ("contr = 0; contor = contor + 1", "misspelt", "contr"),
        ("print(j)", "name", "j"),
        ("def f():\n    contr = 0\n    contor += 1\nf()", "local_misspelt", "contr"),
        ("def f():\n    n += 1\nf()", "local", "n"),
        ("ma.apend(1)", "attribute_misspelt", "append"),
        ("ma(0)", "not_a_function", "ma"),
        ("len = 3; print(len(ma))", "shadowed", "len"),
        ("2(n)", "not_callable", ""),
        ("' '.join(ma)", "join", ""),
        ("'és: ' + ma[0]", "text_and_number", ""),
        ("'1' < 2", "text_and_number", ""),
        ("ma['0']", "text_and_number", ""),
        ("for i in len(ma): pass", "not_iterable", ""),
        ("for i in range(ma): pass", "range_of_list", ""),
        ("for x in '1 2'.split: pass", "no_call", ""),
        ("len[ma]", "no_call", ""),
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
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_crashes(problem, code, key, quoted):
    with pytest.raises(Exception) as caught:
        exec(SET_UP + code, {})
    error, names = caught.value, errors.names_in(ast.parse(SET_UP + code))
    crash = errors.Crash(type(error).__name__, str(error), getattr(error, "name", None) or "", code, *names)
    note = errors.explain_crash(crash)
    assert note.key == f"crash.{key}"
    assert f"<code>{quoted}</code>" in note.html(problem.text) or not quoted


def test_every_explanation_has_its_message(problem):
    keys = [f"syntax.{row[0]}" for row in errors.SYNTAX] + [f"crash.{row[0]}" for row in errors.CRASHES]
    assert set(keys) <= problem.text.table.keys()
