import math
import re
import subprocess
from functools import cache
from pathlib import Path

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
    missing = Note("judge.no_cpp")

    def compile(self, source: str, folder: Path, switched: bool) -> tuple[str, Built]:
        compiler, program = self.find_compiler("g++", "clang++"), str(folder / "program.exe")
        flags = ["-O0" if switched else "-O1", "-w", "-DONLINE_JUDGE", "-o", "program.exe"]
        flags += [SAME_GARBAGE] if _takes(compiler, SAME_GARBAGE) else []
        units, headers = _laid_out(source, SWITCHES * switched)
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
def _takes(compiler: str, flag: str) -> bool:
    done = subprocess.run([compiler, flag, "-fsyntax-only", "-xc++", "-"], input=b"", capture_output=True)
    return done.returncode == 0
