import re
from pathlib import Path

import tree_sitter_java

from aula.core.reader import to_text
from aula.judge.edits.switches import FUEL, SWITCH
from aula.judge.languages import java_errors, project
from aula.judge.languages.compiled import Compiled, compile_files
from aula.judge.languages.language import Built, Variant
from aula.judge.languages.tokens import java_names
from aula.judge.process import MB, Limits, ProcessResult
from aula.judge.verdict import Finding, Note, Refused

BATCH = Path(__file__).with_name("AulaBatch.java")
JVM = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "sun.stdout")]
JAVAC = [f"-J{flag}" for flag in [*JVM, "-Duser.language=en"]] + ["-encoding", "UTF-8", "-Xmaxerrs", "9999"]
JAVAC += ["-XDstringConcat=inline"]  # or else every `+` costs milliseconds, once a run
SWITCHES = """package aulaswitch;
public class S {
    static int fuel = 20000;
    public static final java.util.BitSet ON = new java.util.BitSet();
    static {
        for (String k : System.getProperty("aula.on").split(" "))
            if (!k.isEmpty()) ON.set(Integer.parseInt(k));
    }
    public static boolean fuel() { if (--fuel < 0) throw new Error("aula-fuel"); return false; }
    public static void exit(int status) { throw new Error("aula-exit"); }
}
"""


class Java(Compiled):
    name, title, suffixes = "java", "Java", (".java",)
    grammar = tree_sitter_java.language()
    telltale = r"^\s*(import\s+java\.|public\s+(class|static)\b)|\bSystem\.out\."
    compilers = ("javac",)
    tiny = "class Main { public static void main(String[] a) { System.out.println(42); } }"
    missing = Note("judge.no_java")
    limits = Limits(seconds=5, memory=384 * MB, address_space=None)  # it reserves gigabytes; -Xmx caps it

    def compile(self, compiler: str, source: str, folder: Path, switched: bool) -> tuple[str, Built]:
        beside = (path.with_stem("java") for path in (Path(compiler).resolve(), Path(compiler)))
        java = next((str(path) for path in beside if path.exists()), "java")
        if switched:
            source = source.replace(SWITCH, "aulaswitch.S.ON.get").replace(FUEL, "aulaswitch.S.fuel")
            source = re.sub(r"\bSystem\.exit\b", "aulaswitch.S.exit", source)
        parts = project.split(source)
        main = java_names(parts[0].source)[1]
        sources = {
            f"{number}/{java_names(part.source)[0]}.java": "\n" * (part.first_line - 1) + part.source
            for number, part in enumerate(parts)
        }
        sources |= {BATCH.name: BATCH.read_text(encoding="utf-8")} | (
            {"S.java": SWITCHES} if switched else {}
        )
        said = compile_files([compiler, *JAVAC, "-d", ".", *sources], folder, sources)
        start = [java, *JVM, *UTF8, "-Xmx128m", "-cp", str(folder)]
        batch = (
            *start,
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
            BATCH.stem,
            str(folder),
            main,
        )
        return said, Built([*start, main], Variant(batch))

    def refusal(self, said: str, source: str) -> Refused:
        return java_errors.refusal(said, source)

    def crash(self, source: str, result: ProcessResult, folder: Path) -> Finding:
        return java_errors.crash(to_text(result.stderr), result.code, source)
