"""What a wound now says of itself, and what now names a wound. Format 2 kept these only in the log."""

from collections.abc import Iterable, Iterator

from data.upgrade.stored import Json, of_kind


def _attacks(entry: Json) -> list[Json]:
    return [*entry.get("attacks", ()), *entry.get("amended", ())]


def _rows_of_attack(attack: Json) -> Iterator[Json]:
    yield from attack["result"].get("effects", ())
    for treatment in attack.get("treated", {}).values():
        yield from treatment.values()


class Wounds:
    """A wound gains its aspect. The shock of lost blood gains its wound, so that the two go together."""

    def __init__(self) -> None:
        self._aspects: dict[str, str] = {}
        """By the attack, which is a wound's cause."""
        self.origins: dict[str, str] = {}
        """By the cause of a shock of lost blood."""
        self._bleeding: dict[tuple[int, str], str] = {}
        """The cause of the latest bleeding wound, by whose it is and where."""

    def note(self, entry: Json) -> None:
        """Each entry in turn."""
        self._note_aspects(entry)
        self._note_blood(entry)

    def _note_aspects(self, entry: Json) -> None:
        for attack in _attacks(entry):
            for wound in of_kind(_rows_of_attack(attack), "wound"):
                self._aspects[wound["cause"]] = attack["declared"]["facts"]["aspect"]

    def _note_blood(self, entry: Json) -> None:
        """Each loss was told, with its wound's location, in the order that its shock was numbered."""
        after = [change["after"] for change in entry.get("changes", ()) if change.get("after")]
        losses = [each for each in entry.get("events", ()) if each["event"] == "bled" and each.get("points")]
        shocks = [row for row in of_kind(after, "shock") if row.get("steps")]
        for loss, shock in zip(losses, sorted(shocks, key=lambda row: row["number"]), strict=False):
            if wound := self._bleeding.get((shock["who"], loss["location"])):
                self.origins[shock["cause"]] = f"{shock['who']}/{wound}/bleeding"
        for row in of_kind(after, "wound"):
            if row.get("bleeding") and not entry.get("void"):
                self._bleeding[row["who"], row["location"]] = row["cause"]

    def amend_rows(self, rows: Iterable[Json]) -> None:
        for row in rows:
            if row["row"] == "wound":
                row["aspect"] = self._aspects.get(row["cause"], "")
            elif row["row"] == "shock" and row["cause"] in self.origins:
                row["follows"] = self.origins[row["cause"]]

    def amend(self, entry: Json) -> None:
        for change in entry.get("changes", ()):
            self.amend_rows(filter(None, change.values()))
        for attack in _attacks(entry):
            self.amend_rows(_rows_of_attack(attack))
