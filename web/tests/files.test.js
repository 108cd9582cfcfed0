// Opening files and folders, good and bad.

import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";

import { example, folderOf, give, legendOf, look, openFiles } from "./browser.js";
import { pageTest, run, settled, shows } from "./browser.js";

const MAP = example("keep.tmx").toString();
const LEGEND = example("keep.toml").toString();

/** Returns the colours that the first floor's own tiles have at these cells, which are 32 pixels wide. */
function coloursAt(page, cells) {
  return page
    .locator("#map canvas")
    .first()
    .evaluate((canvas, cells) => {
      const pen = canvas.getContext("2d");
      return cells.map(([x, y]) => pen.getImageData(32 * x + 9, 32 * y + 9, 1, 1).data.join());
    }, cells);
}

pageTest("a missing tileset gets the command's message, and can follow", "levels", async (page) => {
  const folder = await openFiles(page, { "keep.tmx": MAP, "keep.toml": LEGEND });
  await shows(page, "#level-messages", "the tileset `keep.tsx`");
  const { stderr } = run(folder, "gaemi level check keep.tmx --legend keep.toml");
  // The cause that follows is in the system's words.
  const start = (text) => text.slice(0, text.lastIndexOf(":"));
  assert.equal(start(await page.textContent("#level-messages")), start(stderr));
  await look(page, "missing-tileset");

  await openFiles(page, { "keep.tsx": example("keep.tsx") });
  await shows(page, "#headline", "but a player can get stuck");
  await shows(page, "#map-note", "Drop keep.png too");
  await look(page, "no-images");
  assert.match((await coloursAt(page, [[0, 0]]))[0], /,204$/);
  await openFiles(page, { "keep.png": example("keep.png") });
  await page.locator("#map-note").waitFor({ state: "hidden" });
  const [wall, floor, otherWall] = await coloursAt(page, [
    [0, 0],
    [2, 2],
    [6, 1],
  ]);
  assert.ok(wall.endsWith(",255") && wall === otherWall && wall !== floor);
});

pageTest("a bad or huge file loses nothing", "levels", async (page) => {
  await openFiles(page, { "keep.tmx": MAP, "keep.tsx": example("keep.tsx"), "k.toml": LEGEND });
  await shows(page, "#command", "k.toml");
  const folder = await openFiles(page, { "cut.tmx": MAP.slice(0, 400) });
  await shows(page, "#level-messages", "cut.tmx");
  const [message] = run(folder, "gaemi level check cut.tmx").stderr.split("\n");
  assert.ok((await page.textContent("#level-messages")).startsWith(message), message);
  await look(page, "bad-file");
  await page.click("#remove");
  await shows(page, "#headline", "but a player can get stuck");

  const huge = join(folderOf({ "huge.tmx": "" }), "huge.tmx");
  truncateSync(huge, 300 << 20);
  await page.getByLabel("Open files").setInputFiles(huge);
  await shows(page, "#refusals", "huge.tmx: it is too large; expected at most 256 MiB");
  await shows(page, "#headline", "but a player can get stuck");
  assert.equal(await legendOf(page).inputValue(), LEGEND);
});

pageTest("a game's folder gives a status for each level", "levels", async (page) => {
  const inFolder = (map) => map.replace("keep.tsx", "../tiles/keep.tsx");
  const folder = folderOf({
    "my game/maps/a.tmx": inFolder(MAP),
    "my game/maps/b.tmx": inFolder(MAP.replace('x="16" y="16"', 'x="128" y="16"')),
    "my game/tiles/keep.tsx": example("keep.tsx"),
    "my game/tiles/keep.png": example("keep.png"),
    "my game/gaemi.toml": LEGEND,
    "my game/Cargo.toml": "[package]",
    "my game/LICENSE.txt": "All rights reserved.",
    "my game/package.json": "{}",
  });
  await page.getByLabel("Open a folder").setInputFiles(join(folder, "my game"));
  await shows(page, "#tally", "1 of 2 levels are safe.");
  const files = await page.locator("#file option").allTextContents();
  assert.deepEqual(files, ["⚠ my game/maps/a.tmx", "✓ my game/maps/b.tmx"]);
  await look(page, "folder");
  const { stdout } = run(join(folder, "my game"), await page.textContent("#command"));
  assert.equal(stdout, (await page.textContent("#report")).replaceAll("my game/", ""));

  await give(page, "Coin", "No role");
  await page.getByLabel("Open a folder").setInputFiles(join(folder, "my game"));
  await openFiles(page, { "a.tmx": inFolder(MAP.replace('type="Goal"', 'type="Coin"')) });
  await shows(page, "#level-messages", "my game/maps/a.tmx: the level has no exit");
  assert.doesNotMatch(await legendOf(page).inputValue(), /Coin/);
  await openFiles(page, { "a.tmx": inFolder(MAP) });
  await shows(page, "#tally", "1 of 2 levels are safe.");

  await page.selectOption("#file", "my game/maps/b.tmx");
  await shows(page, "#headline", "can never get stuck");
  await page.check("#join");
  await shows(page, "#level-messages", "a second start");
  assert.equal(await page.locator("#map .floor").count(), 2);
  await look(page, "joined");
});

