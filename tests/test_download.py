"""Nobody is lost: who the students of a download are, and what is left out."""

import warnings
import zipfile
from random import Random

import pytest

from aula.cli import main
from aula.marking.students import Download
from helpers import check, lay_out, zipped
from lessons.cola import LOOPS

MAIN = "int main() {}"


def names(*paths, language="es"):
    return [student.name for student in Download(list(map(str, paths)), language).students]


def both_ways(files, folder):
    """As a folder and as a zip."""
    lay_out(folder, {"clase.zip": zipped(files)})
    return [Download([str(path)], "es") for path in (lay_out(folder / "clase", files), folder / "clase.zip")]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("Ana Gil - cola.es.ipynb|Joan Mas - cola.es.ipynb", "Ana Gil|Joan Mas"),
        ("Tarea Uno/Mi Tarea - Ana Gil.py|Tarea Uno/Mi Tarea - Joan Mas(1).py", "Ana Gil|Joan Mas"),
        ("Ana Gil - a.py|Ana Gil - b.py|cola - copia.py", "Ana Gil|cola - copia"),
        ("Ana - Tarea Uno.py|Luis - Tarea Uno.py|Eva - Tarea Dos.py", "Ana|Eva|Luis"),
        ("ana gil - Bubble Sort.py|luis - Bubble Sort.py|ana gil - Bubble Sort(1).py", "ana gil|luis"),
        ("Bubble Sort - ana.py|Bubble Sort - luis.py", "ana|luis"),
        ("Bubble Sort - a1.py|Bubble Sort - a2.py|Leo.py", "Bubble Sort - a1|Bubble Sort - a2|Leo"),
        ("Ana - cola.py|Ana - tarea.py|Leo.py", "Ana - cola|Ana - tarea|Leo"),
        ("Ana_1_assignsubmission_file_a.py|Ana_2_assignsubmission_file_a.py", "Ana 1|Ana 2"),
        ("Participante_7_assignsubmission_file/a.py", "Participante 7"),
        ("Sin equipo_assignsubmission_file/a.py|Sin equipo_assignsubmission_onlinetext/a.html", "Sin equipo"),
        ("A/Ana_1_assignsubmission_file/a.py|B/Leo_2_assignsubmission_file/a.py", "Ana|Leo"),
        ("todos/Ana.py|todos/Eva.py|todos/Leo.py|notas.docx", "Ana|Eva|Leo|notas"),
        ("Ana/a.py|J. Mas/a.py|Luz.py", "Ana|J. Mas|Luz"),
        ("Ana/.DS_Store|Luz.py", "Ana|Luz"),
        ("Zoe.py|Àlex.py|bea.py", "Àlex|bea|Zoe"),
        ("Ana/a.py", "Ana"),
        ("Ana/src/Main.java|Ana/build.xml", "Ana"),
        ("src/Main.java|nbproject/project.xml", "clase"),
        ("main.cpp|cola.cbp", "clase"),
        ("Ana.cpp|Ana.cbp|Luis.cpp|Eva.py", "Ana|Eva|Luis"),
        ("src/Main.java|Eva.py", "Eva|src"),
        ("cola.es.ipynb|cartes.ca.ipynb|data/cola/a.in", "clase"),
        ("cola.es.ipynb|cola-leo.ipynb|data/cola/a.in", "cola-leo|cola.es|data"),
    ],
)
def test_who_the_students_are(files, expected, tmp_path):
    for download in both_ways(dict.fromkeys(files.split("|"), MAIN), tmp_path):
        assert [student.name for student in download.students] == expected.split("|")


def test_what_is_kept_apart_or_left_out_is_said(tmp_path, capsys, no_search):
    files = dict.fromkeys(["Ana - cola.py", "Ana - tarea.py", "Leo.py", ".Eva.py", "Leo.cbp"], "")
    rows = check("cola", lay_out(tmp_path, files))
    assert [name for name, row in rows.items() if "también «Ana»" in row["reason"]] == [
        "Ana - cola",
        "Ana - tarea",
    ]
    said = capsys.readouterr().err
    assert "ocultos o del sistema: .Eva.py." in said
    assert "de proyecto y no programas: Leo.cbp." in said


def test_loose_java_files_are_a_class_or_one_program(tmp_path):
    main, helper = "class Main { void main() { Utils.f(); } }", "class Utils { static void f() {} }"
    assert names(lay_out(tmp_path / "one", {"Main.java": main, "Utils.java": helper})) == ["one"]
    assert names(lay_out(tmp_path / "two", {"Ana.java": main, "Luz.java": main})) == ["Ana", "Luz"]


def test_a_student_may_name_their_folder_after_the_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"cola/a.py": "", "b.py": ""}))
    assert list(check("cola", ".")) == ["b", "cola"]


def test_of_several_paths_each_is_a_student_unless_moodle_says_otherwise(tmp_path, monkeypatch):
    group = zipped(
        dict.fromkeys(["Ana_1_assignsubmission_file/a.py", "Leo_2_assignsubmission_file/a.py"], "")
    )
    monkeypatch.chdir(lay_out(tmp_path, dict.fromkeys(["a/x.py", "a/y.py", "b/x.py"], "") | {"g.zip": group}))
    assert (names("a", "b"), names("a/x.py", "b/x.py")) == (["a", "b"], ["a/x.py", "b/x.py"])
    assert names("a", "g.zip") == ["a", "Ana", "Leo"]


