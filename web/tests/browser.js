// What the tests share: the built page in headless Chromium, and the command to compare it with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "../serve.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const WIDE = { width: 1360, height: 900 };
const NARROW = { width: 375, height: 740 };

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
const { server, address } = await serve(0);
const scratch = mkdtempSync(join(tmpdir(), "gaemi-"));
after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `body` on a fresh page. It fails if the page has an error, or asks another server. */
export function pageTest(name, hash, body) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: WIDE });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (it) => it.url().includes(address) || faults.push(it.url()));
    try {
      await page.goto(`${address}#/${hash}`);
      await settled(page);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export async function settled(page) {
  await page.locator("section:not([hidden]) .results[aria-busy=false]").waitFor();
}

/** Waits until the visible element for `selector` has text that matches `pattern`. */
export async function shows(page, selector, pattern) {
  const element = page.locator(`${selector} >> visible=true`);
  try {
    await element.filter({ hasText: pattern }).first().waitFor();
  } catch {
    assert.fail(
      `${selector} has ${JSON.stringify(await element.allTextContents())}, not ${pattern}`,
    );
  }
  await settled(page);
}

/** Asserts that a phone has no need to scroll sideways. With SCREENSHOTS=1, it saves both widths. */
export async function look(page, state) {
  for (const [width, size] of Object.entries({ narrow: NARROW, wide: WIDE })) {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
    if (process.env.SCREENSHOTS) {
      const fullPage = !(await page.locator("dialog[open], #drop-zone:not([hidden])").count());
      await page.screenshot({
        path: join(ROOT, `web/screenshots/${state}-${width}.png`),
        fullPage,
      });
    }
  }
}

export function example(name) {
  return readFileSync(join(ROOT, "examples", name));
}

/** Writes `files`, which maps paths to contents, into a new folder. */
export function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "game-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Opens `files` as a user does with the button. Returns the folder that they are in. */
export async function openFiles(page, files) {
  const folder = folderOf(files);
  const paths = Object.keys(files).map((path) => join(folder, path));
  await page.getByLabel("Open files").setInputFiles(paths);
  return folder;
}

/** Runs a shell `line` in `folder`, with the command that the Rust tests have built. */
export function run(folder, line) {
  const env = { ...process.env, PATH: `${join(ROOT, "target/debug")}:${process.env.PATH}` };
  return spawnSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8" });
}

/** Clicks a name in the list, and then a role. */
export async function give(page, name, role) {
  const label = page.getByText(name, { exact: true });
  await page.locator("#names button").filter({ has: label }).first().click();
  await chooseRole(page, role);
}

export async function chooseRole(page, role) {
  await page.locator("#roles").getByRole("button", { name: role, exact: true }).click();
  await settled(page);
}

/** Clicks the middle of a cell on the first floor, which has so many `columns`. */
export async function clickCell(page, columns, [x, y]) {
  const floor = page.locator("#map .floor").first();
  await floor.scrollIntoViewIfNeeded();
  const box = await floor.boundingBox();
  const side = box.width / columns;
  await page.mouse.click(box.x + (x + 0.5) * side, box.y + (y + 0.5) * side);
}

export function legendOf(page) {
  return page.locator("#legend textarea");
}
