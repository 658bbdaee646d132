"""Other systems' compilers, and broken ones, as scripts that stand in for them."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from aula.judge import task
from aula.judge.judging import judge
from aula.judge.languages import LANGUAGES, compiled, cpp

TASK = task.Task("sum", [task.Test("2 3\n", "5\n")])
REAL = {name: shutil.which(name) for name in ("g++", "javac", "java", "as", "ld")}
SUMS = {
    "cpp": "#include <bits/stdc++.h>\nint main() { int a, b, s = 0; std::cin >> a >> b;\n"
    "for (auto x : std::vector<int>{a, b}) s += x;\nstd::cout << s; }",
    "java": "class A { public static void main(String[] a) { System.out.println(5); } }",
}


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """Makes these scripts the only compilers."""

    def install(**scripts):
        for name, script in (
            {"as": f'exec {REAL["as"]} "$@"', "ld": f'exec {REAL["ld"]} "$@"'} | scripts
        ).items():
            path = tmp_path / name.replace("xx", "++")
            path.write_text(f"#!/bin/sh\n{script}\n")
            path.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.chdir(tmp_path)

    return install


def test_apples_compiler_has_an_old_standard_and_no_header_for_everything(tools, tmp_path):
    (system,) = {path.parents[1] for path in Path("/usr/include").glob("*/c++/*/bits/stdc++.h")}
    shutil.copytree(system, tmp_path / "own", ignore=shutil.ignore_patterns("stdc++.h"))
    folders = [f"/usr/include/c++/{system.name}", tmp_path / "own"]
    tools(gxx=f'exec {REAL["g++"]} -std=c++98 -nostdinc++ {" ".join(f"-isystem {f}" for f in folders)} "$@"')
    assert judge(TASK, SUMS["cpp"], LANGUAGES["cpp"]).status == "accepted"


def test_mingws_programs_start_only_if_they_are_static(tools, monkeypatch):
    lacks_dlls = "printf '#!/bin/sh\\nexit 53' > program.exe; /bin/chmod +x program.exe"
    tools(**{"g++.exe": f'case "$*" in *-static*|*-xc++*) exec {REAL["g++"]} "$@";; esac; {lacks_dlls}'})
    for module in (compiled, cpp):
        monkeypatch.setattr(module, "psutil", SimpleNamespace(WINDOWS=True))
    assert judge(TASK, SUMS["cpp"], LANGUAGES["cpp"]).status == "accepted"


@pytest.mark.parametrize(
    ("language", "scripts"),
    [
        ("cpp", {"gxx": "echo 'xcode-select: note: No developer tools were found' >&2; exit 1"}),
        ("cpp", {"gxx": "echo 'exit 53' > program.exe; /bin/chmod +x program.exe"}),
        ("cpp", {"gxx": "true"}),  # an antivirus has removed the program
        ("java", {"javac": "echo 'Unable to locate a Java Runtime.' >&2; exit 1"}),
        (
            "java",
            {"javac": f'exec {REAL["javac"]} "$@"', "java": "echo UnsupportedClassVersionError >&2; exit 1"},
        ),
    ],
)
def test_a_broken_toolchain_blames_nobody(tools, language, scripts):
    tools(**scripts)
    verdict = judge(TASK, SUMS[language], LANGUAGES[language], scored=True)
    assert (verdict.status, verdict.notes[0].key, verdict.score) == ("not-judged", "judge.broken", None)


def test_the_next_compiler_is_taken_and_proved_once(tools, tmp_path):
    tools(gxx="exit 1", clangxx=f'/bin/grep -sh 42 0.cpp >> {tmp_path}/proofs; exec {REAL["g++"]} "$@"')
    sources = [SUMS["cpp"], "int main() {", "int main() {}"]
    verdicts = [judge(TASK, source, LANGUAGES["cpp"]).status for source in sources]
    assert verdicts == ["accepted", "compile-error", "wrong-answer"]
    assert len((tmp_path / "proofs").read_text().splitlines()) == 1


def test_a_students_file_is_never_taken_for_the_compiler(tools, tmp_path, monkeypatch):
    tools(gxx=f"echo > {tmp_path}/ran")
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    assert judge(TASK, SUMS["cpp"], LANGUAGES["cpp"]).notes[0].key == "judge.no_cpp"
    assert not (tmp_path / "ran").exists()
