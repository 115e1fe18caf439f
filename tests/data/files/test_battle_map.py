import base64
import io
import random

import pytest
from PIL import Image

from data.files.battle_map import check_map_size, read_battle_map
from data.files.battle_map.child import read
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from tests.support.battle_maps import picture, points, universal_vtt


def opened(battle_map):
    return Image.open(io.BytesIO(battle_map.picture))


def noise(kind, side=120, **options):
    out = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side**2)).save(out, kind, **options)
    return out.getvalue()


async def test_a_file_is_read_by_the_child_process():
    file = universal_vtt(
        origin=(2, 12),
        walls=[[(3, 13), (5, 13), (5, 14)]],
        doors=[[(5, 14), (5, 15)]],
        windows=[[(5, 15), (5, 16)]],
        objects_line_of_sight=[points((8, 13), (9, 14))],
    )
    found = await read_battle_map(file, None)
    assert (found.columns, found.rows, opened(found).format) == (10, 5, "JPEG")
    assert found.walls == ((1, 1, 3, 1), (3, 1, 3, 2), (6, 1, 7, 2))
    assert (found.doors, found.windows) == (((3, 2, 3, 3),), ((3, 3, 3, 4),))


async def test_a_refusal_comes_back_from_the_child_process():
    with pytest.raises(OverLimit, match=r"200 × 400 squares.*Crop"):
        await read_battle_map(picture((100, 200)), 200)


@pytest.mark.parametrize(
    ("wall", "kept"),
    [
        ([(-5, 2), (15, 2)], [(0, 2, 10, 2)]),
        ([(12, 7), (8, 3)], [(10, 5, 8, 3)]),
        ([(0, -1), (0, 9)], [(0, 0, 0, 5)]),
        ([(11, 0), (11, 5)], []),
        ([(-1, 1), (1, -1)], []),
        ([(-3, 1), (1, -3)], []),
        ([(2, 2), (2, 2)], []),
        ([(2, 2)], []),
    ],
)
def test_only_what_the_picture_covers_is_kept(wall, kept):
    assert list(read(universal_vtt(walls=[wall]), None).walls) == kept


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGB"), ("PNG", "P"), ("PNG", "LA"), ("JPEG", "L"), ("JPEG", "CMYK"), ("WEBP", "RGBA")],
)
def test_any_picture_is_kept_as_a_small_jpeg_of_whole_squares(kind, mode):
    found = read(picture((4096, 550), kind, mode, colour=0), 20)
    assert (found.columns, found.rows) == (20, 3)
    assert (opened(found).format, opened(found).size, opened(found).mode) == ("JPEG", (2048, 307), "RGB")


def test_a_photograph_is_turned_upright_and_loses_its_details():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "The author"
    found = read(picture((200, 100), "JPEG", exif=exif), 5)
    assert (found.rows, opened(found).size) == (10, (100, 200))
    assert b"The author" not in found.picture


def test_a_picture_that_compresses_badly_is_still_kept_within_the_limit():
    assert len(read(noise("JPEG", 2048, quality=90), 10).picture) <= limits.KEPT_PICTURE


def test_what_other_programs_write_is_read():
    image = "data:image/png;base64," + base64.b64encode(picture()).decode()
    file = b"\xef\xbb\xbf\n" + universal_vtt(image=image, portals=None, objects_line_of_sight=None)
    assert read(file, 10).columns == 10


TOO_MANY_WALLS = [[(n / 1000, n % 2) for n in range(limits.WALLS + 2)]]
WRONG = {
    "empty": (b"", None, "is empty"),
    "a GIF": (picture(kind="GIF"), 10, "not a map"),
    "other JSON": (b'{"name": "Ann"}', None, "not a Universal VTT file.*resolution"),
    "cut JSON": (universal_vtt()[:-40], None, "cut short"),
    "not text": (b'{"image": "\xff"}', None, "cut short or damaged"),
    "deep JSON": (b'{"lights":' + b"[" * 100_000, None, "cut short or damaged"),
    "no picture": (universal_vtt(image=""), None, "no picture"),
    "cut base64": (universal_vtt(image="iVBOR"), None, "picture in that file is cut short"),
    "another kind of picture": (universal_vtt(image="AAAA"), None, "not a PNG, JPEG or WebP"),
    "a bad point": (universal_vtt(line_of_sight=[[{"x": "a"}]]), None, "list of line_of_sight"),
    "a far point": (universal_vtt(walls=[[(0, 0), (1e300, 0)]]), None, "list of line_of_sight"),
    "the wrong shape": (universal_vtt((5, 9), image=base64.b64encode(picture()).decode()), None, "shape"),
    "other squares": (universal_vtt(), 12, "10 squares across, not 12"),
    "no squares": (picture(), None, "how many it is across"),
    "a sliver": (picture((400, 2)), 10, "at least one square"),
    "too many squares": (universal_vtt((201, 1)), None, "limit is 200 × 200"),
    "too many walls": (universal_vtt(walls=TOO_MANY_WALLS), None, "5,001 wall segments.*Crop"),
    "endless walls": (universal_vtt(line_of_sight=[[]] * 1_100_000), None, "far more than 5,000"),
    # Cut short too, which only decoding would find.
    "too many pixels": (picture((5001, 5000), mode="1")[:200], 10, "25 megapixels.*fewer pixels"),
    **{f"a cut {kind}": (noise(kind)[:4000], 10, "picture is cut short") for kind in ("PNG", "JPEG", "WEBP")},
}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_file_is_refused_with_its_cause(case):
    upload, squares, cause = WRONG[case]
    with pytest.raises(Refusal, match=cause):
        read(upload, squares)


def test_a_large_file_is_refused_by_its_size_alone():
    check_map_size(limits.MAP_UPLOAD)
    with pytest.raises(OverLimit, match=r"20 MiB.*fewer pixels"):
        check_map_size(limits.MAP_UPLOAD + 1)
