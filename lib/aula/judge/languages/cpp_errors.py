"""Plain explanations of g++'s common errors, and of a C++ program's crashes."""

import re
from dataclasses import replace

from aula.core.text import clip
from aula.judge.languages.compiled_errors import (
    BRACES,
    COMMON,
    GRAMMAR,
    NUMBER,
    Complaint,
    Rule,
    declarations,
    misspelt_keyword,
    own_words,
    unknown_name,
    unpaired,
)
from aula.judge.languages.python_errors import line_of
from aula.judge.verdict import Finding, Note, Refused, Status

HEADERS = {
    "iostream": "cin cout cerr endl",
    "fstream": "ifstream ofstream fstream",
    "vector": "vector",
    "string": "string getline to_string stoi",
    "sstream": "stringstream istringstream ostringstream",
    "algorithm": "sort reverse swap max min max_element min_element",
    "iomanip": "setw setprecision",
    "cstdio": "scanf printf fscanf fprintf fopen freopen FILE",
    "cmath": "sqrt pow",
    "cstring": "strlen memset",
    "climits": "INT_MAX INT_MIN LLONG_MAX LLONG_MIN",
}
LIBRARY = "int long double bool void true false return break namespace using std"
INSTEAD = {"boolean": "bool", "print": "cout <<", "input": "cin >>", "end1": "endl", "null": "nullptr"}
LETTERS = [
    Rule("syntax.space", r"^(?:stray|extended char|unexpected char)", "[\xa0\u200b]"),
    Rule("compile.instead", r"^invalid preprocessing|^stray '#'", r"(?P<name>#)\s+(?!inc)", other="//"),
    Rule("compile.character", r"^(?:stray|extended char|unexpected char|non-ASCII)"),
    Rule("syntax.quote", r"^missing terminating"),
    Rule("compile.single_quotes", r"^empty character constant"),
    Rule("compile.comment", r"^unterminated (?:/\* )?comment"),
    Rule("compile.header", r"^'?(?P<name>[^\s']+?)(?:: No such file|' file not found)"),
    Rule("compile.directive", r"^invalid preprocessing|^#include expects|^'include' does not name"),
    Rule("compile.main", r"undefined.*(?:[`' _]main|WinMain)|'(?:::)?main' must return|'_main', referenced"),
    Rule("compile.undefined", r"undefined reference to [`'](?P<name>\w+)"),
]
UNKNOWN = (
    r"^'(\w+)' (?:was not declared|does not name a type|has not been declared|is not a member of 'std'"
    r"|in namespace 'std' does not)|^(?:use of undeclared identifier|unknown type name) '(\w+)'"
    r"|'std::(\w+) \w+' has (?:initializer but )?incomplete type|undefined template 'std::basic_(\w+)"
)
UNPARSED = r"^expected|without a previous|^a function-definition|^invalid suffix|^unable to find numeric"
NO_END = r"^expected (?:(?:',' or )?';'|initializer)"
SYNTAX = [
    Rule("compile.namespace_line", "", r"^\s*using\b(?!\s+namespace\s+std\b|\s+std::|.*=)"),
    *GRAMMAR,
    *COMMON,
    Rule("compile.nested", r"^a function-definition"),
    Rule("compile.main", "", r"\bint\s+main\s*(?:\{|$)"),
    Rule("compile.no_body", r"^expected unqualified-id before '\{'", program=r"(?P<here>\))\s*;\s*\{"),
    Rule("compile.semicolon", NO_END, rest=r"^\s*$"),
    Rule("compile.outside", r"^expected unqualified-id before '(?:for|if|while|return|else|do)'"),
    Rule("compile.outside", r"^expected constructor, destructor"),
    Rule("compile.arrows", r"^expected ';'", "<<", r'^(?!.*(?:out\b|;.*;))\s*[\w"]', other="<<"),
    Rule("compile.arrows", r"^expected ';'", r"\b(?:cin|fin)\b", r"^(?!.*(?:in\b|;.*;))\s*\w", other=">>"),
    Rule("compile.between", r"^expected (?:(?:',' or )?'[;)]'|initializer)", rest=r'^\s*[\w"]'),
    Rule("compile.type_in_call", r"^expected primary-expression before '(?:int|long)'", r"\w\(.*\bint\b"),
    Rule("compile.value", r"^expected (?:primary-)?expression", rest=r"^(?:[;),\]]|<<|>>)"),
    Rule("compile.syntax", ""),
]
OPERATOR = r"^(?:no match for 'operator|invalid operands)"
READER = r"'[\w:]*(?:basic_)?if?stream"
WRITER = r"'[\w:]*(?:basic_)?of?stream"
MEANING = [
    Rule("compile.read_arrows", rf"(?:operator<<' \(operand types are |binary expression \(){READER}"),
    Rule("compile.write_arrows", rf"(?:operator>>' \(operand types are |binary expression \(){WRITER}"),
    Rule("compile.read_endl", rf"{OPERATOR}>>", r">>\s*(?:std::)?endl"),
    Rule("compile.read_arrows", rf"{OPERATOR}[<>]' \(operand types are {READER}"),
    Rule("compile.write_arrows", rf"{OPERATOR}[<>]' \(operand types are {WRITER}", r"out\s*(?:[<>][^<]|>>)"),
    Rule("compile.write_arrows", rf"{OPERATOR}<' \(operand types are {WRITER}.*'const char"),
    Rule("compile.arrows", rf"{OPERATOR}.*(?:'const char \[|<unresolved)", r",.*<<", other="<<"),
    Rule("compile.whole_array", rf"{OPERATOR}.*(?:'(?:std::)?vector<|'{NUMBER} ?[\[*])"),
    Rule("compile.whole_array", r"^ISO C\+\+ forbids comparison between pointer", r'^[^"]*$'),
    Rule("compile.single_quotes", r"comparison between pointer|from 'const char\*' to 'char'", '"'),
    Rule("compile.whole_array", rf"from '({NUMBER})\*' to '\1'|assignment of .* to '\w+ \[|invalid array as"),
    Rule("compile.modulo", r"^invalid operands.*'(?:double|float)'.*operator%"),
    Rule("compile.join", r"^invalid operands.*'const char ?[\[*].*operator\+"),
    Rule("compile.call", r"^invalid use of (?:non-static )?member function '.*::(?P<name>\w+)\("),
    Rule("compile.call", r"^cannot convert '.*?::(?P<name>\w+)' from type"),
    Rule("compile.call", r"<unresolved overloaded", r"\.(?P<name>\w+)\b(?!\s*\()"),
    Rule("compile.arrows", rf"{OPERATOR}>>", r">>[^;]*,[^;]*>>", other=">>"),
    Rule("compile.single_quotes", rf"{OPERATOR}[=!]=.*string.*'int'", r"' {2,}'"),
    Rule("compile.vector_type", r"^class template argument|^missing template arg", r"\bvector\s+\w"),
    Rule("compile.name_taken", r"^reference to '(?P<name>\w+)' is ambiguous"),
    Rule("compile.name_taken", r"(?P<name>\w+)(?:\[\d+\])?' redeclared as different kind"),
    Rule("compile.library_name", r"overloaded function", r"\b(?P<name>max|min|count|size)\b(?!\s*\()"),
    Rule("compile.twice", r"^(?:redeclaration|redefinition|conflicting decl).*?(?P<name>\w+)(?: ?[\[(].*)?'"),
    Rule("compile.twice", r"^declaration of '.*?(?P<name>\w+)' shadows a parameter"),
    Rule("compile.constant", r"read-only variable '(?P<name>\w+)'"),
    Rule("syntax.equals", r"^lvalue required as left|not assignable", r"\b(?:if|while)\b.*[^=!<>]=(?!=)"),
    Rule("syntax.target", r"^lvalue required as left|not assignable"),
    Rule(
        "compile.float_index", r"\[(?:double|float)\]' for array subscript|non-integral type|not an integer"
    ),
    Rule("compile.not_array", r"for array subscript|^subscripted value|^scalar object"),
    Rule(
        "compile.array_size", r"^(?:storage size|array size missing|array bound|size of array|variable-sized)"
    ),
    Rule("compile.not_function", r"^'(?P<name>\w+)' cannot be used as a function"),
    Rule("crash.not_callable", r"^expression cannot be used as a function"),
    Rule("compile.not_function", r"^no match for call to '\(std::vector", r"\b(?P<name>\w+)\s*\([^(]*$"),
    Rule("compile.arguments", r"^too (?:few|many) arguments to function '.*?(?P<name>\w+)\("),
    Rule("compile.single_quotes", r"^no matching function", r"' {3,}'"),
    Rule("compile.parameter_type", r"^variable or field .* declared void", r"\("),
    Rule("compile.same_type", r"^no matching function for call to '(?P<name>max|min)\([^,]*,[^,]*\)"),
    Rule("compile.arguments", r"^no matching function for call to '(?:.*::)??(?P<name>\w+)[(']"),
    Rule("compile.void_value", rf"^void value not ignored|{OPERATOR}.* 'void'"),
    Rule("compile.void_return", r"^return-statement with a value|^void function .* should not return"),
    Rule("compile.empty_return", r"^return-statement with no value|^non-void function .* should return"),
    Rule("compile.instead", r"vector<.*has no member named '(?P<name>length|len)'", other="size"),
    Rule("compile.instead", r"vector<.*has no member named '(?P<name>append|add|push)'", other="push_back"),
    Rule("crash.attribute_misspelt", r"member named '(?P<name>\w+)'.*did you mean '(?P<other>\w+)'"),
    Rule("crash.attribute", r"no member named '(?P<name>\w+)'"),
    Rule("compile.array_method", r"^request for member '(?P<name>\w+)'.*non-class type '.*\]'"),
    Rule("crash.attribute", r"^request for member '(?P<name>\w+)'"),
    Rule("compile.single_quotes", r"conversion from '(?:int|char)'", "'"),
    Rule("compile.mismatch", r"<unresolved overloaded|<brace-enclosed"),
    Rule("compile.types", r"(?:conversion from|convert) .*?'(?P<name>[^']+)'.* to [^']*'(?P<other>[^']+)'"),
    Rule("compile.operands", rf"{OPERATOR}.*? (?:types|are) '(?P<name>[^']+)'.* and '(?P<other>[^']+)'"),
    Rule("compile.mismatch", r"^(?:invalid init|cannot bind|cannot init|no viable|array must be init)"),
    *COMMON,
]

