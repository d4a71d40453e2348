// Finds Chromium, and starts it with no window.

import assert from "node:assert/strict";
import {existsSync} from "node:fs";
import {delimiter, join} from "node:path";
import {chromium, type BrowserContext} from "playwright-core";

/** No test depends on time, so this only bounds how long a failure takes. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** The first has no windows or toolbars to make, and so takes much less of the processor. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser"];

export const WINDOW = {width: 1280, height: 860};

export async function launch(): Promise<BrowserContext> {
    const executablePath = process.env.CHROMIUM ?? BROWSERS
        .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
        .find(existsSync);
    assert.ok(executablePath, "Put chromium on the PATH, or name it in CHROMIUM.");
    const browser = await chromium.launch({executablePath, args: ["--disable-gpu", "--disable-quic"]});
    const context = await browser.newContext({viewport: WINDOW, reducedMotion: "reduce"});
    context.setDefaultTimeout(PATIENCE_MS);
    return context;
}
