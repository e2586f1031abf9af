"""Universal VTT files made on the spot."""

import base64
import json

from PIL import Image

from tests.pictures import saved


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def two_rooms(**changes):
    """12 by 8 squares from (5, 2): a closed room with a pillar, split at x 11 by a wall with a shut door."""
    export = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 5, "y": 2}, "map_size": {"x": 12, "y": 8}, "pixels_per_grid": 10},
        "line_of_sight": [
            line((6, 3), (9, 3), (16, 3), (16, 9), (6, 9), (6, 3)),
            line((11, 3), (11, 5)),
            line((11, 6), (11, 9)),
        ],
        "objects_line_of_sight": [line((13, 4), (13.5, 4.01), (14, 4), (14, 5), (13, 4))],
        "portals": [{"position": {"x": 11, "y": 5.5}, "bounds": line((11, 5), (11, 6)), "closed": True}],
        "lights": [],
        "image": base64.b64encode(saved(Image.new("RGB", (120, 80), "red"))).decode(),
    }
    return json.dumps(export | changes, indent="\t").encode()
