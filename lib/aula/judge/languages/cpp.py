import math
import re
import subprocess
from functools import cache
from itertools import islice
from pathlib import Path

import psutil
import tree_sitter_cpp

from aula.core.reader import to_text
from aula.judge.edits.code import FUNCTIONS, Code, above, field, line, within
from aula.judge.edits.switches import FUEL, SWITCH
from aula.judge.languages import cpp_errors, project, python_batch
from aula.judge.languages.compiled import Compiled, compile_files
from aula.judge.languages.language import Built, Variant
from aula.judge.languages.python import START
from aula.judge.process import MB, ProcessResult
from aula.judge.verdict import Finding, Note, Refused

STACK = 8 * MB
# A variable with no initial value then holds the same nonsense in every run.
SAME_GARBAGE = "-ftrivial-auto-var-init=pattern"
# For a compiler that has no bits/stdc++.h of its own, such as Apple's.
EVERYTHING = """algorithm array bitset cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring
ctime deque fstream functional iomanip iostream iterator limits list map memory numeric queue random set
sstream stack string tuple unordered_map unordered_set utility vector"""
INCLUDE = re.compile(r'^([ \t]*#[ \t]*include *)"(?:[^"\n]*[/\\])?([^"\n]+)"', re.MULTILINE)
SWITCHES = f"""#include <cstdio>
#include <cstdlib>
static bool {SWITCH}(int k) {{
    static int a = -1, b = -1, read = sscanf(getenv("AULA_ON"), "%d %d", &a, &b);
    return k == a || k == b;
}}
static bool {FUEL}() {{
    static int fuel = 20000;
    if (--fuel < 0) _Exit({python_batch.OUT_OF_FUEL});
    return false;
}}
"""


class Cpp(Compiled):
    name, title, suffixes = "cpp", "C++", (".cpp", ".cc", ".cxx")
    grammar = tree_sitter_cpp.language()
    telltale = r"^\s*(#\s*include\s*[<\"]|using\s+namespace\b|int\s+main\s*\()"
    compilers = ("g++", "clang++")
    tiny = "#include <iostream>\nint main() { std::cout << 42; }"
    missing = Note("judge.no_cpp")

    def compile(self, compiler: str, source: str, folder: Path, switched: bool) -> tuple[str, Built]:
        flags = ["-O0" if switched else "-O1", "-w", "-DONLINE_JUDGE", "-idirafter", ".", "-o", "program.exe"]
        flags += _flags(compiler) + ["-static"] * psutil.WINDOWS  # or else it may load another MinGW's DLLs
        program = str(folder / "program.exe")
        units, headers = _laid_out(source, SWITCHES * switched)
        headers["bits/stdc++.h"] = "".join(f"#include <{name}>\n" for name in EVERYTHING.split())
        said = compile_files([compiler, *flags, *units], folder, units | headers | {"program.cpp": source})
        return said, Built([program], Variant((*START, python_batch.__file__, program)))

    def refusal(self, said: str, source: str) -> Refused:
        return cpp_errors.refusal(said, source)

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        return cpp_errors.crash(to_text(result.stderr), result.code, source)

    def trap(self, code: Code) -> Finding | None:
        for node in code.nodes:
            name = re.split(r"\W", code.text(field(node, "declarator")))[0]
            if node.type in FUNCTIONS and code.text(field(node, "type")) not in ("void", ""):
                is_called = len(re.findall(rf"\b{name}\s*\(", code.source)) > 1
                if (
                    is_called
                    and name != "main"
                    and all(each.type != "return_statement" for each in within(node))
                ):
                    return Finding(Note("judge.no_return", name=name), line(node))
            elif node.type == "array_declarator":
                cells = math.prod(map(int, re.findall(r"\[\s*(\d+)\s*\]", code.text(node))))
                if 4 * cells > (STACK if above(node, FUNCTIONS) else self.limits.address_space or math.inf):
                    return Finding(Note("judge.huge_array", name=name), line(node))
        return None


def _laid_out(source: str, prelude: str) -> tuple[dict[str, str], dict[str, str]]:
    """The files to compile, and those that they include, whatever the folder and the capitals. The
    compiler takes them all for parts of program.cpp."""
    parts = project.split(source)
    included = {name.lower() for _, name in INCLUDE.findall(source)}
    places = {part.name.lower(): f"{n}.h" for n, part in enumerate(parts) if part.name.lower() in included}

    def redirected(found: re.Match[str]) -> str:
        return f'{found[1]}"{places[name]}"' if (name := found[2].lower()) in places else found[0]

    units, headers = {}, {}
    for number, part in enumerate(parts):
        text = f'#line {part.first_line} "program.cpp"\n{INCLUDE.sub(redirected, part.source)}\n'
        if part.name.lower() in places:
            headers[f"{number}.h"] = text
        else:
            units[f"{number}.cpp"] = prelude + text
    return units, headers


@cache
def _flags(compiler: str) -> list[str]:
    """Those that this compiler both needs and knows. Apple's g++ may default to C++98."""

    def takes(*flags: str, source: bytes = b"") -> bool:
        command = [compiler, *flags, "-fsyntax-only", "-xc++", "-"]
        return subprocess.run(command, input=source, capture_output=True).returncode == 0

    is_modern = takes(source=b"#if __cplusplus < 201703L\n#error\n#endif\n")
    standards = (flag for flag in ("-std=gnu++17", "-std=gnu++14", "-std=gnu++11") if takes(flag))
    return [SAME_GARBAGE] * takes(SAME_GARBAGE) + ([] if is_modern else list(islice(standards, 1)))
