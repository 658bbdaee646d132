"""Pieces of HTML. Styles are inline, because an untrusted notebook loses its <style> tags.

Arguments called `body` are HTML already; all other text is escaped here.
"""

from collections.abc import Sequence
from html import escape

from aula.ui.style import DPI, Picture, base64_png

NOTES = {  # sign, border, background
    "good": ("✓", "#00795a", "#e2f5ee"),
    "bad": ("✗", "#c65400", "#ffeedd"),
    "info": ("ℹ", "#0072b2", "#e6f2fb"),
}
MARKED = "background-color:#ffe066;color:#111111;font-weight:bold"
CODE = "background-color:#ffffff;color:#111111;padding:0 3px;font-size:inherit"
PRE = (
    "margin:2px 0 6px;padding:6px 8px;border:1px solid #999999;background-color:#f7f7f7;color:#111111;"
    "font-family:monospace;font-size:15px;line-height:1.35;white-space:pre-wrap;overflow-wrap:anywhere;"
    "word-break:normal;max-height:520px;overflow:auto;text-indent:2ch hanging each-line"
)


def block(body: str, style: str = "") -> str:
    """The class keeps MathJax from reading a user's `$x$` as a formula."""
    body = body.replace("<code>", f'<code style="{CODE}">')
    style = f"font-size:16px;line-height:1.4;{style}"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{body}</div>'


def note(kind: str, body: str) -> str:
    sign, border, background = NOTES[kind]
    style = f"margin:4px 0;padding:6px 10px;border-left:6px solid {border};background-color:{background}"
    return block(f"<b>{sign}</b> {body}", f"{style};color:#111111;overflow-wrap:anywhere")


def pre(body: str) -> str:
    return f'<pre style="{PRE}">{body}</pre>'


def titled(title: str, body: str) -> str:
    return block(f"<b>{escape(title)}</b>{body}")


def columns(*bodies: str) -> str:
    cells = "".join(
        f'<div style="flex:1 1 240px;min-width:0;margin-right:10px">{body}</div>' for body in bodies
    )
    return f'<div style="display:flex;flex-wrap:wrap">{cells}</div>'


def listing(lines: Sequence[str], current: int | None = None) -> str:
    """Source code, with the line at index `current` marked."""
    rows = [
        f'<span style="{MARKED}">▶ {escape(line)}</span>' if index == current else f"  {escape(line)}"
        for index, line in enumerate(lines)
    ]
    return pre("\n".join(rows))


def image(picture: Picture) -> str:
    width, height = (pixels * 100 // DPI for pixels in picture.image.size)
    return (
        f'<img src="data:image/png;base64,{base64_png(picture.image)}" alt="{escape(picture.alt)}" '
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
