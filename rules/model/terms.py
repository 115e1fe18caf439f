"""Sums in which every part carries its name."""

from collections.abc import Iterable, Sequence

from rules.engine.stored import Stored
from rules.parsing.text import signed


class Term(Stored, frozen=True):
    name: str
    value: int


Terms = tuple[Term, ...]


def modifiers(*pairs: tuple[str, int]) -> Terms:
    """Those of 0 are left out."""
    return tuple([Term(name, value) for name, value in pairs if value])


def terms(base: tuple[str, int], *pairs: tuple[str, int]) -> Terms:
    return (Term(*base), *modifiers(*pairs))


def typed_modifier(value: int, *, by_gm: bool) -> Terms:
    return modifiers(("modifier" if by_gm else "declared modifier", value))


def total(parts: Iterable[Term]) -> int:
    return sum([term.value for term in parts])


def terms_text(parts: Sequence[Term]) -> str:
    """Archery 65 · evading −25"""
    return " · ".join(
        [f"{term.name} {signed(term.value) if n else term.value}" for n, term in enumerate(parts)]
    )


def sum_text(parts: Sequence[Term], held_at: int | None = None) -> str:
    """Archery 65 · evading −25 = 40"""
    text, value = terms_text(parts), total(parts)
    if len(parts) > 1:
        text += f" = {value}".replace("-", "−")
    return text if held_at in (None, value) else f"{text}, held at {held_at}"
