"""Plain explanations of Python's common errors."""

from aula.core.text import clip
from aula.judge.verdict import Note

SYNTAX = {  # a piece of Python's own message -> ours
    "expected ':'": "colon",
    "unterminated": "quote",
    "never closed": "bracket",
    "unmatched": "bracket",
    "does not match": "bracket",
    "'=='": "equals",
    "Missing parentheses": "print",
    "invalid character": "character",
    "non-printable": "character",
}
CRASHES = {
    "NameError": "name",
    "UnboundLocalError": "local",
    "IndexError": "index",
    "ZeroDivisionError": "zero",
    "EOFError": "eof",
    "FileNotFoundError": "file",
    "ModuleNotFoundError": "module",
    "RecursionError": "recursion",
    "AttributeError": "attribute",
    "UnsupportedOperation": "mode",
}
CRASH_MESSAGES = {
    "invalid literal for int()": "int",
    "not 'list'": "int_of_list",
    "'list' and 'int'": "int_of_list",
    "'int' and 'list'": "int_of_list",
    "'NoneType'": "none",
    "write() argument must be str": "write",
    "indices must be integers": "float_index",
    "'float' object cannot be interpreted": "float_index",
    "values to unpack": "unpack",
    "closed file": "mode",
}


def explain_syntax(error: SyntaxError) -> Note:
    if isinstance(error, IndentationError):
        return Note("syntax.indent")
    return Note("syntax." + next((key for piece, key in SYNTAX.items() if piece in error.msg), "other"))


def explain_crash(kind: str, message: str, name: str = "") -> Note:
    key = CRASHES.get(kind) or next((key for piece, key in CRASH_MESSAGES.items() if piece in message), None)
    if key is None and kind == "TypeError" and "str" in message and "int" in message:
        key = "text_and_number"
    if key == "name" and name in ("true", "false", "none"):
        key = "capital"
    return Note(f"crash.{key or 'other'}", kind=kind, name=clip(name), message=clip(message, 120))
