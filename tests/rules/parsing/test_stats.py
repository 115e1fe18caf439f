import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import limits
from rules.engine.errors import Refusal, Unknown
from rules.parsing.stats import read_stat, read_stats, stats_line

STATS = ("strength", "reasoning", "archery", "dodge", "riding", "perception", "passive_defense", "shock")
SHORT = {"rea": "reasoning", "dge": "dodge", "str": "strength", "hp": "health"}


def read(text, own=False):
    return read_stats(text, STATS, abbreviations=SHORT, own=own)


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("flattened", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "archery 65, Dodge: 50; str=12",
        "ARCHERY65 dodge 50 Strength 12",
        "archery = 65%\ndodge 50,, str 12,",
        "arch 65, dod 50, str 12, str 12",
        "Archery ML 65\nDodge 50%\nSTR: 12",
        "Archery: ML 65\ndge ml 50 %\nStr. 12.",
        "- Archery 65\n- Dodge 50\n- STR 12",
        "• **Archery:** 65\n* __Dodge__: **50**\n> `STR` +12",
        "Archery\t65\r\nDodge\t\t50\r\nSTR\t12",
        "**Attributes**\nSTR 12\n\n## Combat skills:\nArchery - 65\nDodge — 50",
        "| Archery | 65 |\n| Dodge | 50 |\n| STR | 12 |",
        "Archery [65]\nDodge [50]\nSTR [12]",
        "Archery SB 13 ML 65\nDodge ML: 50 SB: 10\nStrength 12 (+1)",
        "Archery (SB 13) ML 65\nDodge 50\nSTR 12(-1)",
        "**Name:** Aldric the Bold\nArchery (longbow) ML 65\nDodge 50\nSTR 12",
        "Archery(longbow): 65\nCharacter name: Aldric\nDodge: 50\nSTR 12\nName: Al",
        "Archery ..... 65 / Dodge (50) / STR 12",
    ],
)
def test_a_block_is_read_as_people_write_it(text, flattened, own):
    if flattened:
        text = text.replace("\n", " ")
    assert read(text, own) == {"archery": 65, "dodge": 50, "strength": 12}


@pytest.mark.parametrize(
    ("text", "stats"),
    [
        ("", {}),
        ("REA 11", {"reasoning": 11}),
        ("str -1 dodge: −2 shock –3", {"strength": -1, "dodge": -2, "shock": -3}),
        ("1. Passive Defense 3\n2) Riding 40", {"passive_defense": 3, "riding": 40}),
        ("**Basket  Weaving** ML 40 Dodge 50", {"basket weaving": 40, "dodge": 50}),
        ("Hiding 30, Kung Fu 20, Sleight-of-hand 5", {"hiding": 30, "kung fu": 20, "sleight-of-hand": 5}),
        ("Lore (Camel) 35, People Skills 9", {"lore (camel)": 35, "people skills": 9}),
    ],
)
def test_other_names_are_kept_as_the_tables_own(text, stats):
    assert read(text, own=True) == stats


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("archry 65", "Did you mean archery"),
        ("Strenght 12", "Did you mean strength"),
        ("persepsion 12", "Did you mean perception"),
        ("archery", "like “strength 12, reasoning 10”"),
        *[
            (text, "cannot read")
            for text in (
                "archery 6.5",
                "archery .5",
                "65",
                "archery 65/13",
                "str 3d6",
                "Archery: Dodge: 50",
                "str 12 (1)",
                "str +1 (+3)",
            )
        ],
        ("Archery Dodge 50", "no number|no stat"),
        ("Archery SB 13", "Give its ML"),
        ("Archery (bow) 65, Archery (crossbow) 40", "twice"),
        ("Archry (bow) 65", "Did you mean archery|no stat"),
        ("Name: Aldric Basket Weaving 40", "where the name ends"),
        ("archery 65, archery 70", "twice"),
        ("s 5", "could be"),
        ("x" * 2001, "2,000 characters"),
    ],
)
def test_a_bad_block_names_the_cause(text, cause, own):
    with pytest.raises(Refusal, match=cause):
        read(text, own)


def test_one_stat():
    assert [read_stat(text, STATS, abbreviations=SHORT) for text in ("DGE", "arch", "dodge · 50")] == [
        "dodge",
        "archery",
        "dodge",
    ]
    for text in ("cookery", "hp"):
        with pytest.raises(Unknown):
            read_stat(text, STATS, abbreviations=SHORT)


@given(
    st.dictionaries(st.sampled_from([*STATS, "basket weaving"]), st.integers(-limits.NUMBER, limits.NUMBER))
)
def test_a_sheet_reads_back_from_its_own_line(stats):
    assert read(stats_line(stats), own=True) == stats
