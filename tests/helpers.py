import html
import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

from aula.cli import main

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))


def aula(*arguments, stdin=b"", **options):
    command = [sys.executable, "-m", "aula", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, **options)


def check(*arguments):
    """The rows of `aula check`, by student. It runs in this process."""
    with redirect_stdout(io.StringIO()) as said:
        main(["check", *map(str, arguments), "--json"])
    rows = json.loads(said.getvalue())
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def shown(widget):
    """The text that a widget puts on the page, with its pictures' alt text."""
    if widget.layout.display == "none":
        return ""
    if hasattr(widget, "children"):
        return " ".join(map(shown, widget.children))
    if hasattr(widget, "film"):
        return words(widget.film["opening"])
    return words(widget.value) if type(widget).__name__ == "HTML" else widget.description


def words(markup):
    with_alt = re.sub(r'<img [^>]*alt="([^"]*)"[^>]*>', r" \1 ", markup)
    return html.unescape(re.sub("<[^>]+>", "", with_alt)).replace("\xa0", " ")


def edited(source, *changes):
    """The source with each (old, new) pair applied."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source
