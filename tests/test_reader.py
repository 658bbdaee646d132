import io
from random import Random

import pytest

import aula
from aula import InputError, cartes, cola, kendama
from aula.core import reader
from helpers import CASES


def read(text, problem=cola.PROBLEM, **options):
    return reader.read(problem, text, **options)


@pytest.mark.parametrize("form", CASES["same_as_clean"]["forms"], ids=lambda form: form["why"])
def test_forms_read_as_the_clean_input(problem, form):
    reading = reader.read_stream(problem, io.BytesIO(form["input"].encode(form["encoding"])))
    assert reading.values == read(CASES["same_as_clean"]["clean"], problem).values == [10, 8, 9]
    assert bool(reading.notice) == ("title" in form["why"])


@pytest.mark.parametrize("case", CASES["refused"], ids=lambda case: case["why"])
def test_refusals(case):
    with pytest.raises(InputError) as refusal:
        getattr(aula, case["problem"]).run(case["input"])
    assert all(piece in str(refusal.value) for piece in case["message_contains"])
    assert str(refusal.value).endswith(".")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        '"3"\n"10","8","0"',
        "3\n['10', '8', '0']",
        "3\r10\r8\r0\r",
        "3\n10,8,0,\n\x1a",
        "3\n{10, 8, 0}",
        "3\n10, 8, 0",
        "3.0\n+10 8.0000 00",
        '"Turno 2",,\n3,,\n10,8,0',
        "\ufeff3\n10\u200b 8 0",
    ],
)
def test_more_forms(text):
    assert read(text).values == [10, 8, 0]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("2\n8,00", "8,00"),
        ("3\n7,5;8", "7,5"),
        ('3\n"7,5","8"', "7,5"),
        ("2\n7'5", "7'5"),
        ("1\n1e3", "1e3"),
        ("1\n٣", "٣"),
        ("1\n²", "²"),
        ("2\n1 2 fin", "fin"),
        ("hola", "hola"),
        ("1\n8\x00", r"8\x00"),
        ("1\n" + "9" * 10_000, "9" * 40 + "…"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_refusal_quotes_the_value(text, quoted):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert f"«{quoted}»" in str(refusal.value)


def test_a_refusal_says_where_and_what_is_expected():
    with pytest.raises(InputError, match=r"„11” \(.*3.*4\).* 1 .* 10"):
        read("Teza\n3\n8 9\n11", kendama.PROBLEM)


def test_values_only_takes_no_count_and_skips_no_title():
    assert read("3 1 4 1", with_count=False).values == [3, 1, 4, 1]
    assert read(" ", with_count=False).values == []
    for text in ("K 3\n1 4", ""):
        with pytest.raises(InputError):
            read(text, cartes.PROBLEM, with_count=False)


@pytest.mark.parametrize("width", [1, 2, 7])
def test_far_too_many_values_are_counted_exactly(width):
    with pytest.raises(InputError, match=r"\b5\b.*\b200000\b"):
        read("5\n" + ("8" * width + " ") * 200_000, kendama.PROBLEM)


def test_every_kind_of_whitespace_separates():
    spaces = [char for char in map(chr, range(0x10000)) if char.isspace()]
    assert read(f"{len(spaces)}" + "".join(f"{space}8" for space in spaces)).values == [8] * len(spaces)


def test_an_endless_stream_is_refused():
    class Endless:
        def read(self, size):
            return b" " * size

    with pytest.raises(InputError, match="32"):
        reader.read_stream(cola.PROBLEM, Endless())


def test_fuzz_gives_values_or_the_one_error(problem):
    rng = Random(11)
    pieces = [
        *"0123123 \n\n,;.-+[]\"'=\t\r\0eN_é²\u00a0\u2028\ufeff{}",
        "10",
        ".0",
        "000",
        "9" * 19,
        "\ud800",
    ]
    accepted = 0
    for _ in range(4000):
        text = rng.choice(("", "1\n", "2\n")) + "".join(rng.choices(pieces, k=rng.randrange(8)))
        try:
            if rng.random() < 0.2:
                text = reader.decode(
                    problem, rng.choice((b"", b"\xff\xfe")) + rng.randbytes(rng.randrange(9))
                )
            values = read(text, problem, with_count=rng.random() < 0.6).values
        except InputError as error:
            assert "\n" not in str(error).encode().decode()
        else:
            assert problem.checked(values) == values
            accepted += 1
    assert 200 < accepted < 3800


def test_no_value_is_lost_whatever_the_separator():
    rng = Random(5)
    for _ in range(300):
        values = [rng.randrange(10 ** rng.randint(1, 18)) for _ in range(rng.randint(1, 9))]
        separator = rng.choice((" ", ",", ";", ", ", "\t", "\r\n", " ; ", '","'))
        assert read(f"{len(values)}\n" + separator.join(map(str, values))).values == values


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_are_never_guessed_at(encoding):
    rng = Random(1)
    texts = ["20°", "N°\n1\n1", "».", "“1” “2”", "1\xa02", "é", ""]
    texts += ["".join(rng.choices("àéíñç·¿«»“”€ \n12ab`", k=rng.randint(1, 12))) + "ó" for _ in range(200)]
    assert [reader.to_text(text.encode(encoding)) for text in texts] == texts