# How a program died: a POSIX signal, or a Windows status.
DEATHS = {
    "segmentation fault": (-11, -7, -10, 0xC0000005, 0xC0000374),
    "stack overflow": (0xC00000FD,),
    "division by zero": (-8, 0xC0000094),
}
MEMORY = r"segmentation fault|stack overflow|stack smashing|malloc|free\(\)|corrupt|munmap"
CRASHES = [
    Rule("crash.empty_array", r"__n \(which is (?P<index>\d+)\) >= this->size\(\) \(which is 0\)"),
    Rule("crash.bounds", r"__n \(which is (?P<index>\d{1,9})\) >= this->size\(\) \(which is (?P<length>\d+)"),
    Rule("crash.stoi", r"what\(\): +sto(?:i|l)"),
    Rule("crash.index", r"out_of_range"),
    Rule("crash.size", r"length_error|bad_array_new_length"),
    Rule("crash.zero", r"division by zero"),
    Rule(
        "crash.scanf",
        MEMORY,
        program=rf"\b{NUMBER}\b[^;()*]*\b(?P<name>\w+)\s*[,;=][\s\S]*"
        r'(?P<here>scanf)\s*\([^;]*"(?:\s*,\s*&[^,;]+)*\s*,\s*(?P=name)\s*[,)]',
    ),
    Rule(
        "crash.scanf",
        MEMORY,
        program=r'\A(?![\s\S]*\bchar\b)[\s\S]*(?P<here>scanf)\s*\([^;]*"\s*,\s*(?P<name>\w+\[[^\]]*\])\s*\)',
    ),
    Rule(
        "crash.empty_vector",
        MEMORY,
        program=r"\bvector\s*<[\w ]+>\s*(?P<name>\w+)\s*;"
        r"(?:(?!\b(?P=name)\b)[\s\S])*(?P<here>\b(?P=name))\s*\["
        r"(?![\s\S]*\b(?P=name)\s*(?:\.(?:push|emplace|resize|assign|insert)|=))",
    ),
    Rule(
        "crash.size_first",
        MEMORY,
        program=rf"\b{NUMBER}\s+(?P<name>\w+)\s*(?:=\s*0\s*)?[,;](?:(?!\b(?P=name)\b)[\s\S])*"
        rf"(?:(?:\b{NUMBER}\s+|(?<=,)\s*)\w+\s*\[|>\s*\w+\s*\()(?P<here>(?P=name))[\])][\s\S]*>>\s*(?P=name)\b",
    ),
    Rule("crash.stack", r"stack overflow"),
    Rule("crash.memory_or_file", MEMORY, program=r"\bfopen\b"),
    Rule("crash.memory", MEMORY),
]


