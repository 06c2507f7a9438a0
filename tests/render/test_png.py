import random

import pytest
from PIL import Image

from render.png import encode_png
from tests.support.scenes import opened


@pytest.mark.parametrize("size", [(1, 1), (7, 214), (7, 215), (7, 216), (300, 500)])
def test_any_pixels_and_colours_come_back_from_the_file(size):
    noise = random.Random(1).randbytes
    image = Image.frombytes("P", size, noise(size[0] * size[1]))
    image.putpalette(noise(3 * 256))
    file = encode_png(image)
    opened(file).verify()
    assert opened(file).convert("RGB") == image.convert("RGB")
