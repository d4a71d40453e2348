// Starts `deem studio` on a copy of a model, and opens it in the one browser that all tests share.

import assert from "node:assert/strict";
import {spawn, spawnSync, type ChildProcess} from "node:child_process";
import {once} from "node:events";
import {cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {dirname, join} from "node:path";
import {createInterface} from "node:readline";
import {after, type TestContext} from "node:test";
import {setTimeout as pause} from "node:timers/promises";
import type {BrowserContext, Page} from "playwright-core";
import {launch, PATIENCE_MS, WINDOW} from "./browser";

export const SOURCE = process.env.DEEM_SOURCE ?? "";
export const BUILD = process.env.DEEM_BUILD ?? "";
const DEEM = join(BUILD, "tools/deem");

export const GAMES = {
    arena: {program: join(BUILD, "examples/arena/arena"), models: "examples/arena/models", model: "arena.json"},
    village: {program: join(BUILD, "examples/colony/colony"), models: "examples/colony/models", model: "village.json"},
};
export type Game = keyof typeof GAMES;

const scratch = mkdtempSync(join(tmpdir(), "deem-studio-"));
let shared: Promise<BrowserContext> | undefined;

after(async () => {
    await (await shared)?.browser()?.close();
    rmSync(scratch, {recursive: true, force: true});
});

/** The path of a full trace of the game's shipped model. It is recorded once, so do not change it. */
export function traceOf(game: Game): string {
    const {program, models, model} = GAMES[game];
    const trace = join(scratch, `${game}.jsonl`);
    if (!existsSync(trace)) {
        const played = spawnSync(program, [join(SOURCE, models, model), "--record", trace], {encoding: "utf8"});
        assert.equal(played.status, 0, played.error?.message ?? played.stderr);
    }
    return trace;
}

/** Tries a check until it passes, and throws its last failure if it never does. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await pause(30)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
        }
    }
}

export interface Setup {
    /** Copies this game's models, and opens them with its trace. */
    game?: Game;
    /** Further files, by their paths in the folder. With no game, the model is model.json. */
    files?: Record<string, string | Buffer>;
    /** Another trace, relative to the folder, or null for none. */
    trace?: string | null;
    /** The keys of the place to open at. */
    place?: Record<string, string>;
}

export class Studio {
    readonly folder = mkdtempSync(join(scratch, "model-"));
    readonly model: string;
    readonly trace: string | null;
    address = "";
    server: ChildProcess | undefined;

    constructor(readonly page: Page, {game, files = {}, trace}: Setup) {
        this.model = game ? GAMES[game].model : "model.json";
        this.trace = trace === undefined && game ? traceOf(game) : trace ?? null;
        if (game) {
            cpSync(join(SOURCE, GAMES[game].models), this.folder, {recursive: true});
        }
        Object.entries(files).forEach(([path, text]) => this.write(path, text));
    }

    read(path: string): string {
        return readFileSync(join(this.folder, path), "utf8");
    }

    write(path: string, text: string | Buffer): void {
        mkdirSync(dirname(join(this.folder, path)), {recursive: true});
        writeFileSync(join(this.folder, path), text);
    }

    /** Runs the command in the model's folder. */
    deem(...words: string[]): {status: number | null; stdout: string; stderr: string} {
        return spawnSync(DEEM, words, {cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 28});
    }

    /** `wrapper` is a command that runs the rest of its line, such as one that sets a limit. */
    async startServer(wrapper: string[] = []): Promise<void> {
        const [program, ...words] = [...wrapper, DEEM, "studio", this.model, this.trace ?? [], "--no-open"].flat();
        // The server keeps unsaved work among the user's own files, which a test must leave alone.
        const env = {...process.env, HOME: scratch, XDG_STATE_HOME: scratch};
        const server = spawn(program, words, {cwd: this.folder, env, stdio: ["ignore", "pipe", "inherit"]});
        this.server = server;
        const first = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
        assert.match(String(first.value), /^http:/, "The studio prints its address first.");
        this.address = String(first.value);
    }

    async stopServer(): Promise<void> {
        if (this.server?.kill("SIGKILL")) {
            await once(this.server, "exit");
        }
    }

    async visit(place: Record<string, string> = {}): Promise<void> {
        await this.page.goto(`${this.address}#${new URLSearchParams(place).toString()}`);
        await this.page.getByRole("navigation", {name: "Views"}).waitFor();
    }

    /** Clicks a tab, such as "What if". */
    async show(view: string): Promise<void> {
        await this.page.getByRole("navigation", {name: "Views"}).getByRole("link", {name: view}).click();
        await this.page.getByRole("main", {name: view}).waitFor();
    }

    async save(): Promise<void> {
        await this.page.getByRole("button", {name: "Save", exact: true}).click();
        await this.page.getByRole("button", {name: "Saved", exact: true}).waitFor();
    }

    /** If SCREENSHOTS names a folder, puts pictures of the page there: wide and light, and narrow and dark. */
    async photograph(name: string): Promise<void> {
        const folder = process.env.SCREENSHOTS;
        for (const [colorScheme, width] of folder ? [["dark", 800], ["light", WINDOW.width]] as const : []) {
            await this.page.emulateMedia({colorScheme});
            await this.page.setViewportSize({...WINDOW, width});
            await this.page.screenshot({path: join(folder ?? "", `${name}-${colorScheme}.png`)});
        }
    }
}

/** All is closed when the test ends, and an error that the page throws fails it. */
export async function openStudio(test: TestContext, setup: Setup): Promise<Studio> {
    const page = await (await (shared ??= launch())).newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    const studio = new Studio(page, setup);
    test.after(async () => {
        await page.close();
        await studio.stopServer();
        assert.deepEqual(errors, []);
    });
    await studio.startServer();
    await studio.visit(setup.place);
    return studio;
}
