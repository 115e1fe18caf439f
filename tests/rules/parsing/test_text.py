import pytest

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.parsing.text import listed, quoted, read_name, read_note, runs


def test_names_and_notes_are_held_to_their_limits():
    assert read_name(" A\nB\u202e ") == "A B"
    assert len(read_name("x" * limits.NAME)) == limits.NAME
    for read, text in ((read_name, "x" * 65), (read_name, " "), (read_name, "#12"), (read_note, "x" * 1001)):
        with pytest.raises(Refusal):
            read(text)


def test_phrases():
    assert quoted("x" * 65) == f"“{'x' * 64}…”"
    assert listed("abcd", "or", most=3) == "a, b or 2 more"
    assert runs(["1", "2", "3", "5"]) == "1–3, 5"