@pytest.mark.parametrize(
    ("name", "encoding", "language"),
    [
        ("Àngel Muñoz", "cp850", "ca"),
        ("Martí", "cp850", "es"),
        ("Ştefan Mănăilă", "cp852", "ro"),
        ("Ștefan Mănăilă", "utf-8", "ro"),
        ("Àngel Muñoz", "utf-8", "es"),
        ("Martí", "utf-8", "ca"),
    ],
)
def test_names_in_a_zip_that_does_not_say_its_encoding(name, encoding, language, tmp_path):
    written = name.encode(encoding)
    data = zipped({"#" * len(written) + "\\a.py": "", "zz/a.py": ""}).replace(b"#" * len(written), written)
    assert name in names(lay_out(tmp_path, {"a.zip": data}) / "a.zip", language=language)


def write_zip(path, entries):
    """They may repeat a name."""
    with zipfile.ZipFile(path, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in entries:
            archive.writestr(name, content)
    return path


def test_a_zip_with_one_path_twice_an_empty_folder_and_a_damaged_entry(tmp_path, no_search):
    entries = [
        ("main.py", LOOPS),
        ("main.py", "print(1)"),
        ("Eva/", ""),
        ("Leo/a.py", "1"),
        ("Leo/b.py", "SPOILT"),
    ]
    path = write_zip(tmp_path / "c.zip", entries)
    path.write_bytes(path.read_bytes().replace(b"SPOILT", b"spoilt"))
    eva, leo, second, first = sorted(check("cola", path).values(), key=lambda row: row["file"])
    assert (first["mark"], second["mark"], eva["mark"], leo["mark"]) == (10, 0, None, None)
    assert "descomprimir «b.py»" in leo["reason"]


PEOPLE = ["Ana Gil", "Luis", "eva mas", "Ștefan Țuț", "Joan Roig", "J. Puig", "núria", "Ana Sol", "Li"]
TITLES = ["Tarea Uno", "cola", "Bubble Sort", "mi programa", "Els Meus Deures", "v2"]


def hand_in(rng, person, number, title):
    """One student's entries, in any of the ways in which they arrive."""
    moodle = f"{person}_{number}_assignsubmission_"
    return rng.choice(
        [
            [f"{person}.py"],
            ["main.py"],
            [f"{person} - {title}.py"],
            [f"{title} - {person}.ipynb"],
            [f"{title} - {person}.py", f"{title} - {person}(1).py"],
            [f"{person}/a.py", f"{person}/b.py", f"{person}/.git/HEAD"],
            [f"{person}/src/Main.java", f"{person}/pom.xml"],
            [f"{person}.cpp", f"{person}.cbp"],
            [f"{person}.rar"],
            [f".{person}.py"],
            [f"{moodle}file/a.py", f"{moodle}onlinetext/onlinetext.html"],
            [f"{moodle}file_a.py", f"{moodle}file_b.py"],
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_no_two_students_are_joined_and_no_entry_is_lost(seed, tmp_path):
    rng = Random(seed)
    for _ in range(30):
        people, titles = (
            rng.sample(PEOPLE, rng.randint(4, len(PEOPLE))),
            rng.sample(TITLES, rng.choice([1, 1, 2])),
        )
        files = [
            (name, f"{MAIN} // {person}")
            for number, person in enumerate(people, 1)
            for name in hand_in(rng, person, number, rng.choice(titles))
        ]
        wrapper = rng.choice(["", "Clase/"])
        path = write_zip(tmp_path / "c.zip", [(wrapper + name, content) for name, content in files])
        download = Download([str(path)], "es")
        held = [[file.read().decode() for file in student.files] for student in download.students]
        assert all(len(set(contents)) == 1 for contents in held), files
        left_out = [name for note in download.left_out for name in note.values["names"].split(", ")]
        assert sum(map(len, held)) + len(left_out) == len(files), files
        assert len({student.name for student in download.students}) == len(held), files


BAD = {
    "a.py": "print('a",
    "b.py": 'print("b',
    "c.py": b"\xff\xfe\0",
    "d.ipynb": '{"cells": [{"cell_type": "code", "source": "%%judge cola\\nprint(input(), \'\\ud800\')"}]}',
    "e.ipynb": '{"cells": ' + "[" * 100_000,
    "f.ipynb": '{"cells": [{"cell_type": "code", "source": 3, "metadata": []}]}',
    "g.7z": "7z",
    "h.py": "print('{x}', '<b>' * 9999)\nraise ValueError('{0}')",
}


def test_bad_hand_ins_cost_nobody_their_row_the_spreadsheet_or_the_pages(tmp_path, capsys, no_search):
    folder, pages = lay_out(tmp_path / "c", BAD | {"z.py": LOOPS}), tmp_path / "f"
    assert (
        main(["check", "cola", str(folder), "--csv", str(tmp_path / "m.csv"), "--feedback", str(pages)]) == 1
    )
    said = capsys.readouterr().out
    assert ("Aula no abre archivos como «g.7z»" in said, "no ha podido evaluar" in said) == (True, False)
    marks = dict(
        line.split(";")[:2]
        for line in (pages / "marks.csv").read_text("utf-8-sig").replace('"', "").splitlines()
    )
    assert [marks[name] for name in "abefgz"] == ["0,0", "0,0", "", "", "", "10,0"]
    assert (tmp_path / "m.csv").exists()
    assert len(list(pages.glob("*.html"))) == len(BAD) + 3


@pytest.mark.parametrize(("indent", "mark"), [("&nbsp; ", 10), ("", None)])
def test_moodles_online_text(indent, mark, tmp_path):
    lines = LOOPS.replace("<", "&lt;").replace("    ", indent).split("\n")
    page = f"<body><p>{'<br>'.join(lines[:5])}</p>\n<p>{'</p><p>'.join(lines[5:])}</p></body>"
    lay_out(tmp_path, {"Ana_1_assignsubmission_onlinetext/onlinetext.html": page})
    assert check("cola", tmp_path)["Ana"]["mark"] == mark
