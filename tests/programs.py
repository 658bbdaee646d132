"""Students' programs: three right ones a problem, and wrong ones made by editing them."""

from helpers import edited

BUBBLE = """\
n = int(input())
a = [int(x) for x in input().split()]
for k in range(n - 1):
    for i in range(len(a) - 1):
        if a[i] < a[i + 1]:
            a[i], a[i + 1] = a[i + 1], a[i]
run = True
for i in range(len(a) - 1):
    if a[i] - a[i + 1] != 1:
        run = False
for x in a:
    print(x, end=" ")
print()
print("La carta més gran és:", a[0])
print("La carta més petita és:", a[-1])
print("La carta del mig és:", a[n // 2])
print("Es tracta d'una escala:", "SI" if run else "NO")
"""
SELECTION = """\
import sys

def sort(pile):  # not sorted(pile), and not pile.sort()
    hand = []
    while pile:
        best = max(pile)
        pile.remove(best)
        hand.append(best)
    return hand

cards = list(map(int, sys.stdin.read().split()))[1:]
hand = sort(cards[:])
gaps = [x - y for x, y in zip(hand, hand[1:])]
answer = "SI" if all(gap == 1 for gap in gaps) else "NO"
sys.stdout.write(" ".join(map(str, hand)) + "\\r\\n")
sys.stdout.write(f"La carta més gran és: {max(cards)}\\r\\nLa carta més petita és: {min(cards)}\\r\\n")
sys.stdout.write(f"La carta del mig és: {hand[len(hand) // 2]}\\r\\nEs tracta d'una escala: {answer}")
"""
INSERTION = """\
class Hand:
    def __init__(self, cards):
        self.cards = cards

    def sort(self):
        c = self.cards
        for new in range(1, len(c)):
            sorted = False
            while new and not sorted:
                sorted = c[new - 1] >= c[new]
                if not sorted:
                    c[new - 1], c[new], new = c[new], c[new - 1], new - 1

if __name__ == "__main__":
    input()
    hand = Hand([int(word) for word in input().split()])
    hand.sort()
    c = hand.cards
    print(*c)
    for name, card in (("més gran", c[0]), ("més petita", c[-1]), ("del mig", c[len(c) // 2])):
        print(f"La carta {name} és: {card}")
    print("Es tracta d'una escala:", ["NO", "SI"][c == list(range(c[0], c[0] - len(c), -1))])
    exit()
"""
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
RIGHT = {
    "cartes": [BUBBLE, SELECTION, INSERTION],
    "kendama": [COUNTERS, TALLY, REDIRECTED],
    "cola": [LOOPS, SLICES, BISECT],
}

# The second program of each pair also has slips of form.
SLOPPY_CARTES = edited(SELECTION, '" ".join(map(str, hand))', "str(hand)", "més", "mes", '"SI"', '"SÍ"')
SLOPPY_KENDAMA = edited(TALLY, 'f"{max', 'f"Raspuns: {max')
SLOPPY_COLA = edited(SLICES, "personas.", "personas", "La persona", "la persona")
ALL_ONES = "all(gap == 1 for gap in gaps)"
SMALLER = "[other for other in behind if other < own]"

