"""Plain explanations of javac's and the JVM's common errors."""

import re
from dataclasses import replace

from aula.core.text import clip
from aula.judge.languages.compiled_errors import (
    COMMON,
    GRAMMAR,
    NUMBER,
    Complaint,
    Rule,
    misspelt_keyword,
    own_words,
    unknown_name,
    unpaired,
)
from aula.judge.languages.python_errors import similar
from aula.judge.verdict import Finding, Note, Refused, Status

PACKAGES = {
    "java.util": "Scanner Arrays ArrayList List LinkedList Collections HashMap Map HashSet Set TreeSet "
    "TreeMap Queue Deque ArrayDeque Stack StringTokenizer Locale Random Comparator",
    "java.io": "BufferedReader InputStreamReader IOException File FileReader FileWriter PrintWriter "
    "BufferedWriter FileNotFoundException PrintStream",
}
LIBRARY = "String System Math Integer StringBuilder int long double boolean void true false null return"
MEMBERS = (
    "out in println print printf nextInt nextLong nextLine next hasNext hasNextInt close length size add get "
    "set remove contains isEmpty parseInt valueOf toString split trim charAt equals substring append "
    "readLine max min abs MAX_VALUE MIN_VALUE"
)
INSTEAD = {
    "print": "System.out.print",
    "println": "System.out.println",
    "bool": "boolean",
    "len": "length",
    "max": "Math.max",
    "min": "Math.min",
    "abs": "Math.abs",
    "parseInt": "Integer.parseInt",
}
NEWER = [
    Rule("compile.newer_java", r"preview feature|not supported in -source"),
    Rule("compile.newer_java", r"class, interface", program=r"\A(?![\s\S]*\bclass\b)[\s\S]*\bvoid\s+main\b"),
    Rule("compile.newer_java", r"symbol: +variable IO\b"),
    Rule("compile.newer_java", "expected", r"^\s*import\s+module\s"),
]
LETTERS = [
    Rule("syntax.space", r"illegal character: '\\u(?:00a0|200b|feff)"),
    Rule("compile.instead", r"illegal character: '(?P<name>#)'", r"#(?!include)", other="//"),
    Rule("compile.character", r"illegal character"),
    Rule("syntax.quote", r"unclosed string"),
    Rule("compile.single_quotes", r"(?:unclosed|empty) character literal|illegal line end"),
    Rule("compile.comment", r"unclosed comment"),
    Rule("compile.backslash", r"illegal escape"),
]
UNPARSED = r"^(?!incompatible).*\bexpected|^illegal (?:start|')|^not a statement|^reached end|^'|^orphaned"
SYNTAX = [
    Rule("compile.instead", "", r"[\w)\]]\s+(?P<name>and)\s", other="&&"),
    Rule("compile.instead", "", r"[\w)\]]\s+(?P<name>or)\s", other="||"),
    Rule("compile.instead", "", r"\(\s*(?P<name>not)\s", other="!"),
    *COMMON,
    Rule("compile.new_array", "", rf"(?<!new )\b{NUMBER}\s*(?:\w+\s*)?\[\s*\w|new {NUMBER}\s*\("),
    Rule("compile.nested", "^illegal start of expr", r"^\s*(?:public|private|static)\b.*\)\s*\{?\s*$"),
    Rule("compile.nested", "^';' expected", rf"^\s*(?:void|boolean|{NUMBER})\s+\w+\s*\(.*\)\s*\{{"),
    Rule("compile.semicolon", r"^(?:';'|<identifier>) expected", rest=r"^\s*$"),
    Rule("compile.parameter_type", r"^<identifier> expected", r"\b(?:static|void)\b[^=]*\(", r"^[,)]"),
    Rule("compile.type_in_call", r"^'.class' expected", r"\w\([^;]*(?:\bint\b|\w\[\]\s*[,)])[^;]*;\s*$"),
    Rule("compile.value", r"^'.class' expected", r"\w\[\]"),
    Rule("compile.not_statement", r"^not a statement"),
    Rule("compile.plus", r"^'\)'(?: or ',')? expected", r'"\s*\w|[\w)\]]\s*"\s+"'),
    Rule("compile.between", r"^'[;)]'(?: or ',')? expected", rest=r'^\s*[\w"]'),
    Rule("compile.value", r"^illegal start of expr", rest=r"^[;),]"),
    Rule("compile.syntax", ""),
]
# Where no method is open.
OUTSIDE = [
    Rule("compile.outside", r"^class, interface"),
    Rule("compile.outside", "", r"^\s*(?:(?:if|for|while|return)\b|[\w.]+\s*(?:\(|=|\+\+))"),
]
SYMBOL = r"symbol: +\w+ "
CONVERT = r"incompatible types: (?:bad type.*\n[\s\S]*? {4})?"
MEANING = [
    Rule("compile.instead", rf"{SYMBOL}(?P<name>(?:length|size)(?:\(\))?)\n.*\[\]$", other="length"),
    Rule("compile.instead", rf"{SYMBOL}(?P<name>length|size(?:\(\))?)\n.*type String$", other="length()"),
    Rule("compile.instead", rf"{SYMBOL}(?P<name>length(?:\(\))?|size)\n.*List<", other="size()"),
    Rule("compile.instead", r"^(?P<name>size) has private access", other="size()"),
    Rule("compile.instead", rf"{SYMBOL}(?P<name>append|push)\(.*\n.*List<", other="add"),
    Rule("compile.instead", rf"{SYMBOL}(?P<name>nextString)\(", other="next"),
    Rule("crash.attribute_misspelt", rf"{SYMBOL}(?P<name>lenght)\b.*\n.*\[\]$", other="length"),
    Rule("compile.array_method", rf"{SYMBOL}(?P<name>\w+)\(.*\n.*\[\]$"),
    Rule("compile.call", r"symbol: +variable (?P<name>next\w*|readLine|println|close)\n(?!.*: class \w+$)"),
    Rule("compile.new", r"symbol: +method (?P<name>Scanner|ArrayList|StringBuilder|File|PrintWriter)\("),
    Rule("compile.instead", r"^package (?P<name>system) does not", other="System"),
    Rule("compile.package", r"^package |^cannot find symbol", r"^\s*import\s+(?P<name>[\w.*]+)"),
    Rule("compile.twice", r"^(?:variable|method) (?P<name>\w+).* is already defined"),
    Rule("compile.no_value", r"^variable (?P<name>\w+) might not have been init"),
    Rule("compile.constant", r"final variable (?P<name>\w+)"),
    Rule("compile.no_return", r"^missing return statement"),
    Rule("compile.void_return", r"unexpected return value"),
    Rule("compile.empty_return", r"missing return value"),
    Rule("compile.return_type", r"return type required"),
    Rule("compile.no_body", r"^missing method body"),
    Rule("compile.unreachable", r"^unreachable statement"),
    Rule("compile.static", r"^non-static \w+ (?!this|next)(?P<name>\w+)", rest=r"^\w"),
    Rule("compile.object", r"^non-static \w+ (?P<name>\w+)", rest=r"^\."),
    Rule("compile.throws", r"^unreported exception (?P<name>\w+)"),
    Rule("compile.print_commas", r"^no suitable method found for (?P<name>print(?:ln)?)\(.*,"),
    Rule("compile.arguments", r"^(?:no suitable \w+ found for|method|constructor) (?P<name>\w+)"),
    Rule("compile.void_value", r"'void' type not allowed|void cannot be"),
    Rule("syntax.equals", r"cannot be converted to boolean", r"\b(?:if|while)\s*\(.*[^=!<>]=(?!=)"),
    Rule("syntax.equals", r"^unexpected type|^bad operand.*'(?:&&|\|\|)'", r"\b(?:if|while)\b.*[^=!<>]=[^=]"),
    Rule("compile.list_set", r"^unexpected type", r"\.get\(.*\)\s*=(?!=)"),
    Rule("compile.wrapper", r"^unexpected type[\s\S]*required: reference"),
    Rule("syntax.target", r"^unexpected type[\s\S]*required: variable"),
    Rule("compile.condition", r"cannot be converted to boolean", r"\b(?:if|while|for)\s*\("),
    Rule("compile.lossy", r"lossy conversion from (?P<name>\w+) to (?P<other>\w+)"),
    Rule("compile.parse", rf"{CONVERT}String cannot be converted to (?:int|Integer)$"),
    Rule("compile.whole_array", r"types: (\w+)\[\] cannot be converted to \1$"),
    Rule("compile.types", rf"{CONVERT}(?P<name>\S+) cannot be converted to (?P<other>\S+)"),
    Rule("compile.chain", r"^bad operand.*'[<>]=?'[\s\S]*first type: +boolean"),
    Rule("compile.whole_array", r"^bad operand.*'[-<>*/%+=!]+'[\s\S]*type: +\w+\[\]"),
    Rule("compile.operands", r"^bad operand[\s\S]*first type: +(?P<name>\S+)\s+second type: (?P<other>\S+)"),
    Rule("compile.operands", r"^incomparable types: (?P<name>\S+) and (?P<other>\S+)"),
    Rule("compile.operand", r"^bad operand type (?P<name>\S+) for unary operator '(?P<other>.+)'"),
    Rule("compile.no_brackets", r"^array required, but \w*List", other="get(i)"),
    Rule("compile.no_brackets", r"^array required, but String found", other="charAt(i)"),
    Rule("compile.not_array", r"^array required|^for-each not applicable"),
    Rule("compile.primitive", r"^(?P<name>\w+) cannot be dereferenced"),
    Rule("compile.too_large", r"^integer number too large"),
    Rule("compile.new_array", r"^array dimension missing|^illegal initializer|^array creation with both"),
    Rule("compile.declaration_alone", r"^variable declaration not allowed"),
    Rule("compile.instead", r"^(?P<name>List) is abstract", other="ArrayList"),
    Rule("compile.mismatch", r"^incompatible types"),
    Rule("compile.public", r"^class (?P<name>\w+) is public"),
    *COMMON,
]
KEYBOARD = r"new\s+\w+\s*\(\s*System\.in\b"
NO_MORE = r"NoSuchElement[\s\S]*java\.util\.Scanner"
NOT_NUMBER = r'NumberFormatException: For input string: "'
LINE_AFTER_NUMBER = r"\.next(?:Int|Long|Double)?\(\)(?:(?!nextLine)[\s\S])*(?P<here>[=(]\s*\w+\.nextLine)"
CRASHES = [
    Rule("crash.java_main", r"Main method|find or load main class|'void main|main.* method"),
    Rule("crash.next_line", rf'{NOT_NUMBER}"', program=LINE_AFTER_NUMBER),
    Rule("crash.parse_line", rf'{NOT_NUMBER}(?P<name>\d+ +\d[^"]*)"'),
    Rule("crash.parse_blank", rf'{NOT_NUMBER} *"'),
    Rule("crash.parse", rf'{NOT_NUMBER}(?P<name>[^"]*)"'),
    Rule("crash.no_more", r'NumberFormatException: (?:null|Cannot parse null)|NullPointer.*\.readLine\(\)"'),
    Rule("crash.empty_array", r"OutOfBounds.* Index (?P<index>-?\d+) out of bounds for length 0"),
    Rule("crash.bounds", r"OutOfBounds.*[Ii]ndex:? (?P<index>-?\d+)\D*(?:length|Size:) (?P<length>\d+)"),
    Rule("crash.index", r"IndexOutOfBounds"),
    Rule("crash.mismatch", r"InputMismatch"),
    Rule("crash.scanners", NO_MORE, program=rf"{KEYBOARD}[\s\S]*(?P<here>{KEYBOARD})"),
    Rule("crash.scanners", NO_MORE, program=rf"\b(?:for|while)\b[^}}]*(?P<here>{KEYBOARD})"),
    Rule("crash.scanners", NO_MORE, program=rf"\bstatic\s+(?:int|long)\s+\w+\([^}}]*(?P<here>{KEYBOARD})"),
    Rule("crash.no_more", rf"{NO_MORE}|NoSuchElement[\s\S]*StringTokenizer"),
    Rule("crash.empty", r"NoSuchElement|EmptyStack"),
    Rule("crash.closed", r"Scanner closed|Stream closed"),
    Rule("crash.null", r"NullPointer"),
    Rule("crash.file", r"(?:FileNotFound|NoSuchFile)Exception: (?P<name>[^(\n]*[^(\s])"),
    Rule("crash.format", r"IllegalFormat|MissingFormat|UnknownFormat|FormatFlags"),
    Rule("crash.zero", r"ArithmeticException: / by zero"),
    Rule("crash.recursion", r"StackOverflow"),
    Rule("crash.size", r"NegativeArraySize"),
    Rule("crash.changed", r"ConcurrentModification"),
    Rule("crash.fixed_list", r"UnsupportedOperation[\s\S]*(?:AbstractList|ImmutableCollections)"),
]


