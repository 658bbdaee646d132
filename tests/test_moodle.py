"""The grading worksheet and the feedback zip. The worksheets are made up, in the shape of Moodle's."""

import csv
import io
import zipfile

import pytest

from aula.cli import main
from helpers import edited, lay_out, zipped
from lessons.cola import LOOPS

pytestmark = pytest.mark.usefixtures("no_search")

HEAD = [
    "Identificador",
    "Nombre completo",
    "Correo",
    "Departamento",
    "Estado",
    "Calificación",
    "Máxima",
    "Cambiar",
    "Texto",
]
GRADE = HEAD.index("Calificación")
DOWNLOAD = {
    "Ana Gil_11_assignsubmission_file/a.py": LOOPS,
    "Núria Peña_12_assignsubmission_file_/a.py": edited(LOOPS, "La persona", "la persona"),
    "Leo Mas_13_assignsubmission_file/a.py": "",
    "Eva Sol_14_assignsubmission_file/a.rar": "Rar!",
    "Pau Roig_15_assignsubmission_file/a.py": LOOPS,
    "Otro Curso_99_assignsubmission_file/a.py": "",
    "Zoe Paz.py": LOOPS,
}
NAMES = ["Ana Gil", "Núria Peña", "Leo Mas", "Eva Sol", "Pau Roig", "Zoe Paz"]


def sheet(maximum="20,00"):
    rows = [
        [f"Participante{number}", name, "", "1", "Enviado", "", maximum, "Sí", '=1; "a",\nb']
        for number, name in enumerate(NAMES, 11)
    ]
    rows[4][GRADE] = "3"
    return [HEAD, *rows]


def written(rows, delimiter=",", encoding="utf-8-sig"):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


def marked(folder, content, download=DOWNLOAD):
    """The exit status, and the rows that are to be uploaded."""
    lay_out(folder, {"c.zip": zipped(download), "s.csv": content})
    status, path = (
        main(["check", "cola", str(folder / "c.zip"), "--moodle", str(folder / "s.csv")]),
        folder / "s.marked.csv",
    )
    return status, path.exists() and list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def test_the_two_files_to_upload(tmp_path, capsys):
    expected = sheet()
    for row, grade in zip(expected[1:], ["20,00", "18,00", "0,00"], strict=False):
        row[GRADE] = grade
    assert marked(tmp_path, written(sheet())) == (1, expected)
    said = capsys.readouterr().err
    for line in ("3 de 6.", "Aula: Pau Roig (Participante15).", "a mano: Eva Sol (Participante14)."):
        assert line in said
    assert "entrega: Zoe Paz (Participante16)." in said
    assert "hoja de Moodle: Otro Curso, Zoe Paz." in said
    with zipfile.ZipFile(tmp_path / "s.feedback.zip") as archive:
        folders = [name.partition("/")[0] for name in DOWNLOAD][:5]
        assert archive.namelist() == [f"{folder}/informe.html" for folder in folders]
        assert "Nota: 9,0 sobre 10" in archive.read(archive.namelist()[1]).decode()


@pytest.mark.parametrize(
    ("maximum", "delimiter", "encoding", "grade"),
    [
        ("100.00", ",", "utf-8", "90.00"),
        ("7,5", ";", "cp1252", "6.75"),  # a point, which Moodle takes in any language
        ("10", "\t", "utf-16", "9.00"),
    ],
)
def test_a_sheet_in_any_language_or_saved_again(maximum, delimiter, encoding, grade, tmp_path):
    download = dict(list(DOWNLOAD.items())[1:2])
    expected = sheet(maximum)
    expected[2][GRADE] = grade
    assert marked(tmp_path, written(sheet(maximum), delimiter, encoding), download)[1] == expected


def test_grades_that_are_all_the_same_are_not_taken_for_the_maximum(tmp_path):
    rows = [["Id", "Name", "Marker", "Grade", "Maximum"], ["Participant 11", "Ana Gil", "", "5.00", "10.00"]]
    assert marked(tmp_path, written(rows), dict(list(DOWNLOAD.items())[:1]))[1] == rows


def test_a_teams_number_is_not_a_students(tmp_path):
    members = {"Ana Gil": "Equipo 1", "Leo Mas": "Equipo 2", "Eva Sol": "Equipo 2", "Pau Roig": "Sin equipo"}
    rows = [
        [f"Participant {n}", name, "Done", team, "", "10"]
        for n, (name, team) in enumerate(members.items(), 1)
    ]
    download = {"Equipo 2_1_assignsubmission_file/a.py": LOOPS, "Sin equipo_assignsubmission_file/a.py": ""}
    _, filled = marked(tmp_path, written([list("abcdef"), *rows]), download)
    assert [row[4] for row in filled[1:]] == ["", "10.00", "10.00", "0.00"]
    with zipfile.ZipFile(tmp_path / "s.feedback.zip") as archive:
        assert [name.split("_")[1] for name in archive.namelist()] == ["2", "3", "4"]


def test_two_hand_ins_for_one_row_leave_it_empty(tmp_path):
    download = {"Ana Gil_11_assignsubmission_file/a.py": LOOPS, "Ana G_11_assignsubmission_file/a.py": ""}
    assert marked(tmp_path, written(sheet()), download)[1] == sheet()


def with_a_scale():
    rows = sheet("No apto\nApto")
    rows[5][GRADE] = "Apto"
    return written(rows)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (with_a_scale(), "escala"),
        (written(sheet("0,00")[:2]).replace(b",1,", b",a,"), "no es una hoja"),
        (written(sheet()[:1]), "no es una hoja"),
        (written([row[1:] for row in sheet()]), "no es una hoja"),
        (zipped({"xl/workbook.xml": ""}), "no es una hoja"),
        (b"", "no es una hoja"),
    ],
    ids=["scale", "no maximum", "no students", "no identifier", "xlsx", "empty"],
)
def test_a_refusal_comes_before_any_judging(content, said, tmp_path, capsys):
    assert marked(tmp_path, content) == (2, False)
    out, err = capsys.readouterr()
    assert (out, said in err) == ("", True)
