"""Small map files, made for the tests."""

import base64
import io
import json

from PIL import Image


def picture(size=(200, 100), kind="PNG", mode="RGB", colour="olive", **options) -> bytes:
    out = io.BytesIO()
    Image.new(mode, size, colour).save(out, kind, **options)
    return out.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(size=(10, 5), origin=(0, 0), walls=(), doors=(), windows=(), **fields) -> bytes:
    """Each wall, door and window is a list of (x, y), in squares."""
    map_size, map_origin = points(size, origin)
    file = {
        "format": 0.3,
        "resolution": {"map_size": map_size, "map_origin": map_origin, "pixels_per_grid": 20},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [
            {"bounds": points(*ends), "closed": closed}
            for closed, portals in ((True, doors), (False, windows))
            for ends in portals
        ],
        "image": base64.b64encode(picture((size[0] * 20, size[1] * 20))).decode(),
    }
    return json.dumps(file | fields).encode()
