// The three contest problems.

import assert from "node:assert/strict";

import { example, folderOf, look, pageTest, run, shows } from "./browser.js";

/** For each problem: a step of its sample's picture, another input, and a fault for that input's line 3. */
const PROBLEMS = {
  escape: ["onto floor 1", "1 2 3\nS..\n#.E\n\n0 0 0\n", "#?E"],
  keys: ["open door A", "1\n3 3\n*.*\n*$*\n***\n0\n", "*?*"],
  ant: [null, "200 200 200\n100 100 200\n0 50 20\n", "0 50 x"],
};

for (const [problem, [event, input, fault]] of Object.entries(PROBLEMS)) {
  const command = (input) => run(folderOf({ input }), `gaemi ${problem} input`);

  pageTest(`${problem} opens with its sample, solved and drawn`, problem, async (page) => {
    assert.equal(await page.textContent(".output"), command(example(`${problem}.txt`)).stdout);
    assert.ok(await page.locator(".world svg").first().isVisible());
    while (event && !(await page.textContent(`#${problem} output`)).includes(event)) {
      assert.doesNotMatch(await page.textContent(`#${problem} output`), /Step (\d+) of \1\b/);
      await page.getByRole("button", { name: "Step forward" }).click();
    }
    await look(page, problem);
    if (event) {
      await page.getByLabel("Case").fill("2");
      await shows(page, ".title", "Case 2");
    }
  });

  pageTest(`${problem} answers what is pasted, and shows a mistake`, problem, async (page) => {
    await page.getByLabel("Input").fill(input);
    await shows(
      page,
      ".output",
      new RegExp(`^${command(input).stdout.replace(/[().]/g, "\\$&")}$`),
    );
    await page.reload();
    await shows(page, ".title", "Case 1");
    assert.equal(await page.getByLabel("Input").inputValue(), input);

    const broken = input.split("\n").with(2, fault).join("\n");
    await page.getByLabel("Input").fill(broken);
    await shows(page, ".messages", command(broken).stderr.split("\n")[0]);
    assert.equal(
      await page.locator(`#${problem} .faulty-line`).evaluate((it) => it.style.translate),
      "0px 40px",
    );
    await look(page, `${problem}-mistake`);
  });
}

pageTest("a dropped file replaces a typed input only if the user agrees", "ant", async (page) => {
  await page.getByLabel("Input").fill("1 1");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["2 2 2\n0 0 2\n2 0 2\n"], "box.txt"));
    return transfer;
  });
  for (const [answer, output] of [
    ["dismiss", /^$/],
    ["accept", "2.0"],
  ]) {
    const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]());
    await Promise.all([asked, page.dispatchEvent("main", "drop", { dataTransfer })]);
    await shows(page, ".output", output);
  }
});
