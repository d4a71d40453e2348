/** Blackboards: an agent's, an instance's parameters, and those that the game makes. */
import { codeOf, type Core } from "./engine.js";
import { badArgument, DeemError, requireObject } from "./errors.js";
import type { Pointer, Result } from "./native.js";
import { orFallback, readValue, settle, settleAll, writeValue } from "./values.js";
import type { Readable, Value, Values } from "./values.js";

/**
 * A map from keys to values, much like a `Map`. A read that misses goes on to the board's parent.
 * While the reasoner thinks, the boards of agents and instances refuse changes.
 */
export interface Blackboard extends Readable, Iterable<[string, Value]> {
  /** Writes to this board, never to a parent. Undefined removes the key. */
  set(key: string, value: Value | undefined): this;
  /** Writes all the values of an object, or all of another board's own. Other keys stay. */
  assign(values: Values | Blackboard): this;
  /** Whether a read would find the key, here or in a parent. */
  has(key: string): boolean;
  /** Removes a key from this board, and says whether it was there. */
  delete(key: string): boolean;
  /** Removes every key from this board. The parent stays. */
  clear(): void;
  /** This board's own keys, in the order in which they were added. */
  keys(): string[];
  /**
   * Makes reads fall back to another board, or to none. An agent's board may have a board from
   * `createBoard()` as its parent, or another agent's for as long as that agent lives. A board
   * from `createBoard()` may have another such. Parameters take no part in this.
   */
  setParent(parent: Blackboard | undefined): this;
}

/** @internal Whose a board is. What is lent is there for one callback only. */
export type Owner = "game" | "agent" | "lent";

/** @internal */
export class Board implements Blackboard {
  /** Keeps the parent from being collected, and so freed, while C points to it. */
  parent: Board | undefined;

  constructor(
    private readonly engine: Core,
    private readonly owner: Owner,
    /** Gives the board's address, or throws if there is none any more. */
    private readonly locate: () => Pointer,
  ) {}

  /** Makes a board that is freed once nothing refers to it. */
  static create(engine: Core): Board {
    engine.requireOpen();
    const pointer = engine.c.deem_blackboard_create(0);
    if (pointer === 0) {
      throw new DeemError("memory", "there is no memory for a blackboard");
    }
    const board = new Board(engine, "game", () => pointer);
    engine.unusedBoards.register(board, pointer);
    return board;
  }

  /** Checks that something that the game has passed is a board of this reasoner. */
  static of(engine: Core, board: unknown): Board {
    if (!(board instanceof Board) || board.engine !== engine) {
      throw badArgument("the other board", "a blackboard of the same reasoner", board);
    }
    return board;
  }

  get pointer(): Pointer {
    this.engine.requireOpen();
    return this.locate();
  }

  private check(result: Result | undefined, what: string): void {
    if (result && codeOf(result) === "busy") {
      throw new DeemError("busy", `cannot ${what}: this callback may only read`);
    }
    if (result) {
      throw this.engine.plainError(result, `cannot ${what}`);
    }
  }

  private read(key: bigint): Value | undefined {
    const { engine, pointer } = this;
    const type = engine.c.deem_blackboard_type(pointer, key);
    return readValue(engine, engine.accessors.boardGetters, pointer, key, type);
  }

  get<T>(key: string, fallback?: Value): T {
    return orFallback(key, this.read(this.engine.keys.of(key)), fallback) as T;
  }

  set(key: string, value: Value | undefined): this {
    if (value === undefined) {
      this.delete(key);
      return this;
    }
    const { engine } = this;
    const settled = settle(key, value);
    const result = writeValue(engine, engine.accessors.boardSetters, this.pointer, key, settled);
    if (result) {
      this.check(result, `write "${key}"`);
    }
    return this;
  }

  assign(values: Values | Blackboard): this {
    if (values instanceof Board) {
      const from = Board.of(this.engine, values).pointer;
      this.check(this.engine.c.deem_blackboard_copy(this.pointer, from), "copy a board");
    } else {
      for (const [key, value] of settleAll(requireObject("the values", values as Values))) {
        this.set(key, value);
      }
    }
    return this;
  }

  has(key: string): boolean {
    return this.engine.c.deem_blackboard_type(this.pointer, this.engine.keys.of(key)) !== 0;
  }

  delete(key: string): boolean {
    const result = this.engine.c.deem_blackboard_erase(this.pointer, this.engine.keys.of(key));
    if (codeOf(result) !== "missing") {
      this.check(result, `delete "${key}"`);
    }
    return result === 0;
  }

  clear(): void {
    this.check(this.engine.c.deem_blackboard_clear(this.pointer), "clear a board");
  }

  private hashes(): bigint[] {
    const { c, heap } = this.engine;
    const { pointer } = this;
    const [cursor, key] = [heap.result, heap.result + 8];
    const hashes: bigint[] = [];
    heap.words[cursor >> 2] = 0;
    while (c.deem_blackboard_next(pointer, cursor, key)) {
      hashes.push(heap.long(key));
    }
    return hashes;
  }

  keys(): string[] {
    return this.hashes().map((key) => this.engine.keys.nameOf(key));
  }

  [Symbol.iterator](): Iterator<[string, Value]> {
    const { keys } = this.engine;
    const entries = this.hashes().map((key) => [keys.nameOf(key), this.read(key)]);
    return (entries as [string, Value][]).values();
  }

  /** C only borrows a parent, so these are the cases in which none can be left dangling. */
  static requireParent(child: Owner, parent: Board): Board {
    if (child === "lent" || (parent.owner !== "game" && parent.owner !== child)) {
      throw new DeemError(
        "argument",
        "a parent must be a board from createBoard() or, for an agent's board, another " +
          "agent's; and parameters can have none",
      );
    }
    return parent;
  }

  setParent(parent: Blackboard | undefined): this {
    const board = parent && Board.requireParent(this.owner, Board.of(this.engine, parent));
    const result = this.engine.c.deem_blackboard_set_parent(this.pointer, board?.pointer ?? 0);
    if (codeOf(result) === "argument") {
      throw new DeemError("argument", "that parent would make a loop of boards");
    }
    this.check(result, "set a parent");
    this.parent = board;
    return this;
  }
}