pageTest("an LDtk project has its levels, values and painted tiles", "levels", async (page) => {
  const layer = { __cWid: 3, __cHei: 1, __gridSize: 16, __tilesetDefUid: 1 };
  const entity = (__identifier, x) => ({ __identifier, px: [x, 0], width: 16, height: 16 });
  const level = (identifier, middle) => ({
    ...{ identifier, worldX: -1, worldY: -1, pxWid: 48, pxHei: 16 },
    layerInstances: [
      {
        ...layer,
        __identifier: "Things",
        __type: "Entities",
        entityInstances: [entity("Hero", 0), entity("Flag", 32)],
      },
      {
        ...layer,
        __identifier: "Solid",
        __type: "IntGrid",
        intGridCsv: [0, middle, 0],
        autoLayerTiles: [{ px: [16, 0], t: 1 }],
      },
    ],
  });
  const tileset = {
    uid: 1,
    identifier: "Keep",
    relPath: "art/keep.png",
    __cWid: 3,
    tileGridSize: 16,
  };
  const project = {
    defaultGridSize: 16,
    worldLayout: "LinearHorizontal",
    defs: { tilesets: [tileset] },
    levels: [level("Shut", 1), level("Open", 0)],
  };
  await page.locator("#map canvas").waitFor();
  const [wall] = await coloursAt(page, [[0, 0]]);

  await openFiles(page, { "game.ldtk": JSON.stringify(project), "keep.png": example("keep.png") });
  await shows(page, "#headline", "Now say what is what");
  await give(page, "Solid 1", "Wall");
  await give(page, "Hero", "Start");
  await give(page, "Flag", "Exit");
  await shows(page, "#tally", "1 of 2 levels are safe.");
  assert.deepEqual(await coloursAt(page, [[1, 0]]), [wall]);
  await page.selectOption("#level", "Open");
  await shows(page, "#headline", "can never get stuck");
});

pageTest("names from a file stay text", "levels", async (page) => {
  const name = "<img src=x onerror=alert(1)>\"'";
  const escaped = name.replace("<", "&lt;").replace('"', "&quot;");
  const files = { [`${name}.tmx`]: MAP.replace("Gate", escaped), "keep.tsx": example("keep.tsx") };
  const folder = await openFiles(page, { ...files, "k.toml": LEGEND.replace(/door.*/, "") });
  await shows(page, "#names", name);
  await page.locator("#names button", { hasText: name }).click();
  await page.getByLabel("Lock", { exact: true }).fill("<b>");
  await page.getByRole("button", { name: "Door" }).click();
  await shows(page, "#headline", "Cannot be won");
  assert.equal(await page.locator("main img, main b:not(.role), dialog img").count(), 0);
  // The legend on the disk is still the one without a door.
  assert.equal(run(folder, await page.textContent("#command")).status, 0);
});

pageTest("dropped files and the legend are there after a reload", "levels", async (page) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["@.a.A>"], "hall.txt"));
    return transfer;
  });
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await look(page, "dragging");
  await page.dispatchEvent("#drop-zone", "drop", { dataTransfer });
  await shows(page, "#file", "hall.txt");
  await give(page, "a", "Floor");
  const legend = await legendOf(page).inputValue();

  await page.reload();
  await shows(page, "#headline", "Cannot be won");
  assert.equal(await legendOf(page).inputValue(), legend);
  await page.selectOption("#example", "mine");
  await shows(page, "#file", "mine.txt");
  await page.selectOption("#example", "own");
  await shows(page, "#file", "hall.txt");

  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#afresh");
  await shows(page, "#headline", "Drop a level here.");
  await settled(page);
  await look(page, "empty");
});

pageTest(
  "a loose tileset is found by its name, if that is not in doubt",
  "levels",
  async (page) => {
    const map = MAP.replace("keep.tsx", "../a/keep.tsx");
    await openFiles(page, { "map.tmx": map, "keep.tsx": example("keep.tsx"), "k.toml": LEGEND });
    await shows(page, "#report-section", "map.tmx: can be won");
    const second = '<tileset firstgid="9" source="../b/keep.tsx"/><layer';
    await openFiles(page, { "map.tmx": map.replace("<layer", second) });
    await shows(page, "#level-messages", "two files have this name");
  },
);

pageTest("a legend may come before its map, and outlasts another tab", "levels", async (page) => {
  await openFiles(page, { "mine.toml": LEGEND });
  await shows(page, "#headline", "Drop a level here.");
  await openFiles(page, { "map.tmx": MAP, "keep.tsx": example("keep.tsx") });
  await shows(page, "#command", "map.tmx --legend mine.toml");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other);
  await give(page, "Ledge", "No role");
  await other.check("#diagonals");
  await settled(other);
  await page.reload();
  await shows(page, "#headline", "can never get stuck");
});

pageTest("broken JSON gets the command's message", "levels", async (page) => {
  const folder = await openFiles(page, { "map.json": '{ "width": 3,' });
  const [message] = run(folder, "gaemi level check map.json").stderr.split("\n");
  await shows(page, "#level-messages", message);
});
