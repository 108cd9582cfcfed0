"""Has Tiled save one small map in every form, for the tests in `files/level` to read. It also saves
maps of turned shapes, each with the cells whose centres Tiled paints.

Needs Pillow, `tiled` and `tmxrasterizer`; the files in this folder are from version 1.8.2. The images
are not kept, since a level must be readable without them. The templates are written by hand, because
the command exports none.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent

# tiled.rs expects these walls, with the objects below between them.
WALLS = [
    "##########",
    "#....#...#",
    "#........#",
    "#..#.....#",
    "#....#...#",
    "##########",
]

STONE = """<tileset name="stone" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="stone.png" width="64" height="16"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="key"><properties>
  <property name="colour" value="grey"/><property name="shiny" type="bool" value="true"/>
 </properties></tile>
</tileset>"""

# A collection of images, with a gap in its numbers.
PROPS = """<tileset name="props" tilewidth="16" tileheight="32" objectalignment="center">
 <tileoffset x="16" y="0"/>
 <tile id="0" type="chest"><image source="chest.png" width="16" height="16"/></tile>
 <tile id="5" type="gate"><image source="gate.png" width="16" height="32"/>
  <properties><property name="colour" value="red"/></properties></tile>
</tileset>"""

# The templates number the tiles of `stone` from 1, and the map from 7.
TEMPLATES = {
    "key.tx": """<?xml version="1.0" encoding="UTF-8"?>
<template>
 <tileset firstgid="1" source="stone.tsx"/>
 <object name="spare key" gid="3" width="16" height="16">
  <properties><property name="colour" value="blue"/></properties>
 </object>
</template>
""",
    "start.tj": """{"type": "template",
 "object": {"name": "", "type": "start", "point": true, "width": 0, "height": 0, "rotation": 0}}
""",
}

MAP = """<map orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16"
  infinite="{infinite}">
 <tileset firstgid="1" source="props.tsj"/>
 <tileset firstgid="7" source="stone.tsx"/>
 <layer name="ground" width="10" height="6"><data encoding="csv">{ground}</data></layer>
 <imagelayer name="sky"/>
 <group name="outer" offsetx="{left}"><group name="inner" offsety="{top}">
  <objectgroup name="things" offsetx="-16" offsety="-32" visible="0">
   <object id="1" template="start.tj" x="24" y="24"/>
   <object id="2" template="key.tx" x="16" y="80">
    <properties><property name="colour" value="red"/></properties>
   </object>
   <object id="3" gid="6" x="72" y="48" width="16" height="32"/>
   <object id="4" gid="2147483649" x="40" y="24" width="16" height="16"/>
   <object id="5" name="way &amp; out" x="128" y="48" width="16" height="32"/>
   <object id="6" type="lever" x="96" y="16" width="16" height="16">
    <properties><property name="target" type="object" value="7"/></properties>
   </object>
   <object id="7" x="112" y="64" width="16" height="16"/>
   <object id="8" type="path" x="32" y="32"><polygon points="0,0 16,0 0,16"/></object>
   <object id="9" type="sign" x="32" y="32" width="16" height="8" rotation="30"/>
  </objectgroup>
 </group></group>
 <layer name="empty" width="10" height="6"><data {storage}/></layer>
</map>"""

ROCKS = """<tileset firstgid="1" name="rocks" tilewidth="48" tileheight="32">
 <tileoffset x="16" y="0"/><tile id="0"><image source="rock.png" width="48" height="32"/></tile>
</tileset>"""

TURNED_SHAPES = """
  <object id="1" x="45" y="7" width="70" height="37" rotation="30"/>
  <object id="2" x="163" y="4" width="93" height="52" rotation="45"><ellipse/></object>
  <object id="3" x="110" y="170" rotation="170">
   <polygon points="0,0 92,3 90,70 58,72 55,35 3,38"/></object>"""

TURNED_TILES = """
  <object id="4" gid="1" x="208" y="16" width="48" height="32" rotation="90"/>
  <object id="5" gid="2147483649" x="125" y="166" width="60" height="40" rotation="-20"/>"""

TURNED = """<map orientation="{orientation}" width="16" height="16" tilewidth="{width}"
  tileheight="16">{tileset}
 <layer name="large" width="16" height="16"><data encoding="csv">{large}</data></layer>
 <objectgroup name="shapes">{objects}</objectgroup>
</map>"""

# Its first shape lies beside the centre. The second is over it only once it is turned.
COLLISIONS = """<tileset name="collisions" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="stone.png" width="64" height="16"/>
 <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="1"><objectgroup>
  <object id="1" x="1" y="-1" width="20" height="4" rotation="45"/></objectgroup></tile>
 <tile id="2"><objectgroup>
  <object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object></objectgroup></tile>
