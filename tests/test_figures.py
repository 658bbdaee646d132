import math
from itertools import combinations
from random import Random

import numpy as np
import pytest
from matplotlib.text import Text

from aula import registry
from aula.cartes import plots as cards
from aula.cartes.passes import passes
from aula.cola import plots as queue
from aula.kendama import plots as grades
from aula.kendama import rules, solve
from aula.ui import worksheet
from aula.ui.label import Label
from aula.ui.picture import SharedPixels

RNG = Random(4)
SHORT = [[7], [2, 1], [5, 5, 5], RNG.sample(range(150), 13), [10**18 - 1 - i * i for i in range(13)]]
CLASSES = [RNG.sample(range(1, 60), 30), list(range(999, 967, -1))]
LONG = [RNG.sample(range(999), 33), RNG.sample(range(999), 101), [10**18 - 1] * 60 + [0] * 5000]
REGISTERS = [[7], [10] * 10_000, [1] * 10_000, [10, 9, 5, 4] * 2500, *rules.EXAMPLES.values()]


def artists(picture, gid):
    return picture.figure.findobj(lambda artist: (artist.get_gid() or "").split(" ")[0] == gid)


def texts(picture, gid):
    return [artist.get_text() for artist in artists(picture, gid)]


def assert_legible(figure):
    """No label leaves the figure or lies on another."""
    SharedPixels(figure)  # or else each label would be measured on a renderer of its own
    figure.draw_without_rendering()
    ticks = {label for axes in figure.axes for label in axes.get_xticklabels() + axes.get_yticklabels()}
    labels = [t for t in figure.findobj(Text) if t.get_text() and t.get_visible() and t not in ticks]
    boxes = [(label.get_text(), label.get_window_extent().padded(-2)) for label in labels]
    for words, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), words
    corners = [(words, *box.extents) for words, box in boxes]
    for (first, left, bottom, right, top), (second, x0, y0, x1, y1) in combinations(corners, 2):
        assert right < x0 or x1 < left or top < y0 or y1 < bottom, (first, second)


@pytest.mark.parametrize(
    ("draw", "inputs"),
    [
        (cards.hand, SHORT),
        (lambda values: passes("insertion", values), SHORT),
        (lambda values: passes("bubble", values, 0), [*SHORT, range(13), range(6), range(5)]),
        (cards.facts, SHORT + LONG),
        (lambda _: cards.cost(), [None]),
        (lambda _: cards.worst_cost(6, 12), [None]),
        (grades.histogram, REGISTERS),
        (grades.decision, REGISTERS),
        (grades.tree, [None]),
        (queue.overview, [[], *SHORT, *CLASSES, *LONG]),
        (queue.crossings, [[], *SHORT, *CLASSES]),
        (queue.matrix, CLASSES),
    ],
)
def test_pictures_are_legible_opaque_and_described(draw, inputs):
    for values in inputs:
        picture = draw(values)
        assert_legible(picture.figure)
        assert picture.figure.get_facecolor() == (1, 1, 1, 1)
        assert len(picture.alt) > 15


@pytest.mark.parametrize("is_key", [False, True])
def test_worksheets_are_legible(problem, is_key):
    for page in worksheet.pages(registry.worksheet(problem), 2, 1, is_key):
        assert_legible(page.figure)


def test_stamped_labels_look_like_ordinary_text(monkeypatch):
    def darkness():
        return 1 - np.array(queue.overview([13, 4, 4, 1]).image.convert("L").reduce(8)) / 255

    stamped = darkness(), darkness()
    monkeypatch.setattr(Label, "draw", Text.draw)
    assert np.array_equal(*stamped)
    assert abs(stamped[0] - darkness()).max() < 0.2


def test_pictures_share_their_pixels_and_yet_keep_their_own_look():
    first, second = cards.hand([3, 1, 4]), cards.hand([9, 9, 9])
    before = first.image.tobytes()
    assert second.image.tobytes() != before == first.image.tobytes() == cards.hand([3, 1, 4]).image.tobytes()
    assert first.figure.canvas.renderer is second.figure.canvas.renderer


def test_hand_marks_with_signs_as_well_as_colours():
    picture = cards.hand([3, 1, 4, 2], [0, 1], "compared", [3])
    assert texts(picture, "card") == ["3", "1", "4", "2"]
    assert [t.get_text() for t in picture.figure.findobj(Text) if t.get_text() in "?♠✓"] == [
        "?",
        "?",
        "♠",
        "✓",
    ]


def test_passes_show_every_row_and_what_moved():
    picture = passes("bubble", [1, 3, 2, 4])
    assert "".join(texts(picture, "card")) == "1324" + "3241" + "3421" + "4321"
    assert texts(picture, "counts") == ["3 / 3", "2 / 1", "1 / 1"]
    assert [len(artists(picture, gid)) for gid in ("move", "settled")] == [4 + 2 + 2, 1 + 2 + 4]


@pytest.mark.parametrize("hand", [[3, 8, 1, 6, 5], [7, 12, 3, 9, 1, 11, 5, 8, 2, 10, 4, 6, 13]])
def test_each_line_of_the_passes_joins_a_card_to_itself_and_has_room(hand):
    picture = passes("bubble", hand)
    places = {card.get_position(): card.get_text() for card in artists(picture, "card")}
    lines = artists(picture, "move") + artists(picture, "stay")
    assert len(lines) == len(places) - len(hand)
    for line in lines:
        ends = [min(places, key=lambda place, end=end: math.dist(place, end)) for end in line.get_xydata()]
        assert ends[0] != ends[1]
        assert places[ends[0]] == places[ends[1]]
        assert math.dist(*line.get_xydata()) > 0.25