def refusal(said: str, source: str) -> Refused:
    """javac writes the message, the line, a caret under the place, and then any particulars."""
    first = re.search(r"\.java:(\d+): error: (.*)(?:\n(.*)\n( *)\^)?((?:\n .*)*)", said)
    if not first:
        note = Note("compile.said", message=clip(" ".join(said.split()), 200))
        return Refused(Status.COMPILE_ERROR, note, detail=own_words(said.splitlines()))
    message = (first[2] + first[5]).replace("\r", "")
    error = Complaint(message, source, int(first[1]), len(first[4] or ""))
    detail = own_words(message.split("\n"))
    if newer := error.apply(NEWER):
        return Refused(Status.NOT_JUDGED, newer.note, detail=detail)
    found = _explain(error) or Finding(Note("compile.said", message=clip(first[2], 200)), error.line)
    return Refused(Status.COMPILE_ERROR, found.note, found.line, detail)


def _explain(error: Complaint) -> Finding | None:
    if found := error.apply(LETTERS):
        return found
    if re.search(UNPARSED, error.said):
        rules = [*GRAMMAR, *OUTSIDE, *SYNTAX] if error.depth < 2 else [*GRAMMAR, *SYNTAX]
        return unpaired(error) or misspelt_keyword(error) or error.apply(rules)
    return error.apply(MEANING) or _unknown_symbol(error)


