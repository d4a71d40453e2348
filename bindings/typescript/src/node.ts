/** The package as Node gets it, which adds files. Its types are those of browser.ts. */
import * as fs from "node:fs";
import { DeemError } from "./errors.js";
import type { ReasonerOptions } from "./hooks.js";
import { Reasoner } from "./reasoner.js";
import type { TraceFile } from "./trace.js";

export * from "./public.js";

const TRACE_START = Buffer.from('{"deem_trace"');

async function compile(wasm: string | URL | undefined): Promise<WebAssembly.Module> {
  const path = wasm ?? new URL("./deem.wasm", import.meta.url);
  return WebAssembly.compile(await fs.promises.readFile(path));
}

function readFile(path: string): Uint8Array | undefined {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") {
      return undefined;
    }
    throw new DeemError("model", `cannot read "${path}": ${message}`, [], { cause: error });
  }
}

function holdsOtherData(path: string): boolean {
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (!status?.isFile() || status.size === 0) {
    return false;
  }
  const start = Buffer.alloc(TRACE_START.length);
  const file = fs.openSync(path, "r");
  try {
    fs.readSync(file, start);
  } finally {
    fs.closeSync(file);
  }
  return !start.equals(TRACE_START);
}

/** Each line is written at once, so that the studio can follow it and a crash loses nothing. */
function openTrace(path: string): TraceFile {
  if (holdsOtherData(path)) {
    const mend = "give another path, or remove the file first";
    throw new DeemError("argument", `will not overwrite "${path}", which is not a trace; ${mend}`);
  }
  const file = fs.openSync(path, "a");
  return {
    // Windows does not let a file be cut through a descriptor that appends.
    empty: () => void (fs.fstatSync(file).isFile() && fs.truncateSync(path)),
    write: (bytes) => fs.writeFileSync(file, bytes),
    close: () => fs.closeSync(file),
  };
}

export function createReasoner<User = void>(
  options: ReasonerOptions<User> = {},
): Promise<Reasoner<User>> {
  return Reasoner.create({ compile, readFile, openTrace }, options);
}
