// Random shaders as .frag files, which Chromium must accept and draw as the CPU does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { drawPlainly, test } from "./harness.js";

test("random shaders keep their pictures and their uniform", async () => {
  const lines = execFileSync(process.env.LIMN_RANDOM_FRAGS, ["80"], { maxBuffer: Infinity });
  const cases = String(lines).trim().split("\n").map((line) => JSON.parse(line));
  for (const { text, level, pixels } of cases) {
    const drawn = await drawPlainly(text, [48, 32], { level });
    assert.ok(drawn.equals(Buffer.from(pixels, "base64")), `with level ${level}:\n${text}`);
  }
  const own = cases.filter(({ isOwn }) => isOwn).length;
  console.log(`${own} of ${cases.length} kept their own text.`);
  assert.ok(own >= cases.length / 10 && own <= cases.length / 2);
});
