from PIL import Image, ImageDraw

from render import draw_icon, draw_welcome
from render.palette import Ink
from tests.support.scenes import amount, opened


def test_the_icon_is_square_and_a_circle_cuts_nothing_from_it():
    icon = opened(draw_icon()).convert("RGB")
    assert icon.width == icon.height
    corners = icon.copy()
    ImageDraw.Draw(corners).ellipse((0, 0, *icon.size), icon.getpixel((0, 0)))
    assert len(corners.getcolors()) == 1


def test_the_icons_number_is_still_white_at_32_pixels():
    small = opened(draw_icon()).convert("L").resize((32, 32), Image.Resampling.BOX)
    assert sum(small.histogram()[235:]) > 40


def test_the_welcome_shows_every_suit_and_is_half_as_tall_as_wide_at_most():
    banner = opened(draw_welcome()).convert("RGB")
    assert all(amount(banner, ink) for ink in (Ink.SPADE, Ink.HEART, Ink.CLUB, Ink.DIAMOND))
    assert banner.height <= banner.width / 2