def test_one_card_can_be_followed():
    picture = passes("bubble", [3, 8, 1, 6, 5], followed=2)
    xs = [card.get_position()[0] for card in artists(picture, "card")[:5]]
    thick = [line for line in artists(picture, "move") + artists(picture, "stay") if line.get_lw() == 4]
    assert [[xs.index(x) for x in line.get_xdata()] for line in thick] == [[2, 4], [4, 4], [4, 4]]


@pytest.mark.parametrize(
    ("sort", "legend"),
    [("insertion", ["ordenades entre elles"]), ("bubble", ["ja és al seu lloc", "s'ha mogut"])],
)
def test_the_legend_has_only_colours_that_cards_wear(sort, legend):
    assert texts(passes(sort, [3, 8, 1, 6, 5]), "legend") == legend


def test_a_class_is_drawn_with_its_tickets():
    tickets = list(map(str, CLASSES[0]))
    assert texts(queue.overview(CLASSES[0], 3), "ticket") == tickets
    assert [
        label.get_text() for label in queue.matrix(CLASSES[0]).figure.axes[0].get_yticklabels()
    ] == tickets


@pytest.mark.parametrize(
    ("draw", "count", "limit"), [(cards.facts, 14, 13), (queue.overview, 33, 32), (queue.overview, 101, 32)]
)
def test_past_a_limit_the_picture_states_it(draw, count, limit):
    assert f" {limit}" in draw(range(count, 0, -1)).figure.get_suptitle()


def test_facts_point_at_the_right_cards():
    picture = cards.facts([5, 9, 8, 5])
    assert texts(picture, "card") == ["9", "8", "5", "5"]
    assert texts(picture, "gap") == ["1\n✓", "3\n✗", "0\n✗"]
    xs = [card.get_position()[0] for card in artists(picture, "card")]
    for name, place in (("largest", 0), ("middle", 2), ("smallest", 3)):
        assert artists(picture, name)[0]._posA_posB[1][0] == pytest.approx(xs[place], abs=0.2)


def test_cost_counts_real_comparisons():
    bubble, selection, insertion = cards.cost().figure.axes[0].lines
    assert list(selection.get_ydata()) == [n * (n - 1) / 2 for n in selection.get_xdata()]
    assert 2000 < insertion.get_ydata()[-1] < 3000 < bubble.get_ydata()[-1] <= 4950


def test_the_cost_question_is_answered_with_its_own_numbers():
    picture = registry.activities(cards.PROBLEM).predictions["cost"]().solved()
    axes = picture.figure.axes[0]
    assert [bar.get_height() for bar in axes.patches] == [n * (n - 1) / 2 for n in range(2, 13)]
    assert [label.get_text() for label in axes.texts if label.get_text()] == ["15", "66"]


def test_histogram():
    picture = grades.histogram([4, 4, 6, 7, 10, 10, 10])
    heights = [bar.get_height() for bar in artists(picture, "bar")]
    assert [round(3 * height / max(heights)) for height in heights] == [0, 0, 0, 2, 0, 1, 1, 0, 0, 3]
    assert {"3 note sub 7", "3 note\npeste 7", "2 note sub 6"} <= {
        text.get_text() for text in picture.figure.findobj(Text)
    }
    bars = [bar.get_x() for bar in artists(picture, "bar")]
    assert sorted(sum(x < line.get_xdata()[0] for x in bars) for line in artists(picture, "boundary")) == [
        5,
        6,
        7,
    ]


@pytest.mark.parametrize(
    "path",
    [
        "seven more-above",
        "seven fewer-above",
        "seven tens more-tens",
        "seven tens low no-low",
        "seven tens low some-low",
    ],
)
def test_tree_lights_the_path(path):
    decision = solve(rules.EXAMPLES[path.split()[-1]])
    picture = grades.tree(decision)
    assert " ".join(box.get_gid().removeprefix("lit ") for box in artists(picture, "lit")) == path
    written = {text.get_text() for text in picture.figure.findobj(Text)}
    assert {
        f"{decision.above} note peste 7\n{decision.below} note sub 7".replace("1 note", "o notă"),
        f"scriem {decision.output.strip()}",
    } <= written


def test_queue_has_an_arc_for_every_inversion():
    picture = queue.overview([1, 4, 3, 3, 2])
    assert [arc.get_gid() for arc in artists(picture, "arc")] == [
        f"arc {p}" for p in ("1 2", "1 3", "1 4", "2 4", "3 4")
    ]
    assert texts(picture, "count") == ["0", "3", "1", "1", "0"]
    assert texts(picture, "ticket") == ["1", "4", "3", "3", "2"]
    assert [len(artists(picture, gid)) for gid in ("person", "door")] == [5, 1]


@pytest.mark.parametrize("tickets", [*SHORT, [5, 4, 3, 2, 1]])
def test_each_inversion_is_a_crossing_of_its_own(tickets):
    places = {tuple(dot.center) for dot in artists(queue.crossings(tickets), "crossing")}
    assert len(places) == sum(a > b for a, b in combinations(tickets, 2))


def test_matrix_has_a_cell_for_every_inversion():
    tickets = LONG[0]
    cells = queue.overview(tickets).figure.axes[0].images[0].get_array()
    assert (cells == 1).tolist() == [
        [i < j and a > b for j, b in enumerate(tickets)] for i, a in enumerate(tickets)
    ]