def refusal(said: str, source: str) -> Refused:
    said = re.sub("[‘’]", "'", said)
    first = re.search(r"\.cpp:(\d+):(\d+): (?:fatal )?error: (.*)", said)
    linker = re.search(r"undefined (?:reference|symbol).*|\"_main\", referenced", said)
    if first:
        error = Complaint(first[3].strip(), source.expandtabs(8), int(first[1]), int(first[2]) - 1)
    else:
        inside = re.search(r"error: (.*)", said)  # in a library's template
        place = re.search(r"\.cpp:(\d+):\d+: +required from here", said)
        message = linker[0].replace('"', "'") if linker else inside[1] if inside else " ".join(said.split())
        error = Complaint(message.strip(), source, int(place[1]) if place else 0)
    found = _explain(error) or Finding(Note("compile.said", message=clip(error.said, 200)), error.line)
    return Refused(Status.COMPILE_ERROR, found.note, found.line, own_words([error.said]))


def _explain(error: Complaint) -> Finding | None:
    if found := error.apply(LETTERS) or unpaired(error):
        return found
    if re.search(UNPARSED, error.said):
        return misspelt_keyword(error) or _where_it_ended(error).apply(SYNTAX)
    if "declared void" in error.said and (kind := re.search(r"\b(?:vector|string)\b", error.code)):
        return _unknown_name(error, kind[0])
    if unknown := re.search(UNKNOWN, error.said):
        return error.apply(GRAMMAR) or _unknown_name(error, "".join(filter(None, unknown.groups())))
    return replace(error, said=re.sub(r" \{aka .*?\}|__cxx11::", "", error.said)).apply(MEANING)


