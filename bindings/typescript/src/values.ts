/** The values of boards, contexts and parameters, and how they pass to and from C. */
import type { Core } from "./engine.js";
import { badArgument, DeemError, show } from "./errors.js";
import { encodeName } from "./heap.js";
import { enums, structs } from "./layout.js";
import type { Getter, Native, Pointer, Result, Setter } from "./native.js";

export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/**
 * What a key can hold. A whole number below 2^53 and a bigint are kept exactly, and any other
 * number becomes a 32-bit float. A model can score numbers, bigints and booleans. All are copied.
 */
export type Value = number | bigint | boolean | string | Vec3 | Uint8Array;

/** Values by their keys. One that is undefined is left out. */
export type Values = Readonly<Record<string, Value | undefined>>;

/** Something that values can be read from. */
export interface Readable {
  /**
   * The value of a key, or undefined if it is missing. A whole number comes back as a bigint only
   * if a number cannot hold it.
   */
  get(key: string): Value | undefined;
  /** The value of a key, or `fallback` if it is missing. It throws if the two differ in type. */
  get(key: string, fallback: number): number;
  get(key: string, fallback: boolean): boolean;
  get(key: string, fallback: string): string;
  get(key: string, fallback: bigint): bigint;
  get(key: string, fallback: Vec3): Vec3;
  get(key: string, fallback: Uint8Array): Uint8Array;
}

/** @internal */
export type Getters = Record<"bool" | "int" | "float" | "id" | "vec3" | "string" | "bytes", Getter>;

/** @internal */
export interface Setters {
  bool: Setter<boolean>;
  int: Setter<bigint>;
  float: Setter<number>;
  id: Setter<bigint>;
  vec3: Setter<Pointer>;
  string: Setter<Pointer>;
  bytes: Setter<Pointer>;
}

/** @internal */
export function accessorsOf(c: Native): {
  boardGetters: Getters;
  callGetters: Getters;
  boardSetters: Setters;
  contextSetters: Setters;
} {
  return {
    boardGetters: {
      bool: c.deem_blackboard_get_bool,
      int: c.deem_blackboard_get_int,
      float: c.deem_blackboard_get_float,
      id: c.deem_blackboard_get_id,
      vec3: c.deem_blackboard_get_vec3,
      string: c.deem_blackboard_get_string,
      bytes: c.deem_blackboard_get_bytes,
    },
    callGetters: {
      bool: c.deem_call_get_bool,
      int: c.deem_call_get_int,
      float: c.deem_call_get_float,
      id: c.deem_call_get_id,
      vec3: c.deem_call_get_vec3,
      string: c.deem_call_get_string,
      bytes: c.deem_call_get_bytes,
    },
    boardSetters: {
      bool: c.deem_blackboard_set_bool,
      int: c.deem_blackboard_set_int,
      float: c.deem_blackboard_set_float,
      id: c.deem_blackboard_set_id,
      vec3: c.deem_blackboard_set_vec3,
      string: c.deem_blackboard_set_string,
      bytes: c.deem_blackboard_set_bytes,
    },
    contextSetters: {
      bool: c.deem_context_set_bool,
      int: c.deem_context_set_int,
      float: c.deem_context_set_float,
      id: c.deem_context_set_id,
      vec3: c.deem_context_set_vec3,
      string: c.deem_context_set_string,
      bytes: c.deem_context_set_bytes,
    },
  };
}

const { x, y, z, sizeof: VEC3_BYTES } = structs.deem_vec3;

/** @internal Reads a value that is known to have this `deem_type`. */
export function readValue(
  { heap }: Core,
  getters: Getters,
  from: Pointer,
  key: bigint,
  type: number,
): Value | undefined {
  const name = enums.DEEM_TYPE_[type];
  const to = heap.result;
  if (name === "none" || name === "pointer" || getters[name](from, key, to, to + 4) !== 0) {
    return undefined;
  }
  switch (name) {
    case "float":
      return heap.float(to);
    case "bool":
      return heap.bool(to);
    case "int":
      return narrow(BigInt.asIntN(64, heap.long(to)));
    case "id":
      return narrow(heap.long(to));
    case "vec3":
      return { x: heap.float(to + x), y: heap.float(to + y), z: heap.float(to + z) };
    case "string":
      return heap.textAt(to);
    case "bytes":
      return heap.bytes.slice(heap.word(to), heap.word(to) + heap.word(to + 4));
  }
}

function narrow(whole: bigint): number | bigint {
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

/** @internal The rule of `Readable.get()`. */
export function orFallback(key: string, value?: Value, fallback?: Value): Value | undefined {
  if (value === undefined || fallback === undefined) {
    return value ?? fallback;
  }
  if (typeof fallback === "bigint" && typeof value === "number" && Number.isInteger(value)) {
    return BigInt(value);
  }
  const alike = value instanceof Uint8Array === fallback instanceof Uint8Array;
  if (typeof value !== typeof fallback || !alike) {
    const message = `"${key}" holds ${show(value)}, which is not of the type of ${show(fallback)}`;
    throw new DeemError("wrongType", message);
  }
  return value;
}

/**
 * @internal
 * Checks a value, and reads all that it needs of an object. A getter of the game's could do
 * anything, so this comes before the address of the place to write to is taken.
 */
export function settle(key: string, value: Value): Value {
  switch (typeof value) {
    case "number":
    case "boolean":
    case "string":
      return value;
    case "bigint":
      if (value < -(2n ** 63n) || value >= 2n ** 64n) {
        throw badArgument(show(key), "within 64 bits", value);
      }
      return value;
  }
  if (value instanceof Uint8Array) {
    return new Uint8Array(value);
  }
  const point = { x: value?.x, y: value?.y, z: value?.z };
  if (!Object.values(point).every((part) => typeof part === "number")) {
    throw badArgument(show(key), "a number, bigint, boolean, string, {x, y, z} or bytes", value);
  }
  return point;
}

/** @internal */
export function settleAll(values: Values): [string, Value][] {
  const settled: [string, Value][] = [];
  for (const name in values) {
    const value = values[name];
    if (value !== undefined) {
      settled.push([name, settle(name, value)]);
    }
  }
  return settled;
}

/** @internal A float holds every whole number up to this. */
export const FLOAT_LIMIT = 2 ** 24;

/** @internal A number is kept as a float, unless it is whole and a float might round it. */
export function isFloat(value: number): boolean {
  return Math.abs(value) <= FLOAT_LIMIT || !Number.isSafeInteger(value);
}

/** @internal Writes a value that has been settled. */
export function writeValue(
  { heap, keys }: Core,
  setters: Setters,
  to: Pointer,
  name: string,
  value: Value,
): Result | undefined {
  const key = keys.of(name);
  switch (typeof value) {
    case "number":
      return isFloat(value) ? setters.float(to, key, value) : setters.int(to, key, BigInt(value));
    case "boolean":
      return setters.bool(to, key, value);
    case "bigint":
      return (value < 2n ** 63n ? setters.int : setters.id)(to, key, value);
    case "string":
      return setters.string(to, key, heap.put(encodeName(`"${name}"`, value)));
  }
  if (value instanceof Uint8Array) {
    return setters.bytes(to, key, heap.put(value), value.length);
  }
  const point = heap.room(VEC3_BYTES);
  const { floats } = heap;
  floats[(point + x) >> 2] = value.x;
  floats[(point + y) >> 2] = value.y;
  floats[(point + z) >> 2] = value.z;
  return setters.vec3(to, key, point);
}
