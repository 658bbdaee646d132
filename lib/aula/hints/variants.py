"""Build edited copies of a program, for judge/batch.py to run."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.edits.switches import FUEL, SWITCH, blamed, host_of, with_fuel, with_switches
from aula.judge.languages.compiled import Compiled
from aula.judge.languages.language import Variant
from aula.judge.languages.python import IN_BATCH

Edits = tuple[Edit, ...]

SUPPORT = {"cpp": "switch.h", "java": "Switch.java"}  # in edits/: they give SWITCH and FUEL their meaning
MAX_SWITCHES = 1100  # in one build; the compiler's memory grows with them
IN_JAVA = "aulaswitch.Switch"


class Builder:
    """Java and C++ get one build for many edits, each behind a switch. It serves any one or two of them."""

    def __init__(self, code: Code, folder: Path, pace: Callable[[], object] = lambda: None) -> None:
        self.code, self.folder, self.pace = code, folder, pace
        self.builds: list[tuple[Edits, dict[Edit, int], tuple[str, ...]]] = []  # fixed, switched, command
        self.broken: set[Edit] = set()
        self.is_switchable = cache(
            lambda edit: code.is_python or all(host_of(code, change) for change in edit.changes)
        )

    def variants(self, wanted: Sequence[Edits]) -> dict[Edits, Variant]:
        """Those of the edited programs that can be built."""
        code = self.code
        if not isinstance(code.language, Compiled):
            sources = (
                (edits, code.edited(each for edit in edits for each in edit.changes)) for edits in wanted
            )
            return {edits: Variant(IN_BATCH, source) for edits, source in sources if source}
        groups: dict[Edits, list[Edits]] = {}
        for edits in wanted:
            if self.broken.isdisjoint(edits):
                groups.setdefault(self._fixed(edits), []).append(edits)
        for fixed, group in groups.items():
            is_worth_a_build = len(fixed) < 2 and all(each.slip == Slip.LOCAL for each in fixed)
            if is_worth_a_build and not all(map(self._built, group)):
                self._build(code.language, group)
        return {edits: variant for edits in wanted if (variant := self._built(edits))}

    def _fixed(self, edits: Edits) -> Edits:
        """Those that no switch can hold."""
        return tuple(each for each in edits if not self.is_switchable(each))

    def _built(self, edits: Edits) -> Variant | None:
        for fixed, numbers, command in self.builds:
            if fixed == self._fixed(edits) and all(each in numbers for each in edits):
                return Variant(command, " ".join(str(numbers[each]) for each in edits))
        return None

    def _build(self, language: Compiled, wanted: list[Edits]) -> None:
        """It is repeated without the edits that do not compile."""
        support = (Path(__file__).parent / "edits" / SUPPORT[language.name]).read_text(encoding="utf-8")
        while wanted:
            self.pace()
            numbers = {edit: n for n, edit in enumerate(dict.fromkeys(chain.from_iterable(wanted)))}
            if len(numbers) > MAX_SWITCHES:
                return self._build_halves(language, wanted)
            source = with_fuel(Code(with_switches(self.code, dict(enumerate(numbers))), language))
            if self.code.is_java:
                source = source.replace(SWITCH, f"{IN_JAVA}.ON.get").replace(FUEL, f"{IN_JAVA}.fuel")
                source = re.sub(r"\bSystem\.exit\b", f"{IN_JAVA}.exit", source)
            said, built = language.compile(
                language.compiler(), source, Path(mkdtemp(dir=self.folder)), support
            )
            if not said:
                return self.builds.append((self._fixed(wanted[0]), numbers, built.in_batch.command))
            if "too large" in said and len(wanted) > 1:  # Java's limit for one method
                return self._build_halves(language, wanted)
            guilty = blamed(source, set(map(int, re.findall(r"\.(?:java|cpp):(\d+):", said))))
            if not guilty:
                return None
            self.broken |= {edit for edit, number in numbers.items() if number in guilty}
            wanted = [edits for edits in wanted if self.broken.isdisjoint(edits)]
        return None

    def _build_halves(self, language: Compiled, wanted: list[Edits]) -> None:
        self._build(language, wanted[: len(wanted) // 2])
        self._build(language, wanted[len(wanted) // 2 :])