def _where_it_ended(error: Complaint) -> Complaint:
    """g++ notices that a line lacks its ending only when it meets the first word of the next."""
    above = "\n".join(error.program.split("\n")[: error.line - 1]).rstrip()
    if error.code[: error.column].strip() or not re.search(NO_END, error.said):
        return error
    line = above.count("\n") + 1
    return replace(error, line=line, column=len(line_of(error.program, line)))


def _unknown_name(error: Complaint, name: str) -> Finding:
    own = name in dict(declarations(error.program))
    if name == "begin" and name not in error.code:  # a `for (x : y)` looks for it
        return Finding(Note("compile.not_array"), error.line)
    if "does not name a type" in error.said and re.match(rf"\s*{name}\s*(?:<<|>>|[=\[.]|\+\+)", error.code):
        return Finding(Note("compile.outside", **BRACES), error.line)
    for header, names in HEADERS.items():
        if own or name not in names.split():
            continue
        if name in ("max", "min") and not re.search(rf"\b{name}\s*\(", error.code):
            break
        if not re.search(rf"#\s*include\s*<(?:{header}|bits/stdc\+\+\.h)>", error.source):
            return Finding(Note("compile.import", name=name, other=f"#include <{header}>"), error.line)
        if not re.search(r"\busing\s+namespace\s+std\b", error.program):
            return Finding(Note("compile.namespace", name=name), error.line)
    if name in INSTEAD and not own:
        return Finding(Note("compile.instead", name=name, other=INSTEAD[name]), error.line)
    if name in ("fin", "fout") and not own:
        kind = "ifstream" if name == "fin" else "ofstream"
        return Finding(Note("compile.stream", name=name, other=kind), error.line)
    library = set(" ".join([LIBRARY, *HEADERS.values()]).split())
    if not re.search(rf"^\s*{name}\s*(?:<<|>>)", error.code):
        library -= {"cin", "cout"}  # a counter is often `cont` or `count`
    return unknown_name(error, name, library)


def crash(stderr: str, code: int, source: str) -> Finding:
    death = [name for name, codes in DEATHS.items() if code in codes or code + 2**32 in codes]
    thrown = re.findall(
        r"^(?:terminate called|libc\+\+abi|  what\(\)|\*\*\* |\w+\(\): |malloc).*", stderr, re.M
    )
    error = Complaint("\n".join(death + thrown), source)
    if found := error.apply(CRASHES):
        return replace(found, detail=own_words(death + thrown))
    if thrown:
        return Finding(Note("crash.said", message=clip(thrown[-1].strip(), 160)), detail=own_words(thrown))
    if not 0 < code < 256:
        return Finding(Note("crash.code", code=code))
    ends = list(re.finditer(rf"\b(?:return|exit)\W*{code}\b", error.program))
    return Finding(Note("crash.exit", code=code), error.line_at(ends[0].start()) if len(ends) == 1 else 0)
