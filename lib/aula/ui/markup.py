"""Pieces of HTML. Colours are inline, because a saved output has no style sheet; the classes are
for front/desk.css, which lays out a live one.

Arguments called `body` are HTML already; all other text is escaped here.
"""

from collections.abc import Mapping, Sequence
from html import escape

from aula.ui.picture import DPI, Picture

NOTES = {  # sign, border, background
    "good": ("✓", "#00795a", "#e2f5ee"),
    "bad": ("✗", "#c65400", "#ffeedd"),
    "info": ("ℹ", "#0072b2", "#e6f2fb"),
    "run": ("▶", "#0072b2", "#e6f2fb"),
}
MARKED = "background-color:#ffe066;color:#111111;font-weight:bold"
CODE = "background-color:#ffffff;color:#111111;padding:0 3px;font-size:inherit;display:inline-block"
PRE = (
    "margin:0;padding:3px 6px;border:1px solid #999999;background-color:#f7f7f7;color:#111111;"
    "font-family:monospace;line-height:1.3;white-space:pre-wrap;overflow-wrap:anywhere;"
    "word-break:normal;overflow:auto;position:relative"
)


def block(body: str, style: str = "", classes: str = "") -> str:
    """The first two classes keep MathJax from reading a user's `$x$` as a formula."""
    body = body.replace("<code>", f'<code style="{CODE}">')
    return f'<div class="tex2jax_ignore mathjax_ignore {classes}" style="{style}">{body}</div>'


def note(kind: str, body: str) -> str:
    sign, border, background = NOTES[kind]
    style = f"padding:4px 10px;border-left:6px solid {border};background-color:{background}"
    return block(f"<b>{sign}</b> {body}", f"{style};color:#111111;overflow-wrap:anywhere")


def pre(body: str) -> str:
    return f'<pre style="{PRE};text-indent:2ch hanging each-line">{body}</pre>'


def titled(title: str, body: str) -> str:
    return stack(f"<b>{escape(title)}</b>", body)


def fold(title: str, body: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{body}</details>"


def stack(*bodies: str) -> str:
    return block("".join(bodies), classes="aula-stack")


def columns(*bodies: str, classes: str = "") -> str:
    """Side by side. `classes` may hold `aula-wraps`, to stack them in a narrow window, and
    `aula-aside`, to give the last only the width that it needs."""
    return block("".join(map(stack, bodies)), "display:flex;column-gap:12px", f"aula-split {classes}")


def listing(lines: Sequence[str], first: int = 1, *marked: int | None) -> str:
    """Source code, numbered from `first`, with these line numbers marked."""
    digits = len(str(first + len(lines) - 1))
    hanging = f"display:block;padding-left:{digits + 10}ch;text-indent:-{digits + 10}ch"
    rows = []
    for number, line in enumerate(lines, first):
        sign, look, name = ("▶", MARKED, "aula-current") if number in marked else (" ", "", "")
        gutter = f'<span style="color:#595959;user-select:none">{number:{digits}}{sign}</span>'
        rows.append(f'<span class="{name}" style="{hanging};{look}">{gutter}{escape(line)}\n</span>')
    return f'<pre style="{PRE}">{"".join(rows)}</pre>'


def quoted_line(title: str, code: str, number: int) -> str:
    return titled(title, listing([shorten(code, most_characters=200)], number, number))


def variables(title: str, values: Mapping[str, object]) -> str:
    pairs = ", ".join(
        f'<code style="{CODE};display:inline">{escape(name)}&nbsp;=&nbsp;{escape(str(value))}</code>'
        for name, value in values.items()
    )
    return block(f"<b>{escape(title)}</b> {pairs or '—'}", "font-size:14px;overflow-wrap:anywhere")


def tally(body: str) -> str:
    """A player's running totals, which a low window leaves out."""
    return block(body, "font-size:14px", "aula-tally")


def image(picture: Picture) -> str:
    width, height = (pixels * 100 // DPI for pixels in picture.image.size)
    return (
        f'<img src="data:image/png;base64,{picture.png}" alt="{escape(picture.alt)}" '
        f'width="{width}" height="{height}" decoding="sync" style="display:block;max-width:100%;height:auto">'
    )


def shorten(text: str, most_lines: int = 60, most_characters: int = 400) -> str:
    """Text that a page can hold. `…` stands wherever something is left out."""
    lines = text.rstrip("\n").split("\n", most_lines)
    lines[most_lines:] = ["…"] if len(lines) > most_lines else []
    return "\n".join(
        line if len(line) <= most_characters else line[:most_characters].rsplit(" ", 1)[0] + " …"
        for line in lines
    )
