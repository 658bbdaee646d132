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
    return {path.name: path.read_text(encoding="utf-8") for path in (folder / "f").glob("*.html")}


def test_each_student_has_a_page_that_stands_alone(pages):
    assert len({name.lower() for name in pages}) == len(CLASS) + 2
    assert not any(re.search(r'<script|<link|src="(?!data:)', page) for page in pages.values())
    assert [name for name, page in pages.items() if "href=" in page] == ["index.html"]
    assert "&lt;script&gt;alert(1)" in pages["ana 2.html"]
    assert "<h1>x&amp;amp;y" in pages["x_amp_y.html"]


def test_each_link_leads_to_that_students_page_and_task(pages):
    rows = re.findall(r'<tr><td><a href="([^"]*)">(.*?)</a>.*? href="([^"]*)#(.*?)"', pages["index.html"])
    assert len(rows) == len(CLASS)
    for link, name, square, task in rows:
        assert (" " in link, square) == (False, link)
        assert f"<h1>{name} · " in pages[unquote(link)]
        assert f'id="{task}"' in pages[unquote(link)]


def test_all_the_pages_are_in_one_file_too(pages):
    bodies = re.findall(r"(?s)<article.*?</article>", pages["all.html"])
    assert len(bodies) == len(CLASS)
    assert all(sum(body in page for page in pages.values()) == 2 for body in bodies)


def test_no_page_has_an_id_or_a_tools_english(pages):
    assert not re.search(r"tie-wins|NameError|not defined", words("".join(pages.values())))


def test_a_page_has_the_line_the_case_and_its_picture(pages):
    page = pages["Sanda.html"]
    assert re.findall("▶ *(.*)", words(page)) == ["if x < 5: low += 1"]
    assert ('<html lang="ro">' in page, page.count("<img "), "kendama.in" in page) == (True, 1, True)


def test_the_class_page_groups_every_cause(pages):
    causes = re.findall(r'(?s)<section class="cause">(.*?)</section>', pages["index.html"])
    assert [(words(each)[:6], words(re.search("</i> (.*?)</p>", each)[1])) for each in causes] == [
        ("2 elev", "Ana, ana"),
        ("2 elev", "Dan, x&amp;y"),
        ("2 elev", "Eva, Ilie"),
        ("1 elev", "Sanda"),
    ]
    assert "…" in causes[2]
    assert re.findall("▶ *(.*)", words(causes[3])) == ["if x < 5: low += 1"]
    assert "Radu.docx" in pages["index.html"]


def test_someone_elses_page_is_not_replaced(tmp_path, capsys):
    lay_out(tmp_path, {"a.py": "", "index.html": "mine"})
    assert main(["check", "cola", str(tmp_path / "a.py"), "--feedback", str(tmp_path)]) == 2
    assert ((tmp_path / "index.html").read_text(), "index.html" in capsys.readouterr().err) == ("mine", True)
