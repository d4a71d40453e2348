/** Turns names into keys and back. The reasoner is taught each name, so that traces can show it. */
import type { Core } from "./engine.js";
import { encodeName } from "./heap.js";

/** A game that makes up new keys for ever must not fill the memory with their names. */
const MOST_NAMES = 16384;

export class Keys {
  private readonly keys = new Map<string, bigint>();
  private readonly names = new Map<bigint, string>();
  private readonly waiting: string[] = [];

  constructor(private readonly engine: Core) {}

  of(name: string): bigint {
    return this.keys.get(name) ?? this.learn(name);
  }

  private learn(name: string): bigint {
    const { ai, c, heap } = this.engine;
    const text = heap.put(encodeName("a key", name));
    const key = c.deem_key_of(text);
    if (this.keys.size < MOST_NAMES) {
      this.keys.set(name, key);
      this.names.set(key, name);
      if (c.deem_key_declare(ai, text) !== 0) {
        this.waiting.push(name);
      }
    }
    return key;
  }

  /** Declares the names that were first seen during think, which does not allow that. */
  declareWaiting(): void {
    const { ai, c, heap } = this.engine;
    for (let name; (name = this.waiting.pop()) !== undefined;) {
      c.deem_key_declare(ai, heap.put(encodeName("a key", name)));
    }
  }

  /** A key that came in a snapshot may have no known name, and is shown as its hash. */
  nameOf(key: bigint): string {
    const { ai, c, heap } = this.engine;
    const name = c.deem_key_name(ai, key);
    return name !== 0
      ? heap.text(name)
      : (this.names.get(BigInt.asIntN(64, key)) ?? `#${key.toString(16).padStart(16, "0")}`);
  }
}
