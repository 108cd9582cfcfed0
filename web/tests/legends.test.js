// Giving roles by clicks, and editing the legend.

import assert from "node:assert/strict";
import { join } from "node:path";

import { chooseRole, clickCell, example, folderOf, give, legendOf } from "./browser.js";
import { look, openFiles, pageTest, run, settled, shows } from "./browser.js";

const KEEP = Object.fromEntries(["keep.tmx", "keep.tsx"].map((name) => [name, example(name)]));

pageTest("clicks make the legend that the command takes", "levels", async (page) => {
  await page.selectOption("#example", "bare-keep");
  await shows(page, "#headline", "Now say what is what");
  await look(page, "no-legend");

  await clickCell(page, 16, [0, 0]);
  await look(page, "roles");
  await chooseRole(page, "Wall");
  await shows(page, "#level-messages", "the level has no start");
  await look(page, "no-start");
  await give(page, "Spawn", "Start");
  await give(page, "Goal", "Exit");
  await shows(page, "#headline", "can never get stuck");

  await clickCell(page, 16, [1, 1]);
  await page.getByLabel("Lock", { exact: true }).fill("card");
  await page.getByLabel("Kinds of lock").selectOption("a kind for each colour");
  await look(page, "roles-of-object");
  await chooseRole(page, "Key");
  await give(page, "Gate", "Door");
  await give(page, "Coin", "Treasure");
  await give(page, "Ledge", "→ Right");
  await shows(page, "#headline", "but a player can get stuck");

  const folder = folderOf(KEEP);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  assert.equal(await legendOf(page).inputValue(), example("keep.toml").toString());
  const command = run(folder, await page.textContent("#command"));
  assert.equal(command.status, 1);
  assert.equal(command.stdout, await page.textContent("#report"));
});

pageTest("a click keeps what was typed, and can be undone", "levels", async (page) => {
  const typed = `# The keep.
wall = [{ class = ["Stone", "Coin"] }] # Solid.
start = { class = "Spawn" }
exit = { class = "Goal" }

# Down to the hall.
[one-way]
right = { class = "Ledge" }
`;
  await legendOf(page).fill(typed);
  await shows(page, "#headline", "can never get stuck");
  await give(page, "Coin", "Treasure");
  await give(page, "Ledge", "No role");
  assert.equal(
    await legendOf(page).inputValue(),
    `# The keep.
wall = [{ class = ["Stone"] }] # Solid.
start = { class = "Spawn" }
exit = { class = "Goal" }
treasure = { class = "Coin" }
# Down to the hall.
`,
  );
  await page.click("#undo");
  await page.click("#undo");
  assert.equal(await legendOf(page).inputValue(), typed);
});

pageTest(
  "a fault in the legend is shown at its line, and loses nothing",
  "levels",
  async (page) => {
    const broken = 'wall = { class = "Stone" }\nstart = { class = \n';
    await legendOf(page).fill(broken);
    await shows(page, "#level-messages", "keep.toml:2:");
    assert.ok(await page.isVisible("#legend .faulty-line"));
    await look(page, "broken-legend");
    await give(page, "Goal", "Exit");
    await shows(page, "#refusals", "no role was changed");
    assert.equal(await legendOf(page).inputValue(), broken);

    await legendOf(page).fill(example("keep.toml").toString().replace("Stone", "stone"));
    await shows(page, "#level-messages", "did you mean `Stone`?");
    await shows(page, "#headline", "No verdict yet");
  },
);

pageTest("a text has the default legend until the first click", "levels", async (page) => {
  await openFiles(page, { "crypt.txt": example("crypt.txt") });
  await shows(page, "#file", "crypt.txt");
  await shows(page, "#headline", "can never get stuck");
  assert.equal(await page.textContent("#command"), "gaemi level check crypt.txt --quiet --strict");
  await look(page, "safe");

  await clickCell(page, 17, [10, 3]);
  await page.getByLabel("Single-use").check();
  await chooseRole(page, "Key");
  await shows(page, "#detail", "Stuck in 10 steps");
  assert.match(await legendOf(page).inputValue(), /\[locks.a\]\n.*\n.*\nspent = true/);
});

pageTest(
  "a text with symbols of its own is drawn before it can be read",
  "levels",
  async (page) => {
    await openFiles(page, { "cave.lvl": "█████\n█☺·⌂█\n█████\n" });
    await shows(page, "#level-messages", "are not symbols of the level");
    await look(page, "unknown-symbols");
    for (const [symbol, role] of Object.entries({ "█": "Wall", "☺": "Start", "⌂": "Exit" })) {
      await give(page, symbol, role);
    }
    await give(page, "·", "Floor");
    await shows(page, "#headline", "can never get stuck");
    await give(page, "·", "Wall");
    await shows(page, "#headline", "Cannot be won");
    assert.match(await legendOf(page).inputValue(), /wall = "█·"/);
    await look(page, "unwinnable");
  },
);

pageTest("a click on a cell moves the start there", "levels", async (page) => {
  await clickCell(page, 16, [13, 1]);
  await page.locator("#choices label", { hasText: "13, 1" }).click();
  await chooseRole(page, "Start");
  assert.match(await legendOf(page).inputValue(), /start = { at = \[13, 1\] }/);
  await shows(page, "#headline", "can never get stuck");
});

pageTest("a role can be given by keyboard", "levels", async (page) => {
  await page.locator("#names button", { hasText: "Ledge" }).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "#headline", "Cannot be won");
  assert.match(await page.textContent(":focus"), /Ledge.*wall/);

  await page.locator("#map .view").press("Enter");
  await shows(page, "#choices", "ground");
  await page.keyboard.press("Escape");
  await settled(page);
  assert.ok(await page.isHidden("#roles"));
});

pageTest("a role that a name has already keeps its other rules", "levels", async (page) => {
  const sized = example("keep.toml")
    .toString()
    .replace(/(door.*) }/, "$1, size = [1, 3] }");
  await legendOf(page).fill(sized);
  await page.locator("#undo[aria-disabled=false]").waitFor();
  await give(page, "Gate", "Door");
  assert.equal(await legendOf(page).inputValue(), sized);

  await page.selectOption("#example", "mine");
  await shows(page, "#names button", /^s.*wallgate key$/);
  await give(page, "s", "Key");
  await give(page, "E", "Exit");
  assert.equal(await legendOf(page).inputValue(), example("mine.toml").toString());
});

pageTest("a selector that is written as a table can be changed", "levels", async (page) => {
  await legendOf(page).fill(`start.class = "Spawn"
# Gold.
[treasure]
class = "Coin"
[[wall]]
class = "Stone" # Grey.
`);
  await shows(page, "#level-messages", "the level has no exit");
  await give(page, "Coin", "Exit");
  await shows(page, "#headline", "can never get stuck");
  const legend = await legendOf(page).inputValue();
  assert.ok(
    !legend.includes("treasure") && legend.includes("# Gold.") && legend.includes("# Grey."),
  );
});

pageTest("a safe level says so if the line for CI would fail", "levels", async (page) => {
  const folder = await openFiles(page, { "hall.txt": "@.>#$" });
  await shows(page, "#flaw", "Something is out of reach");
  assert.equal(run(folder, await page.textContent("#command")).status, 1);
});
