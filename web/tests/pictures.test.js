// Walks, zooming, and searches that take long.

import assert from "node:assert/strict";

import { example, folderOf, look, openFiles, pageTest, run, shows } from "./browser.js";

pageTest("the first example gets stuck, step by step", "levels", async (page) => {
  await shows(page, "#headline", "Can be won, but a player can get stuck.");
  await look(page, "soft-lock");
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "output", "Step 3 of 3 · stuck from here");

  const [floor, walker] = await Promise.all(
    [".floor", ".walker"].map(async (selector) => {
      await page
        .locator(selector)
        .evaluate((it) => Promise.all(it.getAnimations().map((one) => one.finished)));
      return page.locator(selector).boundingBox();
    }),
  );
  assert.equal(Math.floor(((walker.x + walker.width / 2 - floor.x) / floor.width) * 16), 6);
});

for (const name of ["crypt", "mine", "tower"]) {
  pageTest(`the ${name} has the command's report and route`, "levels", async (page) => {
    const files = [`${name}.txt`, `${name}.toml`];
    const folder = folderOf(Object.fromEntries(files.map((file) => [file, example(file)])));
    const output = (command) =>
      run(folder, `gaemi level ${command} ${files.join(" --legend ")}`).stdout;
    await page.selectOption("#example", name);
    await shows(page, "#file", name);
    assert.equal(await page.textContent("#report"), output("check"));

    const [length] = output("route").match(/\d+/);
    await page.getByText("Shortest route").click();
    await shows(page, ".stepper h3", `The shortest route: ${length} steps`);
    await page.getByRole("slider").press("End");
    await shows(page, "output", new RegExp(`Step ${length} of ${length} · .*exit`));
    await page.getByText("The whole report").click();
    await look(page, `route-${name}`);
  });
}

pageTest("a large world can be zoomed and panned", "levels", async (page) => {
  const row = (y) =>
    y % 4 ? ".".repeat(600) : y % 8 ? `${"#".repeat(599)}.` : `.${"#".repeat(599)}`;
  const rows = Array.from({ length: 400 }, (_, y) => row(y));
  await openFiles(page, { "world.txt": `@${rows.join("\n").slice(1, -1)}>` });
  await shows(page, ".key", "Too large to draw whole");
  await look(page, "large");

  const box = () => page.locator(".floor").boundingBox();
  const fitted = await box();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.locator(".view").press("+");
  const zoomed = await box();
  assert.equal(Math.round((zoomed.width / fitted.width) * 100), 196);
  await page.mouse.move(400, 550);
  await page.mouse.down();
  await page.mouse.move(460, 550);
  await page.mouse.up();
  assert.equal(Math.round((await box()).x - zoomed.x), 60);
  assert.ok(await page.isHidden("#roles"));
  await page.locator(".view").press("0");
  assert.equal((await box()).width, fitted.width);
});

pageTest("a long search can be stopped, and the page goes on", "levels", async (page) => {
  // The shortest tour of 120 scattered coins outlasts the budget.
  const cell = (x, y) => ((x * x * 7 + y * y * 13 + x * y * 3 + x) % 29 === 5 ? "$" : ".");
  const rows = Array.from({ length: 60 }, (_, y) =>
    Array.from({ length: 60 }, (_, x) => cell(x, y)).join(""),
  );
  await openFiles(page, { "coins.txt": `@>${rows.join("\n").slice(2)}` });
  await shows(page, "#file", "coins.txt");
  await page.selectOption("#goal", "treasure");
  await page.getByText("Shortest route").click();
  await page.getByRole("button", { name: "Stop" }).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await shows(page, ".progress", "Stopped.");
  await look(page, "stopped");

  await page.getByRole("button", { name: "Run again" }).click();
  await page.selectOption("#goal", "exit");
  await shows(page, ".stepper h3", "The shortest route: 1 step");
  assert.ok(await page.isHidden("#level-progress"));
});
