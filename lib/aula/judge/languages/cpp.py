import re
import subprocess
from functools import cache
from pathlib import Path

import psutil

from aula.judge.languages import project
from aula.judge.languages.compiled import Compiled, compile_files
from aula.judge.languages.language import Built, Variant, compile_error
from aula.judge.languages.python import IN_BATCH
from aula.judge.verdict import Complaint, Refused

# A variable with no initial value then holds the same nonsense in every run.
SAME_GARBAGE = "-ftrivial-auto-var-init=pattern"
# Hundreds of edits take long to optimise, and g++ would keep hundreds of megabytes that it no longer needs.
FOR_EDITS = ["-O0", "--param=ggc-min-expand=20", "--param=ggc-min-heapsize=65536"]
# For a compiler that has no bits/stdc++.h of its own, such as Apple's.
EVERYTHING = """algorithm array bitset cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring
ctime deque fstream functional iomanip iostream iterator limits list map memory numeric queue random set
sstream stack string tuple unordered_map unordered_set utility vector"""
INCLUDE = re.compile(r'^([ \t]*#[ \t]*include *)"(?:[^"\n]*[/\\])?([^"\n]+)"', re.MULTILINE)


class Cpp(Compiled):
    name, title, suffixes = "cpp", "C++", (".cpp", ".cc", ".cxx")
    telltale = r"^\s*(#\s*include\s*[<\"]|using\s+namespace\b|int\s+main\s*\()"
    compilers = ("g++", "clang++")
    tiny = "#include <iostream>\nint main() { std::cout << 42; }"

    def compile(self, compiler: str, source: str, folder: Path, support: str = "") -> tuple[str, Built]:
        flags = [
            *(FOR_EDITS if support else ["-O1"]),
            "-w",
            "-DONLINE_JUDGE",
            "-idirafter",
            ".",
            "-o",
            "program.exe",
            *_flags(compiler),
        ]
        # Or else it may load another MinGW's DLLs. It also starts twice as fast, for thousands of edits.
        if psutil.WINDOWS or (support and _links_statically(compiler)):
            flags.append("-static")
        program = str(folder / "program.exe")
        units, headers = _laid_out(source, support)
        headers["bits/stdc++.h"] = "".join(f"#include <{name}>\n" for name in EVERYTHING.split())
        said = compile_files([compiler, *flags, *units], folder, units | headers | {"program.cpp": source})
        return said, Built([program], Variant((*IN_BATCH, program)))

    def refusal(self, said: str, source: str) -> Refused:
        said = re.sub("[‘’]", "'", said)
        if first := re.search(r"\.cpp:(\d+):(\d+): (?:fatal )?error: (.*)", said):
            return compile_error(Complaint(first[3].strip(), int(first[1]), int(first[2]) - 1))
        if linker := re.search(r"undefined (?:reference|symbol).*|\"_main\", referenced", said):
            message = linker[0].replace('"', "'")
        elif in_library := re.search(r"error: (.*)", said):
            message = in_library[1]
        else:
            message = " ".join(said.split())
        place = re.search(r"\.cpp:(\d+):\d+: +required from here", said)
        return compile_error(Complaint(message.strip(), int(place[1]) if place else 0))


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
def _links_statically(compiler: str) -> bool:
    commands = [[compiler, f"-print-file-name={name}.a"] for name in ("libstdc++", "libc", "libm")]
    return all(subprocess.run(each, capture_output=True).stdout.startswith(b"/") for each in commands)


@cache
def _flags(compiler: str) -> list[str]:
    """Those that this compiler both needs and knows. Apple's g++ may default to C++98."""

    def takes(*flags: str, source: bytes = b"") -> bool:
        command = [compiler, *flags, "-fsyntax-only", "-xc++", "-"]
        return subprocess.run(command, input=source, capture_output=True).returncode == 0

    flags = [SAME_GARBAGE] if takes(SAME_GARBAGE) else []
    if not takes(source=b"#if __cplusplus < 201703L\n#error\n#endif\n"):
        flags += [flag for flag in ("-std=gnu++17", "-std=gnu++14", "-std=gnu++11") if takes(flag)][:1]
    return flags
