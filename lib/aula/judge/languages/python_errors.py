"""Plain explanations of Python's common errors: the judge's, and those of any cell of a lesson."""

import ast
import builtins
import keyword
import re
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from aula.core.text import clip
from aula.judge.compare import without_accents
from aula.judge.verdict import Note

BUILTINS = [name for name in dir(builtins) if name[0].islower()]
# Our message's key, for a pattern in Python's message and one in the line. The first that fits counts.
SYNTAX = [
    ("space", "U\\+00A0|U\\+200B", ""),
    ("character", "invalid character|non-printable", ""),
    ("quote", "unterminated", ""),
    ("bracket", "never closed|unmatched|does not match opening", ""),
    ("no_body", "expected an indented block", ""),
    ("indent", "indent|tabs and spaces", ""),
    ("print", "Missing parentheses", ""),
    ("return", "'return' outside", ""),
    ("break", "'break' outside|'continue' not properly", ""),
    ("sign_order", "", r"=<|=>|=!(?!=)|[<>!] =(?!=)"),
    ("elif", "", r"^\s*(else\s*if\b|else\s+[^:\s].*:\s*$)"),
    ("and_or", "", r"&&|\|\|"),
    ("increment", "", r"[\w\]](\+\+|--)\s*;?\s*$"),
    ("equals", "'=='|invalid syntax", r"^\s*(if|elif|while|return|assert)\b[^(]*?(?<![=<>!])=(?!=)"),
    ("target", "cannot assign to", r"^(?!\s*(if|elif|while|for)\b)"),
    ("equals", "'=='", ""),
    ("colon", "expected ':'|invalid syntax", r"^\s*(if|elif|else|for|while|def|with)\b[^:]*$"),
    ("colon", "expected ':'", r"[^:\s]\s*$"),
    ("lone_else", "", r"^\s*(else\s*:|elif\b[^=]*:)\s*$"),
    ("comma", "forgot a comma", ""),
]
# Our message's key, for a pattern in "Kind: message". A group gives the name that ours quotes.
CRASHES = [
    ("name", r"^NameError"),
    ("local", r"^UnboundLocalError: [^']*'(\w+)'"),
    ("none", r"'NoneType'"),
    ("no_call", r"'(?:builtin_function_or_method|function|method)'"),
    ("attribute", r"^AttributeError"),
    ("not_callable", r"object is not callable"),
    ("empty", r"^IndexError: pop from empty|^ValueError: (?:max|min)\(\).* empty"),
    ("index", r"^IndexError"),
    ("zero", r"^ZeroDivisionError"),
    ("eof", r"^EOFError"),
    ("file", r"^FileNotFoundError"),
    ("module", r"^ModuleNotFoundError"),
    ("import", r"^ImportError: cannot import name '(\w+)'"),
    ("recursion", r"^RecursionError"),
    ("key", r"^KeyError: (.*)"),
    ("assert", r"^AssertionError"),
    ("too_big", r"^MemoryError|^OverflowError|Exceeds the limit"),
    ("mode", r"^UnsupportedOperation|closed file"),
    ("absent", r"^ValueError: .*not in list"),
    ("step", r"range\(\) arg 3"),
    ("int", r"invalid literal for int\(\)"),
    ("arguments", r"^TypeError: (?:[\w.<>]+\.)?(\w+)(?:\(\))? (?:missing|takes|got|expected)"),
    ("write", r"write\(\) argument must be str"),
    ("join", r"sequence item \d+: expected str"),
    ("unpack", r"values to unpack|cannot unpack"),
    ("not_iterable", r"'(?:int|float|bool)' (?:object )?is not (?:iterable|a container)"),
    (
        "not_a_list",
        r"'(?:int|float|bool)' (?:object is not subscriptable|has no len|object does not support)",
    ),
    ("frozen", r"'(?:str|tuple|range)' object does not support item"),
    ("float_index", r"indices must be integers.* not '?float|'float' object cannot be interpreted"),
    ("range_of_list", r"'list' object cannot be interpreted"),
    (
        "int_of_list",
        r"""not '?list|'list' and '(?:int|str)'|'(?:int|str)' and 'list'|concatenate list \(not""",
    ),
    ("text_and_number", r"""^TypeError.*(?:\bstr\b.*\bint|\bint.*\bstr\b|string formatting|non-int)"""),
]
TYPES = {"list": list, "str": str, "dict": dict}


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    name: str = ""  # the missing variable, attribute, module or file
    code: str = ""  # the line that failed
    variables: Collection[str] = ()  # the program's names that hold a value
    functions: Collection[str] = ()  # its other names; for an AttributeError, the attributes that exist


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "program", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def line_of(source: str, number: int) -> str:
    lines = source.split("\n")
    return lines[number - 1] if 0 < number <= len(lines) else ""


def explain_syntax(error: SyntaxError, source: str) -> Note:
    code = re.sub(r""""[^"]*"|'[^']*'|#.*""", "", line_of(source, error.lineno or 0))
    for key, in_message, in_code in SYNTAX:
        if re.search(in_message, error.msg) and re.search(in_code, code):
            return Note(f"syntax.{key}")
    first = re.match(r"\s*(\w+)(?:\s+[\w(\[]|\s*:\s*$)", code)
    if first and not keyword.iskeyword(first[1]) and (meant := similar(first[1], keyword.kwlist)):
        return Note("syntax.keyword", name=clip(first[1]), other=meant)
    return Note("syntax.other")


def explain_crash(crash: Crash) -> Note:
    cause, name, other = cause_of(crash)
    return Note(
        f"crash.{cause}", kind=crash.kind, name=clip(name), other=other, message=clip(crash.message, 120)
    )


def cause_of(crash: Crash) -> tuple[str, str, str | None]:
    """The kind of cause, the name involved, and a name that may have been meant."""
    said = f"{crash.kind}: {crash.message}"
    key, name, other = "other", crash.name, None
    for each, pattern in CRASHES:
        if found := re.search(pattern, said):
            key, name = each, found[1] if found.groups() else name
            break
    if key == "name" and name in ("true", "false", "none"):
        key = "capital"
    elif key == "name" and (other := similar(name, [*crash.variables, *crash.functions, *BUILTINS])):
        key = "misspelt"
    elif key == "local" and (other := similar(name, crash.variables)):
        key = "local_misspelt"
    elif key == "attribute" and (other := similar(name, [*crash.functions, *_attributes(crash.message)])):
        key = "attribute_misspelt"
    elif key == "not_callable":
        called = [word for word in re.findall(r"(?<![\w.])(\w+)\s*\(", crash.code) if word in crash.variables]
        if called:
            key, name = "shadowed" if called[0] in BUILTINS else "not_a_function", called[0]
    return key, name, other


def similar(name: str, names: Iterable[str]) -> str | None:
    """Another name that looks like this one, mistyped."""
    plain = {without_accents(each).lower(): each for each in sorted(names) if each != name and each[0] != "_"}
    typed = without_accents(name).lower()
    shuffled = [each for each in plain if sorted(each) == sorted(typed) and (len(each) > 2 or each == typed)]
    close = get_close_matches(typed, plain, n=1, cutoff=0.8) if len(typed) > 2 else []
    return next((plain[each] for each in [*shuffled, *close]), None)


def names_in(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The variables, and the functions, that a program defines anywhere."""
    nodes = list(ast.walk(tree))
    variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return variables, {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _attributes(message: str) -> list[str]:
    kind = re.match(r"'(\w+)' object", message)
    return dir(TYPES[kind[1]]) if kind and kind[1] in TYPES else []