LISTED = {
    ("cartes", "range-only"): [
        edited(BUBBLE, "a[i] - a[i + 1] != 1", "a[0] - a[-1] != n - 1"),
        edited(SLOPPY_CARTES, ALL_ONES, "max(cards) - min(cards) + 1 == len(cards)"),
    ],
    ("cartes", "last-pair-only"): [
        edited(BUBBLE, "        run = False\n", "        run = False\n    else:\n        run = True\n"),
        edited(SLOPPY_CARTES, ALL_ONES, "not gaps or gaps[-1] == 1"),
    ],
    ("cartes", "gap-at-most-one"): [
        edited(BUBBLE, "!= 1", "> 1"),
        edited(SLOPPY_CARTES, ALL_ONES, "set(gaps) <= {0, 1}"),
    ],
    ("cartes", "drops-duplicates"): [
        edited(BUBBLE, "[int(x) for x in input().split()]", "list({int(x) for x in input().split()})"),
        edited(SLOPPY_CARTES, "pile.remove(best)", "pile = [card for card in pile if card != best]"),
    ],
    ("cartes", "sorts-as-text"): [
        edited(
            BUBBLE,
            "[int(x) for x in input().split()]",
            "input().split()",
            "a[i] - a[i + 1]",
            "int(a[i]) - int(a[i + 1])",
        ),
        edited(SLOPPY_CARTES, "max(pile)", "max(pile, key=str)"),
    ],
    ("cartes", "ascending"): [
        edited(BUBBLE, "a[i] < a[i + 1]", "a[i] > a[i + 1]"),
        edited(SLOPPY_CARTES, "max(pile)", "min(pile)", "x - y", "y - x"),
    ],
    ("cartes", "one-pass"): [
        edited(BUBBLE, "for k in range(n - 1)", "if True"),
        edited(SLOPPY_CARTES, "max(pile)", "max(pile[:2])"),
    ],
    ("cartes", "middle-too-early"): [
        edited(BUBBLE, "n // 2", "(n - 1) // 2"),
        edited(SLOPPY_CARTES, "hand[len(hand) // 2]", "hand[::-1][len(hand) // 2]"),
    ],
    ("kendama", "tie-wins"): [
        edited(COUNTERS, "above > below", "above >= below"),
        edited(SLOPPY_KENDAMA, "lead > 0", "lead > -1"),
    ],
    ("kendama", "skips-tens-rule"): [
        edited(COUNTERS, "    if tens > nines:\n        toy = True\n    elif", "    if"),
        edited(SLOPPY_KENDAMA, " or (lead == 0 and tally[10] > tally[9])", ""),
    ],
    ("kendama", "tens-tie-wins"): [
        edited(COUNTERS, "tens > nines", "tens >= nines"),
        edited(SLOPPY_KENDAMA, "tally[10] > tally[9]", "not tally[10] < tally[9]"),
    ],
    ("kendama", "no-low-rescues-deficit"): [
        edited(COUNTERS, "    elif low == 0:\n        toy = True", "if low == 0:\n    toy = True"),
        edited(SLOPPY_KENDAMA, "(lead == 0 and not failed)", "not failed"),
    ],
    ("kendama", "tens-rescue-deficit"): [
        edited(COUNTERS, "if above > below:", "if above > below or tens > nines:"),
        edited(SLOPPY_KENDAMA, "lead == 0 and tally[10]", "tally[10]"),
    ],
    ("kendama", "seven-counts-above"): [
        edited(COUNTERS, "x > 7", "x >= 7"),
        edited(SLOPPY_KENDAMA, "(8, 9, 10)", "range(7, 11)"),
    ],
    ("kendama", "six-counts-as-low"): [
        edited(COUNTERS, "x < 6", "x <= 6"),
        edited(SLOPPY_KENDAMA, "else failed", "else failed + tally[6]"),
    ],
    ("cola", "counts-equal"): [
        edited(LOOPS, "t[j] < t[i]", "t[j] <= t[i]"),
        edited(SLOPPY_COLA, "other < own", "not other > own"),
    ],
    ("cola", "stops-at-first-larger"): [
        edited(LOOPS, "c += 1\n", "c += 1\n        else:\n            break\n"),
        edited(SLOPPY_COLA, SMALLER, "list(takewhile(lambda other: other < own, behind))"),
    ],
    ("cola", "neighbour-only"): [
        edited(LOOPS, "range(i + 1, n)", "range(i + 1, min(i + 2, n))"),
        edited(SLOPPY_COLA, "in behind", "in behind[:1]"),
    ],
    ("cola", "looks-in-front"): [
        edited(LOOPS, "range(i + 1, n)", "range(i)", "t[j] < t[i]", "t[j] > t[i]"),
        edited(SLOPPY_COLA, SMALLER, "[other for other in front if own < other]"),
    ],
    ("cola", "silent-when-ordered"): [
        edited(LOOPS, "anyone = False", "anyone = True"),
        edited(SLOPPY_COLA, ' or "COLA EN ORDEN"', ""),
    ],
    ("cola", "singular-persona"): [
        edited(LOOPS, '"personas."', '"persona." if c == 1 else "personas."'),
        edited(SLOPPY_COLA, "{c} personas", "{c} persona{'s' * (c > 1)}"),
    ],
}

UNLISTED = {
    "cartes": [
        edited(BUBBLE, "for k in range(n - 1)", "for k in range(2)"),
        edited(BUBBLE, "!= 1", "> 2"),
        edited(BUBBLE, "a[n // 2]", "(a[0] + a[-1]) // 2"),
        edited(BUBBLE, "run = True\nfor i in range(len(a) - 1)", "run = True\nfor i in range(len(a) - 2)"),
        edited(BUBBLE, "!= 1", "> 1", "n // 2", "(n - 1) // 2"),  # two listed mistakes at once
    ],
    "kendama": [
        edited(COUNTERS, "x < 6", "x < 5"),
        edited(COUNTERS, "x < 7", "x <= 7"),
        edited(COUNTERS, "tens > nines", "tens > 0"),
        edited(COUNTERS, "best if toy", "x if toy"),
        edited(COUNTERS, "elif above == below:", "else:"),  # two listed mistakes at once
    ],
    "cola": [
        edited(LOOPS, "range(i + 1, n)", "range(n)"),
        edited(LOOPS, "range(i + 1, n)", "range(i + 1, n - 1)"),
        edited(LOOPS, "range(i + 1, n)", "range(i + 1, min(i + 3, n))"),
        edited(LOOPS, "    c = 0\n", "", "anyone = False", "anyone = c = 0"),
        edited(LOOPS, "list(map(int, input().split()))", "input().split()"),
    ],
}
