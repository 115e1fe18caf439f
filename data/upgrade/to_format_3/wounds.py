"""A wound now keeps its aspect, which in format 2 only the attack that dealt it knew."""

from collections.abc import Iterable, Iterator

from data.upgrade.stored import Json, of_kind


def aspects_of_wounds(log: Iterable[Json]) -> dict[str, str]:
    """By the attack, which is a wound's cause."""
    return {
        f"{attack['entry']}.{attack.get('number', 0)}": attack["declared"]["facts"]["aspect"]
        for entry in log
        for attack in _attacks(entry)
        if of_kind(_rows_of_attack(attack), "wound")
    }


def add_aspects(rows: Iterable[Json], aspects: dict[str, str]) -> None:
    for wound in of_kind(rows, "wound"):
        wound["aspect"] = aspects.get(wound["cause"], "")


def rows_in(entry: Json) -> Iterator[Json]:
    for change in entry.get("changes", ()):
        yield from filter(None, change.values())
    for attack in _attacks(entry):
        yield from _rows_of_attack(attack)


def _attacks(entry: Json) -> list[Json]:
    return [*entry.get("attacks", ()), *entry.get("amended", ())]


def _rows_of_attack(attack: Json) -> Iterator[Json]:
    yield from attack["result"].get("effects", ())
    for treatment in attack.get("treated", {}).values():
        yield from treatment.values()
