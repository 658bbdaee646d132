"""What the students' pages and the class's share. Each page is one file, with no script."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from aula.core.text import Text

OURS = '<meta name="generator" content="Aula">'
STYLE = Path(__file__).with_name("page.css")


def document(text: Text, title: str, parts: Iterable[bytes]) -> bytes:
    """The parts are encoded already: a large class's pages take several times the memory as text."""
    head = (
        f'<!doctype html>\n<html lang="{text.language}"><head><meta charset="utf-8">{OURS}'
        f'<meta name="viewport" content="width=device-width"><title>{escape(title)}</title>'
        f"<style>{STYLE.read_text(encoding='utf-8')}</style></head>\n<body>"
    )
    return b"\n".join([encoded(head), *parts, b"</body></html>\n"])


def encoded(html: str) -> bytes:
    return html.encode(errors="replace")


def table(heads: Iterable[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{cell}</th>" for cell in heads)
    body = "\n".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
