"""What the tests know of cartes. __init__.py says what each name is."""

from itertools import combinations, groupby, pairwise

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
RIGHT = [BUBBLE, SELECTION, INSERTION]

SLOPPY_CARTES = edited(SELECTION, '" ".join(map(str, hand))', "str(hand)", "més", "mes", '"SI"', '"SÍ"')
ALL_ONES = "all(gap == 1 for gap in gaps)"
LISTED = {
    "range-only": [
        edited(BUBBLE, "a[i] - a[i + 1] != 1", "a[0] - a[-1] != n - 1"),
        edited(SLOPPY_CARTES, ALL_ONES, "max(cards) - min(cards) + 1 == len(cards)"),
    ],
    "last-pair-only": [
        edited(BUBBLE, "        run = False\n", "        run = False\n    else:\n        run = True\n"),
        edited(SLOPPY_CARTES, ALL_ONES, "not gaps or gaps[-1] == 1"),
    ],
    "gap-at-most-one": [
        edited(BUBBLE, "!= 1", "> 1"),
        edited(SLOPPY_CARTES, ALL_ONES, "set(gaps) <= {0, 1}"),
    ],
    "drops-duplicates": [
        edited(BUBBLE, "[int(x) for x in input().split()]", "list({int(x) for x in input().split()})"),
        edited(SLOPPY_CARTES, "pile.remove(best)", "pile = [card for card in pile if card != best]"),
    ],
    "sorts-as-text": [
        edited(
            BUBBLE,
            "[int(x) for x in input().split()]",
            "input().split()",
            "a[i] - a[i + 1]",
            "int(a[i]) - int(a[i + 1])",
        ),
        edited(SLOPPY_CARTES, "max(pile)", "max(pile, key=str)"),
    ],
    "ascending": [
        edited(BUBBLE, "a[i] < a[i + 1]", "a[i] > a[i + 1]"),
        edited(SLOPPY_CARTES, "max(pile)", "min(pile)", "x - y", "y - x"),
    ],
    "one-pass": [
        edited(BUBBLE, "for k in range(n - 1)", "if True"),
        edited(SLOPPY_CARTES, "max(pile)", "max(pile[:2])"),
    ],
    "middle-too-early": [
        edited(BUBBLE, "n // 2", "(n - 1) // 2"),
        edited(SLOPPY_CARTES, "hand[len(hand) // 2]", "hand[::-1][len(hand) // 2]"),
    ],
}
UNLISTED = [
    edited(BUBBLE, "for k in range(n - 1)", "for k in range(2)"),
    edited(BUBBLE, "!= 1", "> 2"),
    edited(BUBBLE, "a[n // 2]", "(a[0] + a[-1]) // 2"),
    edited(BUBBLE, "run = True\nfor i in range(len(a) - 1)", "run = True\nfor i in range(len(a) - 2)"),
    edited(BUBBLE, "!= 1", "> 1", "n // 2", "(n - 1) // 2"),  # two listed mistakes at once
]
WRONG = edited(BUBBLE, "!= 1", "== 1", "a[-1]", "a[1 - n]")  # two faults
BUG = ("range-only", "1 1 3")
BREAKS_SUSPECT = {1: "1 1 3", 2: "2 10"}
BREAKAGE = ("cards[len(cards) // 2]", "cards[(len(cards) - 1) // 2]")

TOOLBOX = "taller"
VIEW = "PassesView"
CALLS = ("taller.explora(", "taller.trenca(1)", "fes_d_ordinador")
PREDICTIONS = [6, "4 7 9 1", "NO", 66, "9 9 4", "3 ↵ 2 ↵ 1", "NO"]
UNTAUGHT = "FunctionDef With comprehension Assert Break IfExp BoolOp"
TRANSLATED = "cartes:ordena"
CLOSING = "tirallonga"
KEY = (((1, 2), (3, 4)), "1 2  2 1 1  2 1 1 SI  3 4  4 3 1")


def closing_answer(cards):
    steps = [b - a == 1 for a, b in pairwise(sorted(set(cards)))]
    return str(1 + max((len(list(run)) for joins, run in groupby(steps) if joins), default=0))


def swaps_of_selection(cards):
    cards, swaps = list(cards), 0
    for i, card in enumerate(cards):
        best = cards.index(max(cards[i:]))
        cards[i], cards[best], swaps = cards[best], card, swaps + (best != i)
    return swaps


def worksheet_work(hands):
    return sum(a < b for a, b in combinations(hands[0], 2)), swaps_of_selection(hands[1])
