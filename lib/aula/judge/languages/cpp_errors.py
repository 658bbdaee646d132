"""Plain explanations of g++'s common errors, and of a C++ program's crashes."""

from aula.judge.languages.java_errors import crash, refusal

__all__ = ["crash", "refusal"]
