"""Plain explanations of what compilers and crashes say. The rules are tables, which rules.py applies;
each language's module holds the few that need logic."""

from aula.core.reader import to_text
from aula.hints.errors import cpp, java, python
from aula.hints.errors.rules import Finding, Symptom
from aula.judge.verdict import Complaint, Run


def of_compiler(language: str, source: str, complaint: Complaint) -> Finding | None:
    explain = {"python": python.in_syntax, "java": java.in_compiling, "cpp": cpp.in_compiling}[language]
    return explain(Symptom(language, complaint.said, source, complaint.line, complaint.column))


def of_crash(language: str, source: str, run: Run) -> Finding:
    assert run.ending
    if language == "python":
        return python.from_report(run.crash, run.ending.code, source)
    explain = java.crash if language == "java" else cpp.crash
    return explain(to_text(run.ending.stderr), run.ending.code, source)
