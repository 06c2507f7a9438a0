"""How colours look with and without colour blindness."""

import math

# Machado, Oliveira and Fernandes (2009), at full severity. Each applies to linear RGB.
EYES = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deutan": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
}
RGB_TO_XYZ = (0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)


def difference(first, second, eye):
    """How far apart two sRGB colours look, by CIE76."""
    return math.dist(lab(first, eye), lab(second, eye))


def contrast(first, second, eye):
    """The ratio that WCAG defines."""
    darker, lighter = sorted(xyz(colour, eye)[1] for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def lab(colour, eye):
    shares = (part / sum(white) for part, white in zip(xyz(colour, eye), RGB_TO_XYZ, strict=True))
    x, y, z = (math.cbrt(it) if it > 0.008856 else 7.787 * it + 16 / 116 for it in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def xyz(colour, eye):
    parts = (byte / 255 for byte in colour)
    linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts]
    return times(RGB_TO_XYZ, [min(1, max(0, it)) for it in times(EYES[eye], linear)])


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
