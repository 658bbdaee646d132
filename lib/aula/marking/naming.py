"""What the name of a file or folder says of its owner. Entries are joined only on evidence."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from aula.core.cases import lesson_names
from aula.core.names import MOODLE, pure

SEPARATOR = " - "  # between a person and a title, either way round, in a Google Drive folder
# Words of a task's title or a file's name, which no person is called.
TITLE = r"""(?ix) ^\w$ | \b(
    main | c[oòó]pi[ae] | copy | final | untitled | test | examen | lab | task | homework | e[jx]erci\w+
    | program\w* | problem\w* | activi\w+ | pr[aàá]ctic[aă] | tareas? | tasca | tasques | tem[aăe] | deberes
    | deures | entrega | lliurament | trabajo | treball | lucrare | cuaderno | quadern | caiet | {})(\b|\d)"""
FEW_FILES = 3  # that one student may have in a class of any size


@dataclass(frozen=True)
class Owner:
    key: str  # equal for the entries of one student
    name: str
    moodle: str = ""  # the name that Moodle gave the entry
    shares: str = ""  # what may be a person's name, and is on other entries that were kept apart


def owners(stems: Mapping[str, str], is_a_part: Callable[[str], bool]) -> dict[str, Owner]:
    """By place. `stems` has each entry's own name, without a file's ending. An entry that is only a part
    of a program goes with the student whose name it has, whatever else it is called."""
    sides = Counter(side for stem in stems.values() for side in set(stem.split(SEPARATOR)))
    found = {
        place: _in_moodle(place) or _by_name(place, stem, sides, len(stems)) for place, stem in stems.items()
    }
    known = {owner.key: owner for owner in found.values()}
    for place, each in found.items():
        if each.shares.lower() in known and is_a_part(place):
            found[place] = known[each.shares.lower()]
    for spelt_out in (stems, {place: place for place in stems}):  # namesakes, as in `*/main.py`
        names = Counter(name for _, name in {(each.key, each.name) for each in found.values()})
        for place, each in found.items():
            if names[each.name] > 1:
                moodle = MOODLE.match(each.moodle)
                found[place] = replace(each, name=f"{each.name} {moodle[2]}" if moodle else spelt_out[place])
    return found


def _in_moodle(place: str) -> Owner | None:
    for part in pure(place).parts:
        if found := MOODLE.match(part):
            name = found[1].strip("_ ")
            is_blind = re.fullmatch(r"Participante?", name)
            return Owner(found[0], f"{name} {found[2]}" if is_blind else name, part)
    return None


def _by_name(place: str, stem: str, counts: Counter[str], entries: int) -> Owner:
    sides = stem.split(SEPARATOR)
    people = [side for side in sides if not _is_title(side) and not re.search(r"\d", side)]
    if len(sides) < 2 or not people:
        return Owner(place, stem)
    name, *others = sorted(people, key=counts.__getitem__)
    common = [side for side in sides if counts[side] > max(counts[name], entries / 2)]  # the class's title
    if all(side == name or _is_title(side) or side in common for side in sides):
        sets_apart = counts[name] < entries and counts[name] <= max(FEW_FILES, entries / 2)
        if sets_apart and " " in name:  # a first name alone is often two students'
            return Owner(name.lower(), name)
    elif others:
        full = [side for side in people if _is_a_full_name(side)]
        name = full[0] if len(full) == 1 else stem
    return Owner(place, name, shares=_shared(name, people, counts))


def _shared(name: str, people: Sequence[str], counts: Counter[str]) -> str:
    return next((side for side in people if counts[side] > 1 and (side == name or _is_a_full_name(side))), "")


def _is_title(side: str) -> bool:
    return bool(re.search(TITLE.format("|".join(lesson_names())), side))


def _is_a_full_name(side: str) -> bool:
    return sum(word[0].isupper() for word in side.split()) > 1
