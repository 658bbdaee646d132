"""Each maker of edits undoes its slip. No program is run."""

import pytest

from aula.hints.edits import expressions, small_edits, statements
from aula.hints.edits.code import Code
from aula.judge.languages import LANGUAGES

CPP, JAVA = "int main() { %s }", "class A { void f() { %s } }"
SLIPS = {  # by maker: the language, a program with a slip, what that slip is called, and a piece of the mend
    "operators": ("python", "a = 1\nb = a <= 2", "comparison", "a < 2"),
    "constants": ("python", "a = 5", "start", "a = (4)"),
    "variables": ("python", "a = b = 1\nprint(a)", "variable", "print(b)"),
    "off_by_one": ("python", "n = 3\nfor i in range(n): pass", "bound", "range((n - 1))"),
    "positions": ("python", "v = [1]\ni = 0\nprint(v[i])", "position", "print((i))"),
    "compared": ("python", "v = [1]\ni = 0\nx = i < i + 1", "position", "v[i] < v[i + 1]"),
    "assignments": ("python", "m = 0\nfor x in v:\n    x = m", "backwards", "m = x"),
    "results": ("python", "v = [1]\nprint(v[0])", "index", "print(v[len(v) - 1])"),
    "exchanges": ("python", "a = b = 1\nprint('x', a, b)", "exchanged", "print('x', b, a)"),
    "conditions": ("python", "a = 1\nif a: pass", "condition", "if not (a)"),
    "rewrites": ("python", "n = input()", "text", "int(input())"),
    "removals": ("python", "while 1:\n    break", "leaves", "while 1:\n    pass"),
    "moves_out": ("python", "while 1:\n    f()\n    g()", "in_loop", "    pass\ng()"),
    "moves_in": ("python", "while 1:\n    f()\ng()", "outside", "    f()\n    g()"),
    "reorderings": ("python", "f()\ng()", "order", "g()\nf()"),
    "branches": ("python", "if a: f()\nelif b: g()", "chained", "\nif b: g()"),
    "wide_else": ("python", "if a > b: f()\nelse: g()", "else", "elif a < b: g()"),
    "missing_else": ("python", "if a: f()\ng()", "unguarded", "else:\n g()"),
    "stray_else": ("python", "if a:\n  if b: f()\nelse:\n  g()", "stray_else", "\n  else:\n    g()"),
    "dangling_else": ("cpp", CPP % "if (a)\n  if (b) f();\nelse g();", "stray_else", "f();\n } else g();"),
    "open_cases": ("java", JAVA % "switch (a) { case 1: f(); case 2: g(); }", "falls", "f();\nbreak;"),
    "missing_guards": ("python", "ok = True\nprint('SI')", "unguarded", "if ok:\n print('SI')"),
    "resets": ("python", "c = 0\nfor x in v:\n    c += x", "reset", "    c = 0\n    c += x"),
    "missing_statements": ("python", "i = 0\nwhile i < 3:\n    f()", "missing", "f()\n    i += 1"),
    "swaps": ("python", "v[0] = v[1]\nv[1] = v[0]", "swap", "v[0], v[1] = v[1], v[0]"),
    "stray_semicolons": ("cpp", CPP % "if (a); f();", "semicolon", "if (a)f();"),
    "unset": ("cpp", CPP % "int c;", "unset", "c = 0;"),
    "locals_": ("python", "c = 0\ndef f():\n    c = 1", "local", "global c"),
    "unclosed": ("java", JAVA % 'var w = new FileWriter("a");', "unclosed", "w.close();"),
    "calls": ("python", "f.close", "not_called", "f.close()"),
}


@pytest.mark.parametrize("maker", SLIPS)
def test_a_slip_is_undone(maker):
    language, source, slip, mend = SLIPS[maker]
    code = Code(source, LANGUAGES[language])
    assert mend not in source
    assert any(mend in code.edited(edit.changes) for edit in small_edits(code) if edit.slip == slip)


def test_every_maker_has_its_slip_here():
    assert {make.__name__ for make in (*expressions.MAKERS, *statements.MAKERS)} == SLIPS.keys()
