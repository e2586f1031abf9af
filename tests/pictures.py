"""Pictures made on the spot."""

import io

from PIL import Image

from scenarios.reading.pictures import read_picture


def saved(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def plain(colour, size=(24, 16)):
    """A `Picture` of one colour."""
    return read_picture(saved(Image.new("RGB", size, colour)))


def colour_at(data, across=0.5, down=0.5):
    """Each of red, green and blue as 0 or 1, because encoding shifts them a little."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    return tuple(round(part / 255) for part in image.getpixel((image.width * across, image.height * down)))
