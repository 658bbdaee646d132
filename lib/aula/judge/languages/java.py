import re
from pathlib import Path

from aula.core.text import Note
from aula.judge.languages import project
from aula.judge.languages.compiled import Compiled, compile_files
from aula.judge.languages.language import Built, Variant, compile_error, own_words
from aula.judge.process import MB, Limits
from aula.judge.syntax import code_only, line_of
from aula.judge.verdict import Complaint, Refused, Status

BATCH = Path(__file__).with_name("AulaBatch.java")
JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "sun.stdout")]
LOCALE = ["-Duser.language=en", "-Duser.country=US", "-Duser.language.format=en", "-Duser.country.format=US"]
# Checking classes as they are loaded is slow, and javac's own and a rehearsed program's need none.
UNCHECKED = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
]
JAVAC = [f"-J{flag}" for flag in [*JVM, *LOCALE, *UNCHECKED]] + ["-encoding", "UTF-8", "-Xmaxerrs", "9999"]
JAVAC += ["-proc:none", "-XDstringConcat=inline"]  # or else every `+` costs milliseconds, once a run


class Java(Compiled):
    name, title, suffixes = "java", "Java", (".java",)
    telltale = r"^\s*(import\s+java\.|public\s+(class|static)\b)|\bSystem\.out\."
    compilers = ("javac",)
    tiny = "class Main { public static void main(String[] a) { System.out.println(42); } }"
    limits = Limits(seconds=5, memory=384 * MB, address_space=None)  # it reserves gigabytes; -Xmx caps it

    def compile(self, compiler: str, source: str, folder: Path, support: str = "") -> tuple[str, Built]:
        beside = (path.with_stem("java") for path in (Path(compiler).resolve(), Path(compiler)))
        java = next((str(path) for path in beside if path.exists()), "java")
        parts = project.split(source)
        sources = {
            f"{number}/{java_names(part.source)[0]}.java": "\n" * (part.first_line - 1) + part.source
            for number, part in enumerate(parts)
        }
        sources[BATCH.name] = BATCH.read_text(encoding="utf-8")
        if support:
            sources[f"{java_names(support)[0]}.java"] = support
        said = compile_files([compiler, *JAVAC, "-d", ".", *sources], folder, sources)
        start = [java, *JVM, *UTF8, *LOCALE, "-Djava.awt.headless=true", "-Xmx128m", "-cp", str(folder)]
        main = java_names(parts[0].source)[1]
        batch = (*start, *UNCHECKED, BATCH.stem, str(folder), main)
        return said, Built([*start, main], Variant(batch))

    def refusal(self, said: str, source: str) -> Refused:
        """javac writes the message, the line, a caret under the place, and then any particulars."""
        first = re.search(r"\.java:(\d+): error: (.*)(?:\n(.*)\n( *)\^)?((?:\n .*)*)", said)
        if not first:
            return compile_error(Complaint(" ".join(said.split())), own_words(said))
        complaint = Complaint((first[2] + first[5]).replace("\r", ""), int(first[1]), len(first[4] or ""))
        if _needs_newer_java(complaint, code_only(source, self.name)):
            return Refused(Status.NOT_JUDGED, Note("compile.newer_java"), detail=own_words(complaint.said))
        return compile_error(complaint)


def _needs_newer_java(complaint: Complaint, code: str) -> bool:
    """Such a program may be right, so it is not failed."""
    said, has_no_class = complaint.said, not re.search(r"\bclass\b", code)
    return bool(
        re.search(r"preview feature|not supported in -source|symbol: +variable IO\b", said)
        or ("class, interface" in said and has_no_class and re.search(r"\bvoid\s+main\b", code))
        or ("expected" in said and re.match(r"\s*import\s+module\s", line_of(code, complaint.line)))
    )


def java_names(source: str) -> tuple[str, str]:
    """The name that the file must have, and the full name of the class with `main`."""
    code = code_only(source, "java")
    pattern = (
        r"(?<![\w.])(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+([\w$]+)|void\s+main\b|[{}]"
    )
    public = main = opening = ""
    enclosing: list[str] = []
    for match in re.finditer(pattern, code):
        if match[2]:
            opening = match[2]
            if match[1] and not enclosing:
                public = opening
        elif match[0] == "{":
            enclosing.append(opening)
            opening = ""
        elif match[0] == "}":
            enclosing = enclosing[:-1]
        elif not main or enclosing == [public]:
            main = "$".join(filter(None, enclosing))
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    file_name = public or "Main"
    return file_name, (f"{package[1]}." if package else "") + (main or file_name)
