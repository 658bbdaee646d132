import re
from urllib.parse import unquote

import pytest

from aula import kendama
from aula.cli import main
from helpers import edited, lay_out, words
from lessons import data_of
from lessons.kendama import COUNTERS

TIE = data_of(kendama.PROBLEM).LISTED["tie-wins"][0]
CLASS = {
    "Ana.py": TIE,
    "ana.txt": TIE + "# <script>alert(1)</script>\n",
    "index.py": COUNTERS,
    "x&amp;y.py": "print(input())",
    "Dan.py": "input()",
    "Eva.py": "print(a)",
    "Ilie.py": "print(b)",
    "Radu.docx": "PK",
    "Sanda.py": edited(COUNTERS, "x < 6", "x < 5"),
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clasa")
    for files in ({"index.py": COUNTERS}, CLASS):  # the first run's files are no students
        lay_out(folder, files)
        main(
            ["check", "kendama", str(folder), "--feedback", str(folder / "f"), "--csv", str(folder / "n.csv")]
        )
    return {path.name: path.read_text(encoding="utf-8") for path in (folder / "f").iterdir()}


def test_each_student_has_a_page_that_stands_alone(pages):
    assert len({name.lower() for name in pages}) == len(CLASS) + 1
    assert not any(re.search(r'<script|<link|src="(?!data:)', page) for page in pages.values())
    assert [name for name, page in pages.items() if "href=" in page] == ["index.html"]
    assert "&lt;script&gt;alert(1)" in pages["ana 2.html"]
    assert "<h1>x&amp;amp;y" in pages["x_amp_y.html"]


def test_each_link_leads_to_that_students_page(pages):
    links = re.findall(r'<a href="([^"]*)">(.*?)</a>', pages["index.html"])
    assert len(dict(links)) == len(CLASS)
    assert all(" " not in link and f"<h1>{name} · " in pages[unquote(link)] for link, name in links)


def test_a_page_has_the_line_the_case_and_its_picture(pages):
    page = pages["Sanda.html"]
    assert re.findall("▶ *(.*)", words(page)) == ["if x < 5: low += 1"]
    assert ('<html lang="ro">' in page, page.count("<img "), "kendama.in" in page) == (True, 1, True)


def test_the_class_page_groups_every_cause(pages):
    first_table = pages["index.html"].split("<table>")[1]
    rows = [re.findall("<td>(.*?)</td>", row) for row in first_table.split("<tr>")[2:]]
    assert [(int(count), words(who)) for count, _, who in rows] == [
        (2, "Ana, ana"),
        (2, "Dan, x&amp;y"),
        (2, "Eva, Ilie"),
        (1, "Sanda"),
    ]
    assert "…" in rows[2][1]
    assert "Radu.docx" in pages["index.html"]


def test_someone_elses_page_is_not_replaced(tmp_path, capsys):
    lay_out(tmp_path, {"a.py": "", "index.html": "mine"})
    assert main(["check", "cola", str(tmp_path / "a.py"), "--feedback", str(tmp_path)]) == 2
    assert ((tmp_path / "index.html").read_text(), "index.html" in capsys.readouterr().err) == ("mine", True)
