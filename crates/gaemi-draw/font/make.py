"""Rasterises Open Sans into `glyphs.bin`. Needs Pillow.

    python make.py OpenSans-Regular.ttf

`src/raster/font.rs` describes the format.
"""

import struct
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

# The size of an em in pixels, before a picture is halved.
SIZE = 40
RANGES = [(" ", "~"), ("¡", "ÿ"), ("α", "ω"), ("…", "…")]
CHARACTERS = [chr(code) for first, last in RANGES for code in range(ord(first), ord(last) + 1)]


def glyph(font: ImageFont.FreeTypeFont, character: str) -> bytes:
    """Returns the record of one character."""
    left, top, right, bottom = map(int, font.getbbox(character))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), character, fill=255, font=font)
    advance = round(font.getlength(character))
    header = struct.pack("<HBbbBB", ord(character), advance, left, top, *image.size)
    levels = [round(grey / 85) for grey in image.tobytes()]
    packed = bytearray((len(levels) + 3) // 4)
    for index, level in enumerate(levels):
        packed[index // 4] |= level << (index % 4 * 2)
    return header + packed


if __name__ == "__main__":
    open_sans = ImageFont.truetype(sys.argv[1], SIZE)
    records = [glyph(open_sans, character) for character in CHARACTERS]
    Path(__file__).with_name("glyphs.bin").write_bytes(b"".join(records))
