"""What the tests know of cola. __init__.py says what each name is."""

from itertools import combinations

from helpers import edited

LOOPS = """\
n = int(input())
t = list(map(int, input().split()))
anyone = False
for i in range(n):
    c = 0
    for j in range(i + 1, n):
        if t[j] < t[i]:
            c += 1
    if c > 0:
        anyone = True
        print("La persona con el ticket", t[i], "se ha colado por delante de", c, "personas.")
if not anyone:
    print("COLA EN ORDEN")
"""
SLICES = """\
from itertools import takewhile
queue = [int(word) for word in open(0).read().split()[1:]]
def passed(front, own, behind):
    return len([other for other in behind if other < own])
counts = [passed(queue[:i], own, queue[i + 1:]) for i, own in enumerate(queue)]
lines = [f"La persona con el ticket {t} se ha colado por delante de {c} personas." for t, c in zip(queue, counts) if c]
print("\\n".join(lines) or "COLA EN ORDEN")
"""
BISECT = """\
import bisect
input()
seen, text = [], ""
for ticket in reversed([int(word) for word in input().split()]):
    place = bisect.bisect_left(seen, ticket)
    seen.insert(place, ticket)
    if place:
        text = "La persona con el ticket %d se ha colado por delante de %d personas. \\n" % (ticket, place) + text
print(text or "COLA EN ORDEN")
"""
RIGHT = [LOOPS, SLICES, BISECT]

SLOPPY_COLA = edited(SLICES, "personas.", "personas", "La persona", "la persona")
SMALLER = "[other for other in behind if other < own]"
LISTED = {
    "counts-equal": [
        edited(LOOPS, "t[j] < t[i]", "t[j] <= t[i]"),
        edited(SLOPPY_COLA, "other < own", "not other > own"),
    ],
    "stops-at-first-larger": [
        edited(LOOPS, "c += 1\n", "c += 1\n        else:\n            break\n"),
        edited(SLOPPY_COLA, SMALLER, "list(takewhile(lambda other: other < own, behind))"),
    ],
    "neighbour-only": [
        edited(LOOPS, "range(i + 1, n)", "range(i + 1, min(i + 2, n))"),
        edited(SLOPPY_COLA, "in behind", "in behind[:1]"),
    ],
    "looks-in-front": [
        edited(LOOPS, "range(i + 1, n)", "range(i)", "t[j] < t[i]", "t[j] > t[i]"),
        edited(SLOPPY_COLA, SMALLER, "[other for other in front if own < other]"),
    ],
    "silent-when-ordered": [
        edited(LOOPS, "anyone = False", "anyone = True"),
        edited(SLOPPY_COLA, ' or "COLA EN ORDEN"', ""),
    ],
    "singular-persona": [
        edited(LOOPS, '"personas."', '"persona." if c == 1 else "personas."'),
        edited(SLOPPY_COLA, "{c} personas", "{c} persona{'s' * (c > 1)}"),
    ],
}
UNLISTED = [
    edited(LOOPS, "range(i + 1, n)", "range(n)"),
    edited(LOOPS, "range(i + 1, n)", "range(i + 1, n - 1)"),
    edited(LOOPS, "range(i + 1, n)", "range(i + 1, min(i + 3, n))"),
    edited(LOOPS, "    c = 0\n", "", "anyone = False", "anyone = c = 0"),
    edited(LOOPS, "list(map(int, input().split()))", "input().split()"),
]
WRONG = edited(LOOPS, "range(i + 1, n)", "range(n)")
BUG = ("counts-equal", "1 1")
BREAKS_SUSPECT = {1: "1 1", 2: "2 1 2"}
BREAKAGE = ("tickets[i]:  # compara", "tickets[i] + 1:  # compara")

TOOLBOX = "taller"
VIEW = "PickView"
CALLS = ("taller.explora(", "taller.rompe(1)", "haz_de_ordenador")
PREDICTIONS = [3, 0, 2, 6, "2", "2 ↵ 3 ↵ 3", "10 es menor", "en orden ↵ colado ↵ en orden"]
UNTAUGHT = "FunctionDef With comprehension Assert Break IfExp BoolOp"
TRANSLATED = "cola:cuentas"
CLOSING = "paciencia"
KEY = (((3, 1, 2),), "3 2  1 0  2 0  2")


def closing_answer(queue):
    overtaken = [j for i, j in combinations(range(len(queue)), 2) if queue[i] > queue[j]]
    person = max(range(len(queue)), key=overtaken.count)
    return f"{queue[person]} {overtaken.count(person)}" if overtaken else "COLA EN ORDEN"


def worksheet_work(queues):
    return tuple(sum(a > b for a, b in combinations(each, 2)) for each in queues)
