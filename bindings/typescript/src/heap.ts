/** The module's memory: views that follow it as it grows, and text that passes in and out. */
import { DeemError, requireName } from "./errors.js";
import type { Native, Pointer } from "./native.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const RESULT_BYTES = 64;
/** A prime, so that aligned addresses spread over all the slots. */
const RECENT_NAMES = 251;
const PRINTABLE_ASCII = /^[ -~]{0,64}$/;
const TWO_TO_32 = 2 ** 32;

/**
 * Growing the memory empties every view of it. So take a view after the last call into the module
 * or the game, and never hand one to the game.
 */
export class Heap {
  /** Room for what a function of C writes through its arguments. Read it at once. */
  readonly result: Pointer;

  private viewOfBytes = new Uint8Array(0);
  private viewOfWords = new Int32Array(0);
  private viewOfFloats = new Float32Array(0);
  private viewOfDoubles = new Float64Array(0);
  private viewOfLongs = new BigUint64Array(0);
  private readonly recentNames = new Array<string>(RECENT_NAMES).fill("");
  private scratch: Pointer = 0;
  private scratchSize = 0;

  constructor(private readonly c: Native) {
    this.result = this.allocate(RESULT_BYTES);
  }

  get bytes(): Uint8Array {
    return this.viewOfBytes.length === 0 ? this.refresh().viewOfBytes : this.viewOfBytes;
  }

  get words(): Int32Array {
    return this.viewOfWords.length === 0 ? this.refresh().viewOfWords : this.viewOfWords;
  }

  get floats(): Float32Array {
    return this.viewOfFloats.length === 0 ? this.refresh().viewOfFloats : this.viewOfFloats;
  }

  get doubles(): Float64Array {
    return this.viewOfDoubles.length === 0 ? this.refresh().viewOfDoubles : this.viewOfDoubles;
  }

  get longs(): BigUint64Array {
    return this.viewOfLongs.length === 0 ? this.refresh().viewOfLongs : this.viewOfLongs;
  }

  private refresh(): this {
    const { buffer } = this.c.memory;
    this.viewOfBytes = new Uint8Array(buffer);
    this.viewOfWords = new Int32Array(buffer);
    this.viewOfFloats = new Float32Array(buffer);
    this.viewOfDoubles = new Float64Array(buffer);
    this.viewOfLongs = new BigUint64Array(buffer);
    return this;
  }

  bool(at: Pointer): boolean {
    return this.bytes[at] !== 0;
  }

  /** A pointer, a size, an enum or an `int32_t`. */
  word(at: Pointer): number {
    return this.words[at >> 2];
  }

  float(at: Pointer): number {
    return this.floats[at >> 2];
  }

  double(at: Pointer): number {
    return this.doubles[at >> 3];
  }

  long(at: Pointer): bigint {
    return this.longs[at >> 3];
  }

  /** A `uint64_t` as a number. */
  id(at: Pointer): number {
    return idAt(this.words, at >> 2);
  }

  /** Reads each of the `count` things that an array of pointers leads to. */
  list<T>(array: Pointer, count: number, read: (item: Pointer) => T): T[] {
    const items: T[] = [];
    for (let i = 0; i < count; i++) {
      items.push(read(this.word(array + 4 * i)));
    }
    return items;
  }

  text(start: Pointer, length = this.bytes.indexOf(0, start) - start): string {
    return decoder.decode(this.bytes.subarray(start, start + length));
  }

  /** As `text()`, for one that is read again and again. Comparing is far cheaper than decoding. */
  name(start: Pointer): string {
    const { bytes } = this;
    const slot = start % this.recentNames.length;
    const recent = this.recentNames[slot];
    let same = 0;
    while (same < recent.length && bytes[start + same] === recent.charCodeAt(same)) {
      same++;
    }
    if (same === recent.length && bytes[start + same] === 0) {
      return recent;
    }
    const name = this.text(start);
    this.recentNames[slot] = PRINTABLE_ASCII.test(name) ? name : "";
    return name;
  }

  /** The text that a field points to. */
  textAt(field: Pointer): string {
    return this.name(this.word(field));
  }

  optionalTextAt(field: Pointer): string | undefined {
    return this.word(field) === 0 ? undefined : this.textAt(field);
  }

  allocate(size: number): Pointer {
    const memory = size < 2 ** 31 ? this.c.malloc(Math.max(size, 1)) : 0;
    if (memory === 0) {
      throw new DeemError("memory", `there is no room for ${size} more bytes`);
    }
    return memory;
  }

  get roomSize(): number {
    return this.scratchSize;
  }

  /** Room that is good until the next use, for what C is done with before it calls the game. */
  room(size: number): Pointer {
    if (size >= this.scratchSize) {
      const roomy = Math.max(256, Math.ceil(size * 1.25));
      const memory = this.allocate(roomy);
      this.c.free(this.scratch);
      this.scratch = memory;
      this.scratchSize = roomy;
    }
    return this.scratch;
  }

  /** Copies bytes, with a zero after them, to memory that `take` gives. */
  put(bytes: Uint8Array, take: (size: number) => Pointer = (size) => this.room(size)): Pointer {
    const { length } = bytes;
    const memory = take(length + 1);
    const all = this.bytes;
    // An array that has been transferred to a worker is empty, but set() would throw.
    if (length > 0) {
      all.set(bytes, memory);
    }
    all[memory + length] = 0;
    return memory;
  }
}

/** The `uint64_t` that begins at this index, as a number. */
export function idAt(words: Int32Array, index: number): number {
  const high = words[index + 1];
  return high === 0 ? words[index] >>> 0 : (high >>> 0) * TWO_TO_32 + (words[index] >>> 0);
}

export function encode(text: string): Uint8Array {
  return encoder.encode(text);
}

export function encodeName(what: string, text: string): Uint8Array {
  return encode(requireName(what, text));
}