def _unknown_symbol(error: Complaint) -> Finding | None:
    if not (found := re.search(rf"(?:{SYMBOL}|^package )(\w+)", error.said)):
        return None
    name, classes = found[1], " ".join(PACKAGES.values()).split()
    if error.said.startswith("cannot") and error.code[error.column :].startswith("."):
        if other := similar(name, MEMBERS.split()):
            return Finding(Note("crash.attribute_misspelt", name=clip(name), other=other), error.line)
        return Finding(Note("crash.attribute", name=clip(name)), error.line)
    for package, members in PACKAGES.items():
        if name in members.split():
            return Finding(Note("compile.import", name=name, other=f"import {package}.{name};"), error.line)
    if name in INSTEAD and re.search(r"symbol: +(?:method|class)", error.said):
        return Finding(Note("compile.instead", name=name, other=INSTEAD[name]), error.line)
    return unknown_name(error, name, [*LIBRARY.split(), *classes])


def crash(stderr: str, code: int, source: str) -> Finding:
    starts = list(re.finditer(r'Exception in thread "[^"]*" |^Caused by: |^Error: ', stderr, re.MULTILINE))
    if not starts:
        return Finding(Note("crash.exit" if 0 < code < 256 else "crash.code", code=code))
    said = stderr[starts[-1].end() :]
    place = re.search(r"^\s+at (?!java\.|jdk\.)\S+\.java:(\d+)", said, re.MULTILINE)
    error, first = Complaint(said, source, int(place[1]) if place else 0), said.splitlines()[:1]
    found = error.apply(CRASHES) or Finding(Note("crash.said", message=clip("".join(first), 160)), error.line)
    return replace(found, detail=own_words(first))
