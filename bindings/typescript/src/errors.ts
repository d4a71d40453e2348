/** The error that deem throws, and the checks of arguments that come before a call of C. */

/** What kind of thing went wrong. Later versions may add codes. */
export type ErrorCode =
  /** An argument has the wrong type, or is out of range. */
  | "argument"
  /** The module's memory cannot grow. */
  | "memory"
  /** Nothing has that name. */
  | "missing"
  /** The key holds a value of another type. */
  | "wrongType"
  /** The agent or the reasoner is destroyed, or something was kept beyond its callback. */
  | "stale"
  /** That is not allowed from this callback, or between `think()` and `act()`. */
  | "busy"
  /** The name is in use. */
  | "nameTaken"
  /** The model has faults, or does not allow this use. */
  | "model"
  /** One of the game's callbacks broke its contract. */
  | "callback"
  /** A snapshot or a trace is damaged, cut off or too new. */
  | "data";

/** A mistake in a model, or a warning about one. */
export interface Fault {
  readonly file: string;
  /** From 1, or 0 if it concerns the whole file. */
  readonly line: number;
  /** From 1, in characters. */
  readonly column: number;
  /** The cause and a mend, without the place. */
  readonly message: string;
  readonly warning: boolean;
}

/** deem refused a call. An exception of one of your own callbacks is thrown as it is. */
export class DeemError extends Error {
  override readonly name = "DeemError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** The faults of a model that did not load. The message lists them too. */
    readonly faults: readonly Fault[] = [],
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** @internal */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value);
  }
  if (typeof value === "function" || (typeof value === "object" && value !== null)) {
    return `an object of the kind ${Object.prototype.toString.call(value).slice(8, -1)}`;
  }
  return typeof value === "bigint" ? `${value}n` : String(value);
}

/** @internal */
export function badArgument(what: string, wanted: string, value: unknown): DeemError {
  return new DeemError("argument", `${what} must be ${wanted}, but is ${show(value)}`);
}

/** @internal */
export function badAnswer(who: string, wanted: string, value: unknown): DeemError {
  let hint = "";
  if (value instanceof Promise) {
    hint = "; a callback cannot be async";
    // It will fail on what it was lent, and Node would end the process for that.
    value.catch(() => undefined);
  }
  return new DeemError("callback", `${who} must return ${wanted}, but gave ${show(value)}${hint}`);
}

/** @internal A callback that may fail succeeds if it returns true or nothing. */
export function successOf(name: string, answer: unknown): boolean {
  if (answer !== undefined && typeof answer !== "boolean") {
    throw badAnswer(`"${name}"`, "true, false or nothing", answer);
  }
  return answer !== false;
}

/** @internal */
export function requireWhole(what: string, value: number): number {
  if (!Number.isSafeInteger(value) || value < 0) {
    throw badArgument(what, "a whole number from 0 to 2^53 - 1", value);
  }
  return value;
}

/** @internal */
export function requireId(id: number): number {
  return requireWhole("a context's id", id);
}

/** @internal A count as a `size_t`, in which Infinity is the largest. */
export function toSize(what: string, value: number): number {
  return Math.min(value === Infinity ? value : requireWhole(what, value), 0xffffffff);
}

/** @internal */
export function toSeed(seed: number | bigint): bigint {
  return typeof seed === "bigint" ? seed : BigInt(requireWhole("a seed", seed));
}

/** @internal */
export function requireNumber(what: string, value: number): number {
  if (typeof value !== "number") {
    throw badArgument(what, "a number", value);
  }
  return value;
}

/** @internal */
export function requireFunction<F>(what: string, value: F): F {
  if (typeof value !== "function") {
    throw badArgument(what, "a function", value);
  }
  return value;
}

/** @internal */
export function requireObject<T>(what: string, value: T): T {
  if (typeof value !== "object" || value === null) {
    throw badArgument(what, "an object", value);
  }
  return value;
}

/**
 * @internal
 * A misspelt option would otherwise do nothing, and nothing would say why. An instance of a class
 * may have whatever else it needs.
 */
export function requireKeys<T extends object>(
  what: string,
  value: T,
  known: readonly (keyof T & string)[],
): T {
  if (Object.getPrototypeOf(requireObject(what, value)) === Object.prototype) {
    for (const key in value) {
      if (!known.includes(key)) {
        throw new DeemError("argument", `in ${what}, "${key}" is none of ${known.join(", ")}`);
      }
    }
  }
  return value;
}

/** @internal */
export function requireName(what: string, value: string): string {
  // C would silently cut it at a zero.
  if (typeof value !== "string" || value.includes("\0")) {
    throw badArgument(what, "a string with no zero character", value);
  }
  return value;
}

/** @internal */
export function requireIterable<T>(what: string, value: Iterable<T>): Iterable<T> {
  if (typeof requireObject(what, value)[Symbol.iterator] !== "function") {
    throw badArgument(what, "an array or another iterable", value);
  }
  return value;
}
