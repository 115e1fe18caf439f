"""Homebrew CSV as spreadsheets save it."""

import csv
import io
from pathlib import Path

import pytest

from data.files.spreadsheet import catalogue_csv, read_homebrew
from rules.actions.gear.homebrew import Brew, ColumnsNotRead, ItemRow, ItemWritten, NoAmmunitionFits
from rules.engine import limits
from rules.engine.errors import Refusal
from tests.support.game import Playthrough, event, events

MANUAL = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")
HEADER = "name,kind,type,takes,range,damage,firearm"
ROWS = 'Mousquet Léger,launcher,,ball,60,8,yes\n"Ball, Lead",ammunition,ball,,,1,\n'
CLEAN = f"{HEADER}\n{ROWS}"
ADDED = {
    "Mousquet Léger": {"kind": "launcher", "takes": "ball", "range": 60, "damage": 8, "firearm": True},
    "Ball, Lead": {"kind": "ammunition", "type": "ball", "damage": 1},
}


def upload(game, text):
    data = text if isinstance(text, bytes) else text.encode()
    return game.do(Brew(rows=read_homebrew(data, game.state.book)))


def added(game):
    return {
        name: item.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        for name, item in game.state.items.items()
        if name not in game.state.book.items
    }


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": f"\ufeff{CLEAN}",
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": (
        "name;kind;type;takes;range;damage;firearm\n"
        "Mousquet Léger;launcher;;ball;60,00;8,0;yes\nBall, Lead;ammunition;ball;;;1,0;\n"
    ),
    "tabs": (
        "name\tkind\ttype\ttakes\trange\tdamage\tfirearm\n"
        "Mousquet Léger\tlauncher\t\tball\t60\t8\tTRUE\nBall, Lead\tammunition\tball\t\t\t1\tFALSE\n"
    ),
    "header case and order": (
        " Firearm ,DAMAGE,Range,Takes,Type,Kind,Name\n"
        'x,8,60 m,ball,,Launcher,Mousquet Léger\n,1,,,ball,Ammo,"Ball, Lead"\n'
    ),
    "blank rows": f"\n,,,\n{HEADER}\n,,,,,,\n{ROWS}\n\n",
    "a title row": f"Our weapons,,,\nsep=,\n{CLEAN}",
    "empty columns at the end": CLEAN.replace("\n", ",,\n"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_every_way_of_saving_gives_the_clean_files_result(text):
    game = Playthrough("bands")
    assert len(events(upload(game, text), ItemWritten)) == 2
    assert added(game) == ADDED


def test_a_column_of_the_gms_own_is_passed_over_and_named():
    game = Playthrough("bands")
    entry = upload(game, f"{HEADER},Price\n" + ROWS.replace("\n", ",12 gold\n"))
    assert event(entry, ColumnsNotRead).unread == ("Price",)
    assert added(game) == ADDED


def test_a_launcher_that_nothing_fits_is_pointed_out():
    entry = upload(Playthrough("bands"), CLEAN.replace(",ball,60", ",balls,60"))
    assert event(entry, NoAmmunitionFits).takes == {"Mousquet Léger": "balls"}


FAULTS = {
    "Row 2, column range: “6,5” is not a whole number": CLEAN.replace("60", '"6,5"'),
    "Row 2, column range: “1.200” could be 1200 or 1.2": CLEAN.replace("60", "1.200"),
    "Row 2, column range: an entry of kind launcher needs one": CLEAN.replace("60", ""),
    "Row 2, column firearm: “maybe” is neither yes nor no": CLEAN.replace("yes", "maybe"),
    "Row 3, column damage: .*999": CLEAN.replace(",1,", ",1000,"),
    "Row 5, column kind: There is no choice called “hat”": f"Title\n{CLEAN}Fez,hat\n",
    "Row 4, column kind: this ruleset has only": f"{CLEAN}Targe,shield\n",
    "Row 4, column name: “ball, LEAD” is in row 3 too": f'{CLEAN}"ball, LEAD",ammunition,ball\n',
    "Row 4, column name: A name can be 64 characters at most": f"{CLEAN}{'x' * 65},thrown\n",
    "Row 1, column “damge”: .* Did you mean damage": CLEAN.replace("damage", "damge"),
    "Row 1, column “Range in feet”: .* Did you mean range": CLEAN.replace("range", "Range in feet"),
    "Row 1, column type: it is there twice": CLEAN.replace("takes", "Type"),
    "Row 2: “9” is under no heading": CLEAN.replace("yes", "yes,9"),
    "Row 1 has over 60 columns": f"name,{','.join(f'c{n}' for n in range(99))}\nx\n",
    "a quote that is never closed": f'{CLEAN}"Brick,thrown\n' + "Rock,thrown\n" * 20_000,
    "cannot find a header": ROWS,
    "no entries under it": HEADER,
    "not UTF-8": CLEAN.encode("cp1252"),
    "Save it again as UTF-8": CLEAN.encode("utf-16"),
    "the limit is 1 MiB": CLEAN + " " * limits.UPLOAD,
    "limit of 500 homebrew entries": "name,kind\n" + "".join(f"Rock {n},thrown\n" for n in range(501)),
    "rows, and a campaign holds 500": "name,kind\n" + "Rock,thrown\n" * 50_000,
}


@pytest.mark.parametrize(("cause", "text"), FAULTS.items(), ids=FAULTS)
def test_a_fault_is_named_and_nothing_is_applied(cause, text):
    game = Playthrough("bands")
    with pytest.raises(Refusal, match=cause):
        upload(game, text)
    assert added(game) == {}


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_the_catalogue_goes_out_with_no_live_formula_and_comes_back_unchanged(ruleset):
    game, names = (
        Playthrough(ruleset),
        ("=SUM(A1)", "+1 Javelin", "-Dash", "@home", "'Tis", "'=Both", 'A "B", C; D'),
    )
    for name in names:
        game.do(Brew(rows=(ItemRow({"name": name}),), like="Javelin"))
    data = catalogue_csv(game.state)
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    with pytest.raises(Refusal, match=r"nothing to change\.$"):
        upload(game, data)
    other = Playthrough(ruleset)
    upload(other, data)
    assert tuple(added(other)) == names
    assert other.state.items == game.state.items


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_the_manual_has_every_column(ruleset):
    assert [
        name for name in Playthrough(ruleset).state.book.item.model_fields if f"`{name}`" not in MANUAL
    ] == []


def test_the_manuals_example_uploads():
    game = Playthrough("bands")
    upload(game, MANUAL.partition("```csv\n")[2].partition("```")[0])
    assert (added(game)["Musket"]["magazine"], added(game)["Lead Ball"]["consumable"]) == (1, True)