</tileset>"""

# Tiled saves every layer in the way of the last one that it read.
STORAGES = {
    "xml": "",
    "csv": 'encoding="csv"',
    "base64": 'encoding="base64"',
    "gzip": 'encoding="base64" compression="gzip"',
    "zlib": 'encoding="base64" compression="zlib"',
    "zstd": 'encoding="base64" compression="zstd"',
}


def draft(storage: str, infinite: bool) -> str:
    """The map. An infinite one has its top left cell at x -4, y -3, so that it takes four chunks."""
    symbols = enumerate("".join(WALLS))
    # The walls are flipped and turned in all eight ways.
    ground = ",".join(str(8 + (at % 8 << 29) if symbol == "#" else 7) for at, symbol in symbols)
    x, y = (-4, -3) if infinite else (0, 0)
    if infinite:
        ground = f'<chunk x="{x}" y="{y}" width="10" height="6">{ground}</chunk>'
    return MAP.format(
        infinite=int(infinite),
        ground=ground,
        left=16 * x + 16,
        top=16 * y + 32,
        storage=STORAGES[storage],
    )


def export(folder: Path, text: str, name: str, *options: str) -> None:
    """Has Tiled read `text` and save it as `name`."""
    is_tileset = text.startswith("<tileset")
    source = folder / ("draft.tsx" if is_tileset else "draft.tmx")
    source.write_text(text)
    action = "--export-tileset" if is_tileset else "--export-map"
    form = "json" if name.endswith("j") else name[-3:]
    command = ["tiled", *options, action, form, str(source), str(folder / name)]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    shutil.copy(folder / name, HERE)


def export_turned(folder: Path, orientation: str) -> None:
    """Saves a map of turned shapes, and beside it what Tiled paints: `?` is on an outline."""
    is_flat = orientation == "orthogonal"
    # Large tiles: one as it is, and one that is flipped along its diagonal.
    large = {14 * 16 + 1: 1, 15 * 16 + 9: 1 + (1 << 29)} if is_flat else {}
    text = TURNED.format(
        orientation=orientation,
        width=16 if is_flat else 32,
        tileset=ROCKS,
        large=",".join(str(large.get(at, 0)) for at in range(256)),
        objects=TURNED_SHAPES + TURNED_TILES * is_flat,
    )
    for ending in ["tmx", "tmj"]:
        export(folder, text, f"turned-{orientation}.{ending}", "--minimize")
    command = ["tmxrasterizer", "--scale", "4", str(folder / "draft.tmx"), str(folder / "map.png")]
    subprocess.run(command, check=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    image = Image.open(folder / "map.png")

    def symbol(x: float, y: float) -> str:
        left, top = (16 * x, 16 * y) if is_flat else (16 * (x - y + 16), 8 * (x + y))
        red, green, _, alpha = image.getpixel((int(4 * left), int(4 * top)))
        # Tiled fills a shape with an alpha of 50, and our tiles are red.
        return "." if alpha == 0 else "#" if alpha == 50 or red > 2 * green else "?"

    rows = ["".join(symbol(x + 0.5, y + 0.5) for x in range(16)) + "\n" for y in range(16)]
    (HERE / f"turned-{orientation}.txt").write_text("".join(rows))


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        sizes = {"stone": (64, 16), "chest": (16, 16), "gate": (16, 32), "rock": (48, 32)}
        for name, size in sizes.items():
            Image.new("RGB", size, "red").save(folder / f"{name}.png")
        for name, text in TEMPLATES.items():
            (folder / name).write_text(text)
            (HERE / name).write_text(text)
        export(folder, STONE, "stone.tsx")
        export(folder, PROPS, "props.tsj")
        for ending in ["tsx", "tsj"]:
            export(folder, COLLISIONS, f"collisions.{ending}", "--minimize")
        for orientation in ["orthogonal", "isometric"]:
            export_turned(folder, orientation)

        for storage in STORAGES:
            export(folder, draft(storage, infinite=False), f"{storage}.tmx")
        for storage in ["csv", "zstd"]:
            export(folder, draft(storage, infinite=False), f"{storage}.tmj", "--minimize")
        # Here it is Tiled that works out what each object inherits.
        resolved = ["--embed-tilesets", "--detach-templates", "--resolve-types-and-properties"]
        for ending in ["tmx", "tmj"]:
            export(folder, draft("zlib", infinite=True), f"infinite.{ending}", "--minimize")
            export(
                folder, draft("gzip", infinite=False), f"resolved.{ending}", *resolved, "--minimize"
            )


if __name__ == "__main__":
    main()
