/** What the tests share. They run in a project outside the checkout, on the installed package. */
import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { DeemError, type ErrorCode, type Model, type Option } from "deem";

export const SCENE = join(process.env.DEEM_SOURCE ?? "", "tests/bindings/scene");

/** A model whose one profile is "p". */
export function modelOf(...options: Option[]): Model {
  return { profiles: { p: { options } } };
}

export function assertRefused(code: ErrorCode, words: RegExp, work: () => unknown): void {
  assert.throws(work, (error) => {
    assert(error instanceof DeemError, `${String(error)} is no DeemError`);
    assert.match(error.message, words);
    assert.equal(error.code, code);
    return true;
  });
}

/** It is inside the project, and goes with that. */
export function newFolder(): string {
  return mkdtempSync(join(process.cwd(), "files-"));
}

/** Collects garbage, and then lets finalizers run. */
export async function collectGarbage(): Promise<void> {
  assert(gc, "run Node with --expose-gc");
  await new Promise(setImmediate);
  gc();
  await new Promise(setImmediate);
}
