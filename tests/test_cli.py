import re
import subprocess
import sys
from random import Random

from matplotlib.backends.backend_pdf import PdfPages

from aula import registry
from aula.cli import main
from aula.core.cases import HOME, load_cases
from aula.ui import worksheet
from helpers import ASCII, aula
from lessons import data_of
from lessons.cartes import BUBBLE
from lessons.cola import LOOPS


def test_solve_writes_utf8_whatever_the_locale(problem, tmp_path):
    case = load_cases(problem)[0]
    path = tmp_path / "mà 1.in"
    path.write_text("Títol\n" + case.input, encoding="cp1252")
    for done in (
        aula("solve", problem.name, path, env=ASCII),
        aula("solve", problem.name, "-", stdin=path.read_bytes()),
    ):
        assert (done.returncode, done.stdout.decode()) == (0, case.answer)
        assert "Títol" in done.stderr.decode()


def test_solve_kendama_uses_its_files(tmp_path):
    assert "kendama.in" in aula("solve", "kendama", cwd=tmp_path).stderr.decode()
    (tmp_path / "kendama.in").write_text("2\n10 5\n")
    assert aula("solve", "kendama", cwd=tmp_path).stdout == b""
    (tmp_path / "kendama.in").write_text("2\n11 5\n")
    done = aula("solve", "kendama", cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)
    assert (tmp_path / "kendama.out").read_bytes() == b"10\n"


def test_solve_imports_nothing_heavy(problem):
    code = (
        f"import sys; from aula.cli import main; main(['solve', '{problem.name}', '-']); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], input=b"1 8", capture_output=True).stdout.split()
    assert b"aula.core.reader" in modules
    assert not {b"numpy", b"matplotlib", b"ipywidgets", b"IPython", b"psutil"} & set(modules)


def test_lab_never_overwrites(tmp_path):
    aula("lab", tmp_path, "--no-launch")
    assert (tmp_path / "cola.es.ipynb").read_bytes() == (HOME / "notebooks" / "cola.es.ipynb").read_bytes()
    assert (tmp_path / "data" / "cola" / "sample" / "ejemplo-1.in").read_text() == "5\n1 4 3 2 5\n"
    (tmp_path / "cola.es.ipynb").write_text("my work")
    (tmp_path / "cartes.ca.ipynb").unlink()
    done = aula("lab", tmp_path, "--student", "--no-launch")
    assert (tmp_path / "cola.es.ipynb").read_text() == "my work"
    assert (tmp_path / "cartes.ca.ipynb").exists()
    assert b"cola.es.ipynb" in done.stdout
    assert (tmp_path / "data" / "bicicleta" / "problem.toml").exists()
    assert aula("lab", tmp_path / "cola.es.ipynb", "--no-launch").returncode == 2


def test_the_spreadsheet_never_replaces_a_submission(tmp_path):
    (tmp_path / "a.py").write_text(LOOPS)
    assert aula("check", "cola", "--csv", "a.py", "b.py", cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.py").read_text() == LOOPS


def test_check_succeeds_when_all_are_accepted(tmp_path):
    (tmp_path / "a.py").write_text(BUBBLE, encoding="cp1252", newline="\r\n")
    (tmp_path / "temp ș").mkdir()
    done = aula("check", "cartes", tmp_path / "a.py", env=ASCII | {"TMPDIR": str(tmp_path / "temp ș")})
    assert (done.returncode, done.stderr) == (0, b"")


def test_worksheet_writes_a4_pages_and_a_key(problem, tmp_path, monkeypatch):
    written, save = [], PdfPages.savefig

    def spy(document, figure):
        written.append([label.get_text() for label in figure.artists if hasattr(label, "get_text")])
        save(document, figure)

    monkeypatch.setattr(PdfPages, "savefig", spy)
    path = tmp_path / "v1.2.pdf"
    assert main(["worksheet", problem.name, "--variants", "2", "--seed", "5", "-o", str(path)]) == 0
    for name in ("v1.2.pdf", "v1.2.key.pdf"):
        assert len(re.findall(rb"/MediaBox \[ 0 0 595\.\d+ 841\.\d+ \]", (tmp_path / name).read_bytes())) == 2
    assert [(page[1][-3:], page[2] == problem.text("sheet.key")) for page in written] == [
        ("5-1", False),
        ("5-2", False),
        ("5-1", True),
        ("5-2", True),
    ]
    assert path.stat().st_size < (tmp_path / "v1.2.key.pdf").stat().st_size


def test_worksheet_variants_differ_and_only_the_key_has_answers(problem):
    def words(seed, is_key):
        pages = worksheet.pages(registry.worksheet(problem), 3, seed, is_key)
        return [
            tuple(t.get_text() for t in page.figure.artists if hasattr(t, "get_text"))[3:] for page in pages
        ]

    sheets = words(1, False)
    assert (len({*sheets, *words(2, False)}), words(1, False)) == (6, sheets)
    for sheet, key in zip(sheets, words(1, True), strict=True):
        remaining = iter(key)
        assert len(key) > len(sheet) + 15
        assert all(word in remaining for word in sheet)


def test_worksheet_variants_are_equally_hard(problem):
    variants = [registry.worksheet(problem).cases(Random(seed)) for seed in range(40)]
    assert len(set(map(data_of(problem).worksheet_work, variants))) == 1


def test_the_key_has_the_right_numbers(problem):
    page, (cases, answers) = worksheet.Page(is_key=True), data_of(problem).KEY
    registry.worksheet(problem).draw(page, cases)
    bold = [t.get_text() for t in page.figure.artists if hasattr(t, "get_text") and t.get_weight() == "bold"]
    assert bold == answers.split()
