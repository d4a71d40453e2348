/** The WebAssembly module, and the ways to find it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { createReasoner } from "deem";
import { playScene } from "./scene.js";
import { SCENE } from "./support.js";

const { resolve } = createRequire(import.meta.url);

test("the scene gives C's hash", async () => {
  const hash = await playScene(readFileSync(`${SCENE}.json`, "utf8"));
  assert.equal(hash, Number(readFileSync(`${SCENE}.hash`, "utf8")));
});

test("the module can be given as a path, as bytes or compiled, and has the package's version", async () => {
  const path = resolve("deem/deem.wasm");
  const bytes = readFileSync(path);
  const about = JSON.parse(readFileSync(resolve("deem/package.json"), "utf8")) as {
    version: string;
  };
  for (const wasm of [path, bytes, await WebAssembly.compile(bytes)]) {
    assert.equal((await createReasoner({ wasm })).version, about.version);
  }
});

test("another module is refused by name", async () => {
  const empty = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  await assert.rejects(createReasoner({ wasm: empty }), /not this package's deem\.wasm/);
});
