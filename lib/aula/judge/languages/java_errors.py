"""Plain explanations of javac's and the JVM's common errors."""

import re

from aula.core.text import clip
from aula.judge.verdict import Finding, Note, Refused, Status


def refusal(said: str, source: str) -> Refused:
    first = re.search(r"\.(?:java|cpp):([0-9]+):(?:[0-9]+:)? (?:fatal )?error: (.*)", said)
    note = Note("compile.said", message=clip(first[2].strip() if first else " ".join(said.split()), 200))
    return Refused(Status.COMPILE_ERROR, note, int(first[1]) if first else 0)


def crash(stderr: str, code: int, source: str) -> Finding:
    place = re.search(r"^\s+at (?!java)\S+\.java:([0-9]+)", stderr, re.MULTILINE)
    said = re.search(r"(?:Exception in thread \S+|^(?!Picked up)) *(.+)", stderr, re.MULTILINE)
    note = Note("crash.said", message=clip(said[1], 160)) if said else Note("crash.code", code=code)
    return Finding(note, int(place[1]) if place else 0)
