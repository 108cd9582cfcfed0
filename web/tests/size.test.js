import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("the whole page is at most 1.5 MB compressed", (context) => {
  const entries = readdirSync(new URL("../dist", import.meta.url), {
    recursive: true,
    withFileTypes: true,
  });
  const files = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 1.5e6);
});
