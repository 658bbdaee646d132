"""What the players' pages say. tests/system/test_desk.py presses their buttons."""

import heapq
import re
from functools import partial
from itertools import combinations

import pytest

from aula import cartes, cola
from aula.cartes import sorts
from aula.cartes.steps import StepView
from aula.cartes.watch import WatchView
from aula.cola.steps import LoopView
from helpers import words

text = cartes.PROBLEM.text


def pages(player):
    return [words(player.frame(index).html()) for index in range(player.film["last"] + 1)]


def marked(pages):
    return [
        int(found[1]) if (found := re.search(r"(\d+)▶", page.replace("\n", " "))) else None for page in pages
    ]


def lines(player):
    return marked(words(player.frame(index).code) for index in range(player.film["last"] + 1))


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("bubble", [1, 2, 4, 5, 6, 4, 7, 1, 2, 4, 7, 8]),
        ("selection", [1, 2, 4, 5, 4, 6, 7, 1, 2, 4, 6]),
        ("insertion", [1, 3, 5, 1, 3, 4]),
    ],
)
def test_a_sort_marks_each_line_that_matters(open_panel, sort, expected):
    view = open_panel(cartes.PROBLEM, StepView, [3, 4, 1]).view
    view.sort.value = sort
    assert lines(view.player) == [None, *expected, None]
    assert "#" not in pages(view.player)[0]


def test_a_step_shows_its_sentence_cards_and_variables(open_panel):
    shown = pages(open_panel(cartes.PROBLEM, StepView, [3, 4, 1]).view.player)
    for index, pieces in {
        3: ["La carta 3 és més petita que la carta 4", "3 4 1.", "fins = 2, intercanvis = 0, i = 0"],
        4: ["la carta 3 avança", "4 3 1.", "1 comparació i 1 intercanvi"],
        9: ["intercanvis es posa a 0", "fins = 1, intercanvis = 0"],
        13: ["ja està ordenada", "3 comparacions i 1 intercanvi"],
    }.items():
        assert all(piece in shown[index] for piece in pieces), shown[index]


@pytest.mark.parametrize("sort", sorts.SORTS)
@pytest.mark.parametrize("cards", [[7], [2, 2], [1, 2, 3]])
def test_every_page_of_a_short_hand_can_be_drawn(open_panel, sort, cards):
    view = open_panel(cartes.PROBLEM, StepView, cards).view
    view.sort.value = sort
    assert text("steps.done") in pages(view.player)[-1]


def test_the_double_loop_marks_its_reset(open_panel):
    player = open_panel(cola.PROBLEM, LoopView).view.player
    assert lines(player) == [None, 1, 2, 3, 5, 6, 5, 7, 2, 3, 5, 7, 2, 3, 7, None]
    shown = pages(player)
    assert "i = 1, cuenta = 1" in shown[8]
    assert "i = 1, cuenta = 0" in shown[9]
    assert all(piece in shown[-1] for piece in ("cuentas = [1, 0, 0]", "3 comparaciones y 1 inversión"))


@pytest.mark.parametrize("tickets", [[], [5], list(range(32, 0, -1))])
def test_the_double_loop_reaches_its_end(open_panel, tickets):
    player = open_panel(cola.PROBLEM, LoopView, tickets).view.player
    inversions = sum(a > b for a, b in combinations(tickets, 2))
    assert f"hay {inversions} inversiones" in words(player.frame(player.film["last"]).narration)


def test_pages_are_sent_only_for_the_present_values(open_panel, monkeypatch):
    panel, sent = open_panel(cartes.PROBLEM, StepView), []
    player = panel.view.player
    monkeypatch.setattr(player, "send", sent.append)
    request = {"film": player.film["number"], "pages": [1, 3]}
    player._handle_custom_msg(request, [])
    panel.box.value = "9"
    player._handle_custom_msg(request, [])
    assert [[index for index, _ in message["pages"]] for message in sent] == [[1, 3]]


@pytest.fixture
def watch(open_panel):
    return lambda function, cards=(3, 1, 4): (
        open_panel(cartes.PROBLEM, partial(WatchView, function), cards).view.player
    )


def swap(hand, i):
    hand[i], hand[i + 1] = hand[i + 1], hand[i]


def test_watching_a_students_sort(watch):
    def mine(hand):
        for place in (1, 0):
            swap(hand, place)

    shown = pages(watch(mine))
    assert "place = 1" in shown[1]
    assert "▶    for place" in shown[1]
    line = swap.__code__.co_firstlineno + 1
    for piece in (f"{line}▶    hand[i], hand[i + 1]", "i = 1", "3 4 1.", text("watch.changed", line=line)):
        assert piece in shown[2]
    assert text("watch.sorted") in shown[0]
    assert text("watch.sorted") in shown[-1]


def in_order(hand):
    return sorted(hand)[::-1]


def through_a_helper(hand):
    hand[:] = in_order(hand)


def through_a_module(hand):
    hand[:] = heapq.nlargest(len(hand), hand)


@pytest.mark.parametrize(
    ("function", "key", "name"),
    [
        (lambda hand: None, "watch.untouched", ""),
        (lambda hand: hand.clear() or [4, 3, 1], "watch.returned", ""),
        (lambda hand: hand.insert(0, hand.pop(1)), "watch.ascending", ""),
        (lambda hand: hand.sort(reverse=True), "judge.forbidden_sort", "sort"),
        (through_a_helper, "judge.forbidden_sort", "sorted"),
        (through_a_module, "judge.forbidden_sort", "heapq"),
        (lambda hand: hand.reverse(), "watch.unsorted", ""),
        (lambda hand: hand.clear(), "watch.lost", ""),
        (lambda hand: hand.append("<b>$\\x$"), "watch.lost", ""),
        (lambda hand: [0 for _ in iter(int, 1)], "mishap.runaway", ""),
        (lambda hand: input(), "mishap.input", ""),
    ],
)
def test_watching_says_how_it_ended(watch, function, key, name):
    player = watch(function)
    assert text(key, name=name) in words(player.frame(player.film["last"]).html())


def test_a_line_that_crashes_is_not_said_to_have_run(watch):
    def mine(hand):
        i = 2
        swap(hand, i)

    player, line = watch(mine), swap.__code__.co_firstlineno + 1
    assert lines(player) == [line, mine.__code__.co_firstlineno + 1, line]
    assert f"Línia {line} " in words(player.frame(0).narration)
    assert "Demanes la posició 3 de hand" in words(player.frame(2).narration)


def test_a_long_run_is_not_called_endless(watch):
    def counting(hand):
        place = 0
        for value in range(3000, -1, -1):
            for _ in range(hand[place:].count(value)):
                other = hand.index(value, place)
                hand[place], hand[other] = value, hand[place]
                place += 1

    player = watch(counting, [300, 80, 100])
    last = words(player.frame(player.film["last"]).html())
    assert all(piece in last for piece in (text("watch.sorted"), "300 100 80.", "2000 passos"))


def test_what_it_prints_stays_in_the_player(watch, capsys):
    def chatty(hand):
        for card in hand:
            print("<carta>", card)

    assert "<carta> 1" in pages(watch(chatty))[4]
    assert capsys.readouterr().out == ""


def test_a_comprehension_is_one_step(watch):
    def mine(hand):
        doubles = [2 * card for card in hand]
        halves = [
            card // 2  # on several lines
            for card in doubles
        ]
        hand[:] = halves

    first = mine.__code__.co_firstlineno
    assert lines(watch(mine)) == [None, first + 1, first + 2, first + 6, None]
