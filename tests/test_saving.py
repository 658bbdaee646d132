"""No command loses a file, or leaves half of one."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from aula import cola
from aula.cli import main
from aula.core.cases import NOTEBOOKS
from helpers import aula, check, contents, lay_out
from lessons.cola import LOOPS

text = cola.PROBLEM.text
posix = pytest.mark.skipif(not psutil.POSIX, reason="needs POSIX's signals, limits or links")
COMMANDS = {
    "m.csv": ["check", "cola", "a.py", "--csv"],
    "s.pdf": ["worksheet", "cola", "-o"],
    "l.html": ["export", str(NOTEBOOKS / "cola.es.ipynb"), "-o"],
    "x.ans": ["solve", "cola", "a.in", "-o"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, {"a.py": LOOPS, "a.in": "2 2 1", "kendama.in": "1 9"}))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_differing_earlier_file_is_kept(name, tmp_path, capsys):
    path, command = tmp_path / name, [*COMMANDS[name], name]
    assert main(command) == 0
    ours = path.read_bytes()
    path.write_bytes(ours + b"mine")
    before = contents(tmp_path)
    assert main(command) == 0
    kept = f"{path.stem}.old-1{path.suffix}"
    assert capsys.readouterr().err == text("saving.kept", name=name, kept=kept) + "\n"
    after = contents(tmp_path)
    assert (after[kept], after.keys() - before.keys(), after[name][-4:]) == (
        ours + b"mine",
        {kept},
        ours[-4:],
    )


def test_the_same_file_again_is_no_news_and_another_gets_another_name(tmp_path, capsys):
    for earlier in (None, "one", "two", "one", None):
        lay_out(tmp_path, {"x.ans": earlier} if earlier else {})
        assert main([*COMMANDS["x.ans"], "x.ans"]) == 0
    assert {path.name: path.read_text() for path in tmp_path.glob("x.old*")} == {
        "x.old-1.ans": "one",
        "x.old-2.ans": "two",
    }
    assert len(capsys.readouterr().err.splitlines()) == 3


@pytest.mark.parametrize(
    ("command", "name", "existing"),
    [
        ("s.pdf", "work.ipynb", {"work.ipynb": '{"cells": []}'}),
        ("s.pdf", "s.pdf", {"s.key.pdf": "notes"}),
        ("s.pdf", "s.pdf", {"s.pdf/inside": ""}),
        ("l.html", "l.html", {"l.html": '{"a": "<html>"}'}),
        ("m.csv", "b.txt", {"b.txt": LOOPS}),
        ("m.csv", "m.csv", {"m.csv": b"PK\3\4\0"}),
    ],
)
def test_a_file_of_another_kind_is_refused(command, name, existing, tmp_path, capsys):
    before = contents(lay_out(tmp_path, existing))
    assert main([*COMMANDS[command], name]) == 2
    assert contents(tmp_path) == before
    assert (
        capsys.readouterr().err == text("saving.other_kind", name=next(iter(existing)).split("/")[0]) + "\n"
    )


def test_a_kept_spreadsheet_is_no_student(tmp_path):
    folder = lay_out(tmp_path / "clase", {"Ana.py": LOOPS, "Leo.py": LOOPS, "m.csv": "mine"})
    for _ in range(2):
        assert check("cola", folder, "--csv", folder / "m.csv").keys() == {"Ana", "Leo"}
    assert (folder / "m.old-1.csv").read_text() == "mine"


def test_only_an_edited_feedback_page_is_kept(tmp_path):
    for source, note in ((LOOPS, ""), ("print(1)", ""), (LOOPS, "<p>Bien</p>")):
        lay_out(tmp_path, {"a.py": source})
        if note:
            edited = (tmp_path / "f" / "a.html").read_bytes().replace(b"</h1>", b"</h1>" + note.encode())
            lay_out(tmp_path, {"f/a.html": edited})
        main(["check", "cola", "a.py", "--feedback", "f"])
    kept = {name: page for name, page in contents(tmp_path / "f").items() if name.endswith(".old-1.html")}
    assert kept == {"a.old-1.html": edited}


def test_a_missing_folder_is_named_as_the_cause(capsys):
    assert main([*COMMANDS["x.ans"], "no/x.ans"]) == 2
    assert capsys.readouterr().err == text("saving.no_folder", name=f"no{os.sep}x.ans") + "\n"


def on_a_full_disk(room, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return aula(*arguments, preexec_fn=limit, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})


@posix
def test_a_full_disk_leaves_the_old_file_and_no_half_of_a_new_one(tmp_path):
    before = contents(lay_out(tmp_path, {"kendama.out": "7\n", "x.ans": "a longer old answer"}))
    done = on_a_full_disk(1, "solve", "kendama")
    assert (done.returncode, "loc pe disc" in done.stderr.decode()) == (2, True)
    done = on_a_full_disk(5, *COMMANDS["x.ans"], "x.ans")
    assert (done.returncode, done.stderr.decode()) == (2, text("saving.full", name="x.ans") + "\n")
    assert on_a_full_disk(9999, "lab", "copy", "--no-launch").returncode == 2
    assert contents(tmp_path) == before
    assert aula("lab", "copy", "--no-launch").returncode == 0
    assert json.loads((tmp_path / "copy" / "cartes.ca.ipynb").read_bytes())["cells"]


@posix
def test_a_link_a_files_rights_and_a_device_stay_what_they_are(tmp_path):
    real = lay_out(tmp_path, {"shared/out": ""}) / "shared" / "out"
    real.chmod(0o640)
    (tmp_path / "kendama.out").symlink_to(real)
    assert main(["solve", "kendama"]) == 0
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("9\n", 0o640)
    assert b'"a.py";"Aceptado"' in aula(*COMMANDS["m.csv"], "/dev/stdout").stdout


@posix
@pytest.mark.parametrize("send", [(os.killpg, "SIGINT"), (os.kill, "SIGTERM")] if psutil.POSIX else [None])
def test_an_interrupted_check_keeps_its_rows_and_leaves_nothing_behind(send, tmp_path):
    record, scratch = tmp_path / "pids", tmp_path / "temp"
    waits = (
        f"import os, time\nprint(os.getpid(), file=open({str(record)!r}, 'a'), flush=True)\ntime.sleep(99)"
    )
    lay_out(tmp_path, {"b.py": waits, "c.py": LOOPS})
    scratch.mkdir()
    process = subprocess.Popen(
        [sys.executable, "-m", "aula", "check", "cola", "a.py", "b.py", "c.py", "--json", "--csv", "m.csv"],
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    )
    while process.poll() is None and not (record.exists() and record.read_text()):
        time.sleep(0.05)
    send[0](process.pid, getattr(signal, send[1]))
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err.decode()) == (130, text("marking.stopped", done=1, total=3) + "\n")
    assert [(row["file"], row["verdict"]) for row in json.loads(out)] == [("a.py", "accepted")]
    assert len((tmp_path / "m.csv").read_text(encoding="utf-8").splitlines()) == 2
    assert list(scratch.iterdir()) == []
    assert not any(psutil.pid_exists(int(pid)) for pid in record.read_text().split())


def test_a_students_file_never_runs_outside_the_judge(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    lay_out(
        tmp_path, {f"{name}.py": trap for name in ("random", "json", "argparse", "dataclasses", "psutil")}
    )
    done = aula("check", "cola", "a.py")
    assert (done.returncode, (tmp_path / "ran").exists()) == (0, False)
