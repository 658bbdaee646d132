"""Plain explanations of Python's common errors: the judge's, and those of any cell of a lesson."""

import ast
import builtins
import keyword
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from io import TextIOWrapper

from aula.core.text import clip
from aula.judge.compare import without_accents
from aula.judge.verdict import Note

BUILTINS = [name for name in dir(builtins) if name[0].islower()]
# Our message's key, for a pattern in Python's message and one in the line, whose strings are emptied.
# The first row that fits counts, and its named groups fill the message's fields.
SYNTAX = [
    ("syntax.space", "U\\+00A0|U\\+200B", ""),
    ("syntax.character", "invalid character|non-printable", ""),
    ("syntax.apostrophe", "unterminated|invalid syntax", r"''[^\W\d][^']*'"),
    ("syntax.quote", "unterminated", ""),
    ("syntax.f_string", "^f-string", ""),
    ("syntax.bracket", "never closed|unmatched|does not match opening", ""),
    ("syntax.no_body", "expected an indented block", ""),
    ("syntax.extra_indent", "unexpected indent", ""),
    ("syntax.indent", "indent|tabs and spaces", ""),
    ("syntax.print", "Missing parentheses", ""),
    ("syntax.return", "'return' outside", ""),
    ("syntax.break", "'break' outside|'continue' not properly", ""),
    ("syntax.backslash", "line continuation|unicodeescape", ""),
    ("syntax.zero", "leading zeros", ""),
    ("syntax.digit", "invalid decimal literal", ""),
    ("syntax.file_name", "", r"\bopen\s*\(\s*\w+\.in\b"),
    ("syntax.then", "", r"^\s*(?:if|elif|while|for)\b.*\s(?P<name>then|do)\s*:?\s*$"),
    ("syntax.comment", "", r"^\s*(?://|/\*)"),
    ("syntax.sign_order", "", r"=<|=>|=!(?!=)|[<>!] =(?!=)|<>"),
    ("syntax.elif", "", r"^\s*(else\s*if\b|els?if\b(?<!elif)|else\s+[^:\s].*:\s*$)"),
    ("syntax.spoken", "", r"^\s*(?:if|elif|while)\b.*[=<>] *\w+ +(?P<name>sau|[sș]i|y|o|i) +[\w(]"),
    ("syntax.and_or", "", r"&&|\|\||!(?!=)"),
    ("syntax.for", "", r"^\s*for\b(?:(?!.*\bin\b)|.*\brange\s+\w)"),
    ("syntax.increment", "", r"[\w\]](\+\+|--)\s*;?\s*$"),
    ("compile.half_comparison", "", r"\b(?:and|or)\s*(?:[<>]|[=!]=)"),
    ("syntax.typed", "", r"^\s*(?P<name>int|float|long|bool|boolean|str|String|var|let)(?:\[\])?\s+\w"),
    ("syntax.def", "", r"^\s*def\b(?!\s+\w+\s*\()"),
    ("compile.reserved", "", r"^\s*(?P<name>in|is|as|or|del|pass|class|from|global|lambda)\s*=(?!=)"),
    ("syntax.equals", "'=='|invalid syntax", r"^\s*(if|elif|while|return|assert)\b[^(]*?(?<![=<>!])=(?!=)"),
    ("syntax.target", "cannot assign to|augmented assignment", r"^(?!\s*(if|elif|while|for)\b)"),
    ("syntax.equals", "'=='", ""),
    ("syntax.colon", "expected ':'|invalid syntax", r"^\s*(if|elif|else|for|while|def|with)\b[^:]*$"),
    ("syntax.colon", "expected ':'", r"[^:\s]\s*$"),
    ("syntax.lone_else", "", r"^\s*(else\s*:|elif\b(?:[^=]|[=<>!]=)*:)\s*$"),
    ("syntax.comma", "forgot a comma", ""),
    ("compile.value", "invalid syntax", r"[-+*/=<>]\s*(?:[,)\]]|:?\s*$)"),
]
BRACED = r"[\s}]*(?:if|elif|else|for|while|def)\b[^:]*(?<!in )(?<!= )\{\s*$"
NOT_INT = r"invalid literal for int\(\) with base 10: "
ADDING = r"""concatenate str \(not "(?:int|float|bool)"|for \+=?: '(?:int|float)' and 'str'"""
FUNCTION = r"'(?:builtin_function_or_method|function|method|type)'|type '\w+' is not subscriptable"
NUMBER = r"'(?:int|float|bool)'"
LIST = r"not '?list|(?:type|:) 'list'$|'list' and '(?:int|str)'|'(?:int|str)' and 'list'|concatenate list"
# The same for a crash. The first pattern is for "Kind: message".
CRASHES = [
    ("crash.print_file", r"'str' object has no attribute 'write'", r"\bfile\s*="),
    ("crash.not_a_file", r"'str' object has no attribute '(?P<name>write|read\w*|close)'", ""),
    ("crash.none", r"'NoneType'", ""),
    ("syntax.file_name", r"^NameError", r"\bopen\s*\(\s*\w+\.(?:out|txt)\b"),
    ("crash.map", r"map\(\) must have|'type' object is not iterable", r"\bmap\("),
    ("crash.map", r"'int' object is not callable", r"\bmap\(\s*int\("),
    ("crash.arguments", r"'str' object cannot be interpreted", r"\b(?P<name>open)\s*\([^()]*,[^()]*,"),
    ("crash.square_call", FUNCTION, r"\b(?P<name>len|range|print|input|int|max|min|sum|append|split)\s*\["),
    ("crash.uncalled", FUNCTION, r"(?P<name>\binput|(?<=\.)(?:read\w*|split|strip|pop))\b(?!\s*\()"),
    ("crash.no_call", FUNCTION, ""),
    ("crash.lazy", r"^(?:Type|Attribute)Error.*'(?P<name>map|filter|zip|set)'", ""),
    ("crash.lazy", r"^TypeError.*'list_reverseiterator'", r"(?P<name>reversed)"),
    ("crash.length", r"'(?:list|str)' object has no attribute '(?P<name>len|length|lenght|size)'", ""),
    ("crash.append", r"'list' object has no attribute '(?P<name>add|push|push_back)'", ""),
    ("crash.split", r"'(?:list|int)' object has no attribute '(?P<name>split|strip)'", ""),
    ("crash.join_order", r"'list' object has no attribute 'join'", ""),
    ("crash.text_as_list", r"'str' object has no attribute '(?P<name>append|sort|reverse|pop|remove)'", ""),
    ("crash.not_a_list", rf"{NUMBER} object has no attribute '(?:append|sort|reverse|pop|remove)'", ""),
    ("crash.empty", r"^IndexError: pop from empty|^ValueError: (?:max|min)\(\).* empty", ""),
    ("crash.zero", r"^ZeroDivisionError", ""),
    ("crash.import", r"^ImportError: cannot import name '(?P<name>\w+)'", ""),
    ("crash.recursion", r"^RecursionError", ""),
    ("crash.key", r"^KeyError: (?P<name>.*)", ""),
    ("crash.assert", r"^AssertionError", ""),
    ("crash.too_big", r"^MemoryError|^OverflowError|Exceeds the limit", ""),
    ("crash.file_to_write", r"^FileNotFoundError.*\.out'", r"open\s*\([^,]*\)"),
    ("crash.closed_file", r"closed file", ""),
    ("crash.not_writable", r"^UnsupportedOperation: not writable", ""),
    ("crash.not_readable", r"^UnsupportedOperation: (?:not readable|read)", ""),
    ("crash.mode", r"^ValueError: (?:invalid mode|must have exactly one)", ""),
    (
        "crash.file_as_text",
        r"^(?:Type|Attribute)Error.*TextIOWrapper'(?!.*(?:callable|'[Rr]e|'[Ww]r|'[Cc]l))",
        "",
    ),
    ("crash.absent", r"^ValueError: .*not in list", ""),
    ("crash.step", r"range\(\) arg 3", ""),
    ("crash.int_line", rf"{NOT_INT}'(?P<name>\d+(?: +|\\n)\d[\d ]*)", ""),
    ("crash.int_space", rf"{NOT_INT}' '", ""),
    ("crash.int_empty", rf"{NOT_INT}'(?:\\n)?'", ""),
    ("crash.int", rf"(?:{NOT_INT}|convert string to float: ).(?P<name>[^'\"]*)", ""),
    ("crash.int_split", r"^TypeError: int\(\) argument.*'list'", r"\.split\b"),
    ("crash.write", r"write\(\) argument must be str", ""),
    (
        "crash.arguments",
        r"^TypeError: (?:[\w.<>]+\.)?(?P<name>\w+)(?:\(\))? (?:missing|takes|got|expected)",
        "",
    ),
    ("crash.arguments", r"^TypeError: .*(?:invalid keyword argument for|for) (?P<name>\w+)\(\)$", ""),
    ("crash.join", r"sequence item \d+: expected str", ""),
    ("crash.unpack", r"values to unpack|cannot unpack", ""),
    ("crash.not_iterable", rf"{NUMBER} (?:object )?is not iterable", r"\bfor\b"),
    ("crash.needs_list", rf"{NUMBER} (?:object )?is not (?:iterable|a container)|join an iterable", ""),
    ("crash.not_a_list", rf"{NUMBER} (?:object is not subscriptable|has no len|object does not supp)", ""),
    ("crash.frozen", r"'(?:str|tuple|range)' object does not support item", ""),
    ("crash.float_index", r"indices must be integers.* not '?float|'float' object cannot be interp", ""),
    ("crash.float_index", r"slice indices must be|non-int of type 'float'", r"(?<!/)/(?!/)"),
    ("crash.tuple", r"concatenate tuple|(?:operand type|not supported).*'tuple'", ""),
    ("crash.separator", r"empty separator", ""),
    ("crash.comma_index", r"indices must be integers.* not '?tuple", ""),
    ("crash.range_of_list", r"'list' object cannot be interpreted", ""),
    ("crash.text_and_list", r'concatenate str \(not "list"|concatenate list \(not "str"', r"['\"]"),
    ("crash.add_to_list", r'concatenate list \(not "int"', r"\b(\w+)\s*=\s*\1\s*\+"),
    ("crash.int_of_list", LIST, ""),
    ("crash.needs_str", ADDING, r"""['"]\s*\+|\+=?\s*f?['"]"""),
    ("crash.needs_int", ADDING, r"\+=?\s*\d(?![^\[]*\])|\bsum\("),
    ("crash.needs_int", r"for \+=: '(?:int|float)' and 'str'", ""),
    ("crash.text_and_number", ADDING, ""),
    (
        "crash.format",
        r"string formatting|format string|format code|Replacement index|%d format",
        r"""['"]\s*(?:%|\.format)|\bf['"]""",
    ),
    ("crash.needs_int", r"(?:not supported|operand type|non-int|indices must|real number).*\bstr\b", ""),
    ("crash.needs_int", r"'str' object cannot be interpreted|string formatting", ""),
    ("crash.text_and_number", r"must be str(?: or None)?, not int|string as left operand, not int", ""),
    ("compile.operands", r"(?:not supported|operand type).*'(?P<name>\w+)' and '(?P<other>\w+)'", ""),
]
# What no row above explains, by its kind: in a program for the judge, and in a notebook's cell.
KINDS = {
    "NameError": ("crash.name", "crash.name_in_cell"),
    "UnboundLocalError": ("crash.local", "crash.local"),
    "AttributeError": ("crash.attribute", "crash.attribute"),
    "IndexError": ("crash.index", "crash.index"),
    "EOFError": ("crash.eof", "crash.no_more"),
    "FileNotFoundError": ("crash.file", "crash.file_in_cell"),
    "ModuleNotFoundError": ("crash.module", "crash.module_in_cell"),
}
TYPES = {"list": list, "str": str, "dict": dict, "_io.TextIOWrapper": TextIOWrapper}
MODULES = ("sys", "math", "random", "os", "time")


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    name: str  # the missing variable, attribute, module or file
    source: str
    line: int
    variables: Collection[str]  # the program's names that hold a value
    functions: Collection[str]  # its other names; for an AttributeError, the attributes that exist
    facts: Mapping[str, int]  # numbers and lengths at that moment: see the harness
    in_cell: bool = False

    @property
    def said(self) -> str:
        return clip(f"{self.kind}: {self.message}".removesuffix(": "), 240)

    @property
    def code(self) -> str:
        return bare(line_of(self.source, self.line))

    @property
    def called(self) -> str:
        """The variable that the line tried to call, if that is what went wrong."""
        words = re.findall(r"(?<![\w.])(\w+)\s*\(", self.code) if "is not callable" in self.message else []
        return next((word for word in words if word in self.variables), "")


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


