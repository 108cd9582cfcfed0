// Times a click on a role, until the new verdict is painted: `node tests/click.bench.js FOLDER...`.
//
// Each folder has a game's levels, and its legend as legend.toml or gaemi.toml.

import { pageTest, settled, shows } from "./browser.js";

const CLICKS = 21;
const TARGET = 100;

/** Gives the first name that has a role the same one again. Returns the milliseconds. */
async function timeClick() {
  document.querySelector("#names button:has(.role)").click();
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await nextFrame();
  const headline = document.querySelector("#headline");
  const hasVerdict = new Promise((done) =>
    new MutationObserver(done).observe(headline, { childList: true }),
  );
  const start = performance.now();
  document.querySelector("#roles [aria-current=true]").click();
  await hasVerdict;
  await nextFrame();
  return performance.now() - start;
}

for (const folder of process.argv.slice(2)) {
  pageTest(folder, "levels", async (page) => {
    await page.getByLabel("Open a folder").setInputFiles(folder);
    await shows(page, "#remove", "Close");
    await shows(page, "#headline", "be won");
    const times = [];
    for (let click = 0; click < CLICKS; click++) {
      times.push(await page.evaluate(timeClick));
      await settled(page);
    }
    times.sort((a, b) => a - b);
    const [median, worst] = [times[CLICKS >> 1], times.at(-1)].map(Math.round);
    console.log(
      `| ${await page.inputValue("#file")} | ${median} ms | ${worst} ms | ${TARGET} ms |`,
    );
  });
}
