/** Loading models from objects, text, files and addresses, and the faults of a load. */
import { codeOf, type Core } from "./engine.js";
import { badAnswer, badArgument, DeemError, type Fault } from "./errors.js";
import { requireIterable, requireObject } from "./errors.js";
import { encode, encodeName } from "./heap.js";
import { structs } from "./layout.js";
import type { Model } from "./model.js";
import type { Pointer, Result } from "./native.js";

/** A model as an object, as JSON text, or as the bytes of a file. */
export type ModelData = Model | string | Uint8Array;

/** One of several sources that are loaded together: a file, or a model under a name. */
export type Source = { file: string } | { name: string; model: ModelData };

/** Gives a file's contents, or undefined if there is no such file. */
export type FileReader = (path: string) => string | Uint8Array | undefined;

/** JSON would turn an infinite number or a NaN into null, which means that the key is left out. */
function refuseNonFinite(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw badArgument(`"${key}" in a model`, "a finite number", value);
  }
  return value;
}

function bytesOf(model: ModelData): Uint8Array {
  if (model instanceof Uint8Array) {
    return model;
  }
  if (typeof model === "string") {
    return encode(model);
  }
  return encode(JSON.stringify(requireObject("a model", model), refuseNonFinite, 2));
}

function encodeSource(source: Source): { name: Uint8Array; text?: Uint8Array } {
  requireObject("a source", source);
  return "file" in source
    ? { name: encodeName("a path", source.file) }
    : { name: encodeName("a source's name", source.name), text: bytesOf(source.model) };
}

async function download(address: string): Promise<Uint8Array | undefined> {
  const response = await fetch(address, { cache: "no-cache" });
  if (response.status === 404) {
    return undefined;
  }
  if (!response.ok) {
    throw new DeemError("missing", `cannot fetch ${address}: the status is ${response.status}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

/** @internal */
export class Loader {
  /** What `loadUrl()` has fetched, for `loadChanges()` to find again. */
  private readonly fetched = new Map<string, Uint8Array | undefined>();
  /** While `loadUrl()` tries a load, this reads in place of all else. */
  private fetching: FileReader | undefined;

  constructor(
    private readonly engine: Core,
    private readonly readFile: FileReader | undefined,
  ) {}

  load(sources: readonly Source[]): void {
    const { engine } = this;
    const { c, heap } = engine;
    const parts = Array.from(requireIterable("the sources", sources), encodeSource);
    engine.run((ai) => {
      // All memory is taken first, since nothing must throw while there are sources to free.
      const list = engine.borrow(4 * parts.length);
      const makers = parts.map(({ name, text }) => {
        const path = heap.put(name, engine.borrow);
        const start = text ? heap.put(text, engine.borrow) : 0;
        return text
          ? () => c.deem_source_from_memory(ai, path, start, text.length)
          : () => c.deem_source_from_file(ai, path);
      });
      const made = makers.map((make) => make());
      heap.words.set(made, list >> 2);
      this.check(c.deem_load_sources(ai, list, made.length));
    });
  }

  loadChanges(): boolean {
    const { engine } = this;
    return engine.run((ai) => {
      const reloaded = engine.borrow(1);
      this.check(engine.c.deem_load_changes(ai, reloaded));
      return engine.heap.bool(reloaded);
    });
  }

  /** A load cannot wait, so it is tried again until it has asked for no file that is not here. */
  async loadUrl(url: string | URL): Promise<void> {
    this.engine.requireOpen();
    const file = new URL(url, (globalThis as { document?: Document }).document?.baseURI).href;
    const files = new Map<string, Uint8Array | undefined>();
    let wanted = [file];
    while (wanted.length > 0) {
      const contents = await Promise.all(wanted.map(download));
      wanted.forEach((address, i) => files.set(address, contents[i]));
      wanted = this.tryFetched(file, files);
    }
    files.forEach((bytes, address) => this.fetched.set(address, bytes));
  }

  /** Returns the files that are still to be fetched. */
  private tryFetched(file: string, files: Map<string, Uint8Array | undefined>): string[] {
    const wanted = new Set<string>();
    this.fetching = (path) => {
      const address = new URL(path, file).href;
      if (!files.has(address)) {
        wanted.add(address);
      }
      return files.get(address);
    };
    try {
      this.load([{ file }]);
    } catch (error) {
      if (wanted.size === 0) {
        throw error;
      }
    } finally {
      this.fetching = undefined;
    }
    return [...wanted];
  }

  private read(path: string): Uint8Array | undefined {
    if (!this.fetching && !this.fetched.has(path) && !this.readFile) {
      const message = `there are no files here to read "${path}" from; use loadUrl() or readFile`;
      throw new DeemError("missing", message);
    }
    const contents = this.fetching
      ? this.fetching(path)
      : (this.fetched.get(path) ?? this.readFile?.(path));
    if (contents === undefined || contents instanceof Uint8Array) {
      return contents;
    }
    if (typeof contents !== "string") {
      throw badAnswer("readFile", "a string, a Uint8Array or undefined", contents);
    }
    return encode(contents);
  }

  private check(result: Result): void {
    if (result !== 0) {
      throw this.engine.lastError(codeOf(result) === "model" ? this.faults() : []);
    }
  }

  warnings(): Fault[] {
    this.engine.command(this.engine.c.deem_model_check);
    return this.faults();
  }

  private faults(): Fault[] {
    const { ai, c, heap } = this.engine;
    const field = structs.deem_fault;
    const faults: Fault[] = [];
    for (let at; (at = c.deem_fault_at(ai, faults.length)) !== 0;) {
      faults.push({
        file: heap.textAt(at + field.file),
        line: heap.word(at + field.line),
        column: heap.word(at + field.column),
        message: heap.textAt(at + field.message),
        warning: heap.bool(at + field.warning),
      });
    }
    return faults;
  }

  readonly imports = {
    read_file: (_: Pointer, path: Pointer, size: Pointer): Pointer => {
      const { engine } = this;
      const start = engine.attempt(() => {
        const bytes = this.read(engine.heap.text(path));
        engine.heap.words[size >> 2] = bytes?.length ?? 0;
        return bytes && engine.heap.put(bytes, engine.borrow);
      });
      return start ?? 0;
    },
  };
}