def bare(code: str) -> str:
    """A line with its strings emptied and without its comment."""
    return re.sub(r"""(["']).*?\1|#.*""", lambda found: 2 * (found[1] or ""), code)


def first_fit(rows: Iterable[tuple[str, str, str]], message: str, code: str) -> Note | None:
    for key, in_message, in_code in rows:
        if (said := re.search(in_message, message)) and (seen := re.search(in_code, code)):
            groups = said.groupdict() | seen.groupdict()
            return Note(key, **{name: clip(value) for name, value in groups.items()})
    return None


def explain_syntax(error: SyntaxError, source: str) -> Note:
    code = bare(line_of(source, error.lineno or 0))
    if any(re.match(BRACED, bare(line)) for line in source.split("\n")[: error.lineno]):
        return Note("syntax.braces")
    if note := first_fit(SYNTAX, error.msg, code):
        return note
    if words := re.match(r"\s*(\w+(?: \w+)+)\s*[-+]?=[^=:]*$", code):
        return Note("compile.bad_name", name=clip(words[1]))
    first = re.match(r"\s*(\w+)(?:\s+[\w(\[]|\s*:\s*$|\s*\(.*:\s*$)", code)
    if first and not keyword.iskeyword(first[1]) and (meant := similar(first[1], keyword.kwlist)):
        return Note("syntax.keyword", name=clip(first[1]), other=meant)
    pairs = re.findall(r"(\w+|[)\]]) +(?=(\w+))", code)
    if any(not any(map(keyword.iskeyword, pair)) for pair in pairs):
        return Note("syntax.comma")
    return Note("syntax.other")


