"""Which programs may be rehearsed and edited. No program is run."""

import pytest

from aula.hints.edits import is_editable, small_edits
from aula.hints.edits.code import Code
from aula.judge.contained import is_contained
from aula.judge.languages import LANGUAGES, PYTHON
from aula.judge.task import Task

FILES = ("a.in", "a.out")
CPP = "#include <bits/stdc++.h>\nusing namespace std;\nint main() { %s }"
JAVA = "import java.io.*;\nclass A { void f() throws Exception { %s } }"


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "import sys, math\nv = sys.stdin.read().split()\nv.remove('1')"),
        ("python", "with open('a.in') as f, open(\"a.out\", mode='w') as g:\n    g.write(f.read())"),
        ("python", "dir = 1\nprint(dir, open(0).read(), misspelt)"),
        ("cpp", CPP % 'ifstream f("a.in"); ofstream g; g.open("a.out"); vector<int> v(3), w(3);'),
        ("cpp", CPP % 'freopen("a.in", "r", stdin); int x = max(1, 2); // system("x")'),
        ("java", JAVA % 'FileWriter w = new FileWriter("a.out"); PrintWriter p = new PrintWriter(w); f();'),
        ("java", JAVA % "PrintWriter p = new PrintWriter(new OutputStreamWriter(System.out));"),
    ],
)
def test_a_program_that_keeps_to_its_own_files(language, source):
    assert is_contained(source, language, FILES)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "open('notes.txt', 'r')"),
        ("python", "open('a.in' + '.old')"),
        ("python", "name = 'a.in'\nopen(name)"),
        ("python", "read = open"),
        ("python", "import os\nif False:\n    os.remove('x')"),
        ("python", "from os import remove"),
        ("python", "from pathlib import Path"),
        ("python", "import sys\nsys.modules"),
        ("python", "import random\nrandom._os"),
        ("python", "print(f\"{__import__('os')}\")"),
        ("python", "eval(input())"),
        ("cpp", CPP % 'ofstream g("notes.txt");'),
        ("cpp", CPP % 'ofstream g("a.out"), h("notes.txt");'),
        ("cpp", CPP % 'ofstream g{"notes.txt"};'),
        ("cpp", CPP % 'fstream g; g.open("notes.txt");'),
        ("cpp", CPP % 'typedef ofstream O; O g("notes.txt");'),
        ("cpp", CPP % 'fopen("notes.txt", "r");'),
        ("cpp", CPP % 'if (0) remove("notes.txt");'),
        ("cpp", '#define WIPE system("cls")\n' + CPP % "WIPE;"),
        ("cpp", CPP % 'std::filesystem::copy("a.in", "notes.txt");'),
        ("cpp", "#include <unistd.h>\n" + CPP % ""),
        ("java", JAVA % 'new FileWriter("notes.txt");'),
        ("java", JAVA % 'String name = "notes.txt"; new PrintWriter(name);'),
        ("java", JAVA % 'new File("a.in").getAbsoluteFile().getParentFile().delete();'),
        ("java", JAVA % 'java.nio.file.Files.write(java.nio.file.Path.of("notes.txt"), new byte[0]);'),
        ("java", JAVA % 'Runtime.getRuntime().exec("cls");'),
    ],
)
def test_a_program_that_could_reach_further(language, source):
    assert not is_contained(source, language, FILES)


@pytest.mark.parametrize(
    ("language", "source", "opening"),
    [
        ("python", "f = open('a.in', 'r')\nprint('w', '../x')", "open('a.in', 'r')"),
        ("cpp", CPP % 'freopen("a.in", "r", stdin); puts("../x");', 'freopen("a.in", "r", stdin)'),
        ("java", JAVA % 'var w = new FileWriter("a.out"); w.write("../x");', 'new FileWriter("a.out")'),
    ],
)
def test_no_edit_changes_how_a_file_is_opened(language, source, opening):
    code = Code(source, LANGUAGES[language])
    edited = [code.edited(edit.changes) for edit in small_edits(code, FILES)]
    assert edited
    assert [each for each in edited if opening.partition("(")[0] in each and opening not in each] == []


@pytest.mark.parametrize(
    ("source", "is_small"),
    [("a = 1\n" * 150, True), ("a = 1\n" * 151, False), ("a = 1" + " + 1" * 100, False)],
    ids=["150 lines", "151 lines", "a long sum"],
)
def test_a_large_program_is_not_edited(source, is_small):
    assert is_editable(Code(source, PYTHON), Task("any")) == is_small
