"""What the tests know of kendama. __init__.py says what each name is."""

from helpers import edited

COUNTERS = """\
f = open("kendama.in")
n = int(f.readline())
above = below = tens = nines = low = best = 0
for word in f.readline().split():
    x = int(word)
    if x > 7: above += 1
    if x < 7: below += 1
    if x == 10: tens += 1
    if x == 9: nines += 1
    if x < 6: low += 1
    if x > best: best = x
toy = False
if above > below:
    toy = True
elif above == below:
    if tens > nines:
        toy = True
    elif low == 0:
        toy = True
g = open("kendama.out", "w")
def write():
    g.write(str(best if toy else low))
write()
"""
TALLY = """\
from collections import Counter
from pathlib import Path

grades = [int(word) for word in Path("kendama.in").read_text().split()[1:]]
tally = Counter(grades)
lead = sum(tally[g] for g in (8, 9, 10)) - sum(tally[g] for g in range(1, 7))
failed = sum(tally[g] for g in range(1, 6))
wins = lead > 0 or (lead == 0 and tally[10] > tally[9]) or (lead == 0 and not failed)
Path("kendama.out").write_text(f"{max(grades) if wins else failed}\\n")
"""
REDIRECTED = """\
import sys
sys.stdin, sys.stdout = open("kendama.in"), open("kendama.out", "w")
input()
v = sorted(map(int, input().split()))
small = len([x for x in v if x <= 5])
score = (sum((x > 7) - (x < 7) for x in v), v.count(10) > v.count(9) or small == 0)
print(v[-1] if score >= (0, True) else small)
"""
RIGHT = [COUNTERS, TALLY, REDIRECTED]

SLOPPY_KENDAMA = edited(TALLY, 'f"{max', 'f"Raspuns: {max')
LISTED = {
    "tie-wins": [
        edited(COUNTERS, "above > below", "above >= below"),
        edited(SLOPPY_KENDAMA, "lead > 0", "lead > -1"),
    ],
    "skips-tens-rule": [
        edited(COUNTERS, "    if tens > nines:\n        toy = True\n    elif", "    if"),
        edited(SLOPPY_KENDAMA, " or (lead == 0 and tally[10] > tally[9])", ""),
    ],
    "tens-tie-wins": [
        edited(COUNTERS, "tens > nines", "tens >= nines"),
        edited(SLOPPY_KENDAMA, "tally[10] > tally[9]", "not tally[10] < tally[9]"),
    ],
    "no-low-rescues-deficit": [
        edited(COUNTERS, "    elif low == 0:\n        toy = True", "if low == 0:\n    toy = True"),
        edited(SLOPPY_KENDAMA, "(lead == 0 and not failed)", "not failed"),
    ],
    "tens-rescue-deficit": [
        edited(COUNTERS, "if above > below:", "if above > below or tens > nines:"),
        edited(SLOPPY_KENDAMA, "lead == 0 and tally[10]", "tally[10]"),
    ],
    "seven-counts-above": [
        edited(COUNTERS, "x > 7", "x >= 7"),
        edited(SLOPPY_KENDAMA, "(8, 9, 10)", "range(7, 11)"),
    ],
    "six-counts-as-low": [
        edited(COUNTERS, "x < 6", "x <= 6"),
        edited(SLOPPY_KENDAMA, "else failed", "else failed + tally[6]"),
    ],
}
UNLISTED = [
    edited(COUNTERS, "x < 6", "x < 5"),
    edited(COUNTERS, "x < 7", "x <= 7"),
    edited(COUNTERS, "tens > nines", "tens > 0"),
    edited(COUNTERS, "best if toy", "x if toy"),
    edited(COUNTERS, "elif above == below:", "else:"),  # two listed mistakes at once
]
WRONG = edited(COUNTERS, "x < 6", "x < 5")
BUG = ("skips-tens-rule", "1 10")
BREAKS_SUSPECT = {1: "1 10", 2: "6"}
BREAKAGE = ("de_10 > de_9", "de_10 >= de_9")

TOOLBOX = "atelier"
VIEW = "GradesView"
CALLS = ("atelier.exploreaza(", "pacaleste(1)", "fii_calculatorul")
PREDICTIONS = [3, "Primește", 0, "bine", "1", "A ↵ C"]
UNTAUGHT = "FunctionDef With comprehension Assert Break IfExp BoolOp List Subscript AugAssign"
TRANSLATED = "kendama:fisiere"
CLOSING = "bicicleta"
KEY = (((10, 9, 6, 3),), "10 9 6 3  2 2 1 1 1  3 nu 1")


def closing_answer(grades):
    high = grades.count(9) + grades.count(10)
    return f"DA {high}" if min(grades) > 4 and 2 * high > len(grades) else f"NU {min(grades)}"


def rules_needed(grades):
    is_tie = sum(grade > 7 for grade in grades) == sum(grade < 7 for grade in grades)
    return 1 + is_tie + (is_tie and grades.count(10) <= grades.count(9))


def worksheet_work(rows):
    return tuple(map(rules_needed, rows))