def explain_crash(crash: Crash) -> Note:
    note = first_fit(CRASHES, crash.said, crash.code)
    for look in _unknown_name, _misspelt_attribute, _wrong_call, _outside_a_list, _pause:
        note = note or look(crash)
    if not note and crash.kind in KINDS:
        return Note(KINDS[crash.kind][crash.in_cell], name=clip(_name(crash)))
    return note or Note("crash.other", message=clip(crash.said, 140))


def _name(crash: Crash) -> str:
    quoted = re.search(r"'(\w+)'", crash.message)
    return crash.name or (quoted[1] if quoted else "")


def _unknown_name(crash: Crash) -> Note | None:
    if crash.kind not in ("NameError", "UnboundLocalError"):
        return None
    name, lines = _name(crash), [bare(line) for line in crash.source.split("\n")]
    word = re.escape(name)

    def uses(each: str) -> int:
        return sum(bool(re.search(rf"\b{re.escape(each)}\b", line)) for line in lines)

    other = similar(name, [*crash.variables, *crash.functions, *BUILTINS])
    if other and name in crash.variables and (other in BUILTINS or min(uses(name), uses(other)) > 1):
        other = None  # both are names in their own right
    if crash.kind == "UnboundLocalError":
        if other:
            return Note("crash.local_misspelt", name=name, other=other)
        return Note("crash.outer", name=name) if any(re.match(rf"{word}\s*=", x) for x in lines) else None
    if name in ("true", "false", "none"):
        return Note("crash.capital")
    if any(re.match(rf"def\s+{word}\b", line) for line in lines[crash.line :]):
        return Note("crash.before_def", name=name)
    if name in MODULES and re.search(rf"\b{word}\.", crash.code):
        return Note("compile.import", name=name, other=f"import {name}")
    if other:
        return Note("crash.misspelt", name=clip(name), other=other)
    if re.search(rf"\b{word}\s*(?:[-+*]=|=\s*{word}\s*[-+*])", crash.code):
        return Note("crash.counter", name=clip(name))
    if name in crash.variables:
        return Note("crash.unset", name=clip(name))
    if name in ("SI", "NO", "DA", "NU"):
        return Note("crash.quotes", name=name)
    return None


