/** The game's callbacks of one kind, by name and by the index that the glue knows them by. */
import type { Core } from "./engine.js";
import { DeemError, requireFunction } from "./errors.js";
import type { Pointer, Result } from "./native.js";

export class Registry<Entry> {
  /** They begin at 1, since C takes an index of 0 for no pointer at all. */
  readonly entries = [undefined as Entry];
  private readonly known = new Map<string, { index: number; shape: string }>();

  constructor(
    private readonly engine: Core,
    private readonly noun: string,
  ) {}

  indexOf(name: string): number | undefined {
    return this.known.get(name)?.index;
  }

  /**
   * Registers an entry, or puts it in place of its namesake. C cannot register a name again, so
   * `shape` says in words all that C was told, which must stay the same.
   */
  add(
    name: string,
    entry: Entry,
    shape: string,
    register: (ai: Pointer, name: Pointer, index: number) => Result,
  ): void {
    const { engine, noun } = this;
    engine.requireOpen();
    const earlier = this.known.get(name);
    const index = earlier?.index ?? this.entries.length;
    if (!earlier) {
      engine.command((ai) => register(ai, engine.lendName(`the name of the ${noun}`, name), index));
      this.known.set(name, { index, shape });
    } else if (earlier.shape !== shape) {
      throw new DeemError(
        "nameTaken",
        `the ${noun} "${name}" was added ${earlier.shape}, and cannot be replaced ${shape}`,
      );
    }
    this.entries[index] = entry;
  }
}

/** Words for a shape that consists of which of some things there are. */
export function shapeOf(parts: Record<string, unknown>): string {
  const present = Object.keys(parts).filter((name) => parts[name]);
  return `with {${present.join(", ")}}`;
}

/** Checks an optional callback, and binds it to the object that it is a method of. */
export function bound<F>(what: string, callback: F | undefined, owner: object): F | undefined {
  if (callback === undefined) {
    return undefined;
  }
  return (requireFunction(what, callback) as () => unknown).bind(owner) as F;
}
