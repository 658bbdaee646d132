"""Many runs in one child process, which spares each the start of an interpreter or a JVM.

The child reads the file `.job`: a line with the problem's two files, a line with the inputs, and a
line a variant. It writes `.results`: a line a variant, with a word a test. A word is `+` and the
output, or `!` and the output before a crash. Texts are in hexadecimal.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from aula.core.reader import to_text
from aula.judge.languages.language import Variant
from aula.judge.process import MB, WORKERS, Limits, execute, scratch, workers
from aula.judge.task import Task, Test
from aula.judge.verdict import Run, Status

STOPPED = {"+": None, "!": Status.RUNTIME_ERROR, "?": Status.TIME_LIMIT}
WORTH_SHARING = 100  # runs; fewer are done before a second child would have started


@dataclass(frozen=True)
class Batch:
    task: Task
    limits: Limits
    pace: Callable[[], object] = lambda: None  # is called before each child starts, and may raise

    def run(self, variants: Sequence[Variant], tests: Sequence[Test]) -> list[list[Run]]:
        """Each variant's runs. From the test that it gives up on, all count as over the time limit."""
        if not tests:
            return [[] for _ in variants]
        children = WORKERS if len(variants) * len(tests) > WORTH_SHARING else 1
        shares: dict[object, list[Variant]] = {}
        for index, variant in enumerate(variants):
            shares.setdefault((variant.command, index % children), []).append(variant)
        words: dict[Variant, list[str]] = {}
        with workers() as pool:
            for done in pool.map(lambda share: self._finish(share, tests), shares.values()):
                words |= done
        return [
            [self._run(test, word or "?") for test, word in zip_longest(tests, words[variant][: len(tests)])]
            for variant in variants
        ]

    def _run(self, test: Test, word: str) -> Run:
        return Run(self.task, test, _output(word[1:]), STOPPED[word[0]])

    def _finish(self, variants: list[Variant], tests: Sequence[Test]) -> dict[Variant, list[str]]:
        """A child that dies is started again. A variant is blamed for that only if it was the first."""
        words: dict[Variant, list[str]] = {}
        while variants:
            self.pace()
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
        own = self.task.seconds or self.limits.seconds
        seconds = min(own, max(1, self.limits.seconds // 2))  # an endless loop holds up all the rest
        limits = replace(self.limits, seconds=seconds, output=16 * MB)
        with scratch() as folder:
            (folder / ".job").write_text("\n".join(job) + "\n", encoding="utf-8")
            (folder / ".results").touch()
            execute(variants[0].command, folder, b"", limits)
            return (folder / ".results").read_text(encoding="ascii")


@lru_cache(maxsize=256)  # most variants write the same few outputs
def _output(hexadecimal: str) -> str:
    return to_text(bytes.fromhex(hexadecimal))