def _misspelt_attribute(crash: Crash) -> Note | None:
    if crash.kind == "AttributeError" and (
        other := similar(crash.name, [*crash.functions, *_attributes(crash.message)])
    ):
        return Note("crash.attribute_misspelt", name=clip(crash.name), other=other)
    return None


def _wrong_call(crash: Crash) -> Note | None:
    if name := crash.called:
        return Note("crash.shadowed" if name in BUILTINS else "crash.not_a_function", name=name)
    return Note("crash.not_callable") if "is not callable" in crash.message else None


def _outside_a_list(crash: Crash) -> Note | None:
    """The first `name[position]` of the line that, with the values of that moment, does not exist."""
    if crash.kind != "IndexError":
        return None
    for name, position in re.findall(r"(?<![\w.])(\w+)\[([^\[\]:]+)\]", crash.code):
        length, index = crash.facts.get(f"len({name})"), _sum(position, crash.facts)
        if length == 0 and "assignment" in crash.message:
            return Note("crash.fill_empty", name=name)
        if length == 0:
            return Note("crash.is_empty", name=name)
        if length and index is not None and not -length <= index < length:
            return Note("crash.position", name=name, index=index, last=length - 1)
    return None


def _sum(expression: str, facts: Mapping[str, int]) -> int | None:
    """The value of something like `len(ma) - i + 1`."""
    total = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", expression.replace(" ", "")):
        value = int(term) if re.fullmatch(r"[0-9]{1,18}", term) else facts.get(term)
        if value is None:
            return None
        total += -value if sign == "-" else value
    return total


def _pause(crash: Crash) -> Note | None:
    """A last `input()` whose answer nothing uses."""
    below = "".join(bare(line) for line in crash.source.split("\n")[crash.line :])
    unused = r"\s*input\s*\(" if below.strip() else r"\s*input\s*\(|\w+\s*=\s*input\s*\([^()]*\)\s*$"
    if crash.kind == "EOFError" and "input" not in below and re.match(unused, crash.code):
        return Note("crash.pause")
    return None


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
    kind = re.match(r"'([\w.]+)' object", message)
    return dir(TYPES[kind[1]]) if kind and kind[1] in TYPES else []
