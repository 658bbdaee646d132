"""Many runs in one child process, which spares each the start of an interpreter or a JVM.

The child reads the file `.job`: a line with the problem's two files, a line with the inputs, and a
line a variant. It writes `.results`: a line a variant, with a word a test. A word is `+` and the
output, `!` and the output before a crash, or `?` if it gave up. Texts are in hexadecimal.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from aula.core.reader import to_text
from aula.judge.languages.language import Variant
from aula.judge.process import MB, WORKERS, Limits, execute, scratch
from aula.judge.running import Run
from aula.judge.task import Task, Test
from aula.judge.verdict import Status

STOPPED = {"+": None, "!": Status.RUNTIME_ERROR, "?": Status.TIME_LIMIT}


@dataclass(frozen=True)
class Batch:
    task: Task
    limits: Limits

    def run(self, variants: Sequence[Variant], tests: Sequence[Test]) -> list[list[Run]]:
        """Each variant's runs. From the one that it gives up on, all count as over the time limit."""
        if not tests:
            return [[] for _ in variants]
        shares: dict[object, list[Variant]] = {}
        for index, variant in enumerate(variants):
            shares.setdefault((variant.command, index % WORKERS if len(variants) > 20 else 0), []).append(
                variant
            )
        words: dict[Variant, list[str]] = {}
        with ThreadPoolExecutor(WORKERS) as pool:
            for done in pool.map(lambda share: self._finish(share, tests), shares.values()):
                words |= done
        return [
            [
                Run(test, to_text(bytes.fromhex(word[1:])), STOPPED[word[0]], rehearsed=True)
                for test, word in zip(tests, words[variant] + ["?"] * len(tests), strict=False)
            ]
            for variant in variants
        ]

    def _finish(self, variants: list[Variant], tests: Sequence[Test]) -> dict[Variant, list[str]]:
        """A child that dies is started again. It is the fault of a variant only if that came first."""
        words: dict[Variant, list[str]] = {}
        while variants:
            *whole, broken = self._start(variants, tests).split("\n")
            lines = whole or [broken.rpartition(" ")[0]]
            words |= {variant: line.split() for variant, line in zip(variants, lines, strict=False)}
            variants = variants[len(lines) :]
        return words

    def _start(self, variants: list[Variant], tests: Sequence[Test]) -> str:
        job = [
            " ".join(self.task.files or ()),
            " ".join(test.input.encode().hex() for test in tests),
            *(variant.argument.encode().hex() for variant in variants),
        ]
        limits = replace(self.limits, seconds=max(1, self.limits.seconds // 2), output=16 * MB)
        with scratch() as folder:
            (folder / ".job").write_text("\n".join(job) + "\n", encoding="utf-8")
            (folder / ".results").touch()
            execute(variants[0].command, folder, b"", limits)
            return (folder / ".results").read_text(encoding="ascii")
