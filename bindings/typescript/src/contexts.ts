/**
 * The list that a producer fills. Rows of numbers are gathered on a stage in the module's memory,
 * which the glue hands to deem as the producer returns. Other values take a call each.
 */
import type { Core } from "./engine.js";
import { badArgument, DeemError, requireObject, requireWhole, show } from "./errors.js";
import { constants, structs } from "./layout.js";
import type { Pointer } from "./native.js";
import { settleAll, type Values, writeValue } from "./values.js";

/** One array of numbers for each key. */
export type Columns = Readonly<Record<string, ArrayLike<number>>>;

/**
 * Lists what an agent could act on. An id says which thing a context is, from tick to tick, so use
 * an entity's id and not its place in a list that changes. It is a whole number from 0 to 2^53 - 1.
 * Everything is copied at once.
 */
export interface Contexts {
  /**
   * Adds a context, whose values the model reads as `context.KEY`. It is fastest when they are all
   * numbers, and each context has the same keys in the same order.
   *
   * @example out.add(enemy.id, { distance, health: enemy.health })
   */
  add(id: number, values?: Values): void;
  /**
   * Adds many contexts, of which the i-th takes entry i of each column. A count in place of the ids
   * numbers them from 0.
   *
   * @example out.addMany(ids, { distance: distances, health: healths })
   */
  addMany(ids: ArrayLike<number> | number, columns?: Columns): void;
  /**
   * Adds a context for each id, which takes the entry of each column at that id. This suits an
   * entity-component system, whose arrays are indexed by entity.
   *
   * @example out.gather(visible, { x: Position.x, y: Position.y })
   */
  gather(ids: ArrayLike<number>, columns: Columns): void;
}

const ROWS = constants.GLUE_STAGE_ROWS;
const COLUMNS = constants.GLUE_STAGE_COLUMNS;
const NO_VALUES = {};

/** @internal */
export class Stage implements Contexts {
  /** The `deem_contexts` of the producer that is running, or 0. */
  private out: Pointer = 0;
  private rows = 0;
  /** The keys of the stage's columns. They last from call to call, as most have the same. */
  private names: string[] = [];

  /** The stage's address, and where its ids and its columns begin, in units of four bytes. */
  private address: Pointer = 0;
  private firstId = 0;
  private firstValue = 0;

  constructor(private readonly engine: Core) {}

  open(out: Pointer): void {
    if (this.address === 0) {
      this.address = this.engine.c.glue_stage_address();
      this.firstId = (this.address + structs.glue_stage.ids) >> 2;
      this.firstValue = (this.address + structs.glue_stage.columns) >> 2;
    }
    this.out = out;
  }

  /** Returns how many rows are left for the glue to flush. */
  close(): number {
    const { rows } = this;
    this.out = 0;
    this.rows = 0;
    return rows;
  }

  private requireProducer(): void {
    if (this.out === 0) {
      throw new DeemError("stale", "these contexts were kept after their producer had returned");
    }
  }

  private flush(): void {
    if (this.rows > 0) {
      this.engine.c.glue_flush(this.out, this.rows);
      this.rows = 0;
    }
  }

  private useColumns(names: string[]): void {
    const { heap, keys } = this.engine;
    const hashes = names.map((name) => keys.of(name));
    this.flush();
    heap.longs.set(hashes, (this.address + structs.glue_stage.keys) >> 3);
    heap.words[(this.address + structs.glue_stage.column_count) >> 2] = names.length;
    this.names = names;
  }

  private putId(words: Int32Array, row: number, id: number): void {
    const small = typeof id === "number" && id >>> 0 === id;
    const at = this.firstId + 2 * row;
    words[at + 1] = small ? 0 : requireWhole("a context's id", id) / 2 ** 32;
    words[at] = id;
  }

  add(id: number, values: Values = NO_VALUES): void {
    this.requireProducer();
    if (!this.addRow(id, values)) {
      this.addAnyRow(id, values);
    }
  }

  /** False, with nothing added, unless the values are numbers for just the stage's columns. */
  private addRow(id: number, values: Values): boolean {
    if (this.rows === ROWS) {
      this.flush();
    }
    const { names, rows } = this;
    const { floats } = this.engine.heap;
    const first = this.firstValue + rows;
    let column = 0;
    for (const name in values) {
      const value = values[name];
      if (column === names.length || name !== names[column] || typeof value !== "number") {
        return false;
      }
      floats[first + ROWS * column++] = value;
    }
    // A getter among the values may have grown the memory, or used the stage itself.
    if (column !== names.length || floats.length === 0 || this.rows !== rows) {
      return false;
    }
    this.putId(this.engine.heap.words, rows, id);
    this.rows = rows + 1;
    return true;
  }

  private addAnyRow(id: number, values: Values): void {
    const { engine } = this;
    const entries = settleAll(requireObject("a context's values", values));
    const wideId = BigInt(requireWhole("a context's id", id));
    if (entries.length <= COLUMNS && entries.every(([, value]) => typeof value === "number")) {
      this.useColumns(entries.map(([name]) => name));
    }
    this.flush();
    const context = engine.c.deem_contexts_add(this.out, wideId);
    for (const [name, value] of entries) {
      writeValue(engine, engine.accessors.contextSetters, context, name, value);
    }
  }

  addMany(ids: ArrayLike<number> | number, columns: Columns = NO_VALUES): void {
    if (typeof ids === "number") {
      this.addRows(undefined, ids, columns, false);
    } else {
      this.addRows(ids, requireObject("the ids", ids).length, columns, false);
    }
  }

  gather(ids: ArrayLike<number>, columns: Columns): void {
    this.addRows(ids, requireObject("the ids", ids).length, columns, true);
  }

  private addRows(
    ids: ArrayLike<number> | undefined,
    count: number,
    columns: Columns,
    byId: boolean,
  ): void {
    this.requireProducer();
    requireWhole("the count of contexts", count);
    if (!this.hasColumnsOf(requireObject("the columns", columns))) {
      const names = keysOf(columns);
      if (names.length > COLUMNS) {
        for (let i = 0; i < count; i++) {
          const id = ids ? ids[i] : i;
          const entry = (name: string) =>
            [name, entryOf(name, columns[name], byId ? id : i)] as const;
          this.addAnyRow(id, Object.fromEntries(names.map(entry)));
        }
        return;
      }
      this.useColumns(names);
    }
    for (let done = 0; done < count;) {
      if (this.rows + count - done > ROWS) {
        this.flush();
      }
      const some = Math.min(count - done, ROWS);
      if (this.stageRows(ids, done, some, columns, byId)) {
        done += some;
      }
    }
  }

  private hasColumnsOf(columns: Columns): boolean {
    const { names } = this;
    let column = 0;
    for (const name in columns) {
      if (column === names.length || name !== names[column++]) {
        return false;
      }
    }
    return column === names.length;
  }

  /** False, with nothing added, if a getter has grown the memory meanwhile. */
  private stageRows(
    ids: ArrayLike<number> | undefined,
    from: number,
    count: number,
    columns: Columns,
    byId: boolean,
  ): boolean {
    const { names, rows } = this;
    const { floats, words } = this.engine.heap;
    for (let i = 0; i < count; i++) {
      this.putId(words, rows + i, ids ? ids[from + i] : from + i);
    }
    let column = 0;
    for (const name in columns) {
      if (column === names.length) {
        break;
      }
      const values = columns[name];
      const first = this.firstValue + rows + ROWS * column++;
      if (byId && ids) {
        for (let i = 0; i < count; i++) {
          floats[first + i] = entryOf(name, values, ids[from + i]);
        }
      } else if (from === 0 && values instanceof Float32Array && values.length === count) {
        floats.set(values, first);
      } else {
        for (let i = 0; i < count; i++) {
          floats[first + i] = entryOf(name, values, from + i);
        }
      }
    }
    if (floats.length === 0) {
      return false;
    }
    this.rows = rows + count;
    return true;
  }
}

function entryOf(name: string, column: ArrayLike<number> | undefined, index: number): number {
  const value = typeof index === "number" ? column?.[index] : undefined;
  if (typeof value !== "number") {
    throw badArgument(`entry ${show(index)} of the column "${name}"`, "a number", value);
  }
  return value;
}

/** With the inherited ones, as `for in` gives them. */
function keysOf(columns: Columns): string[] {
  const names: string[] = [];
  for (const name in columns) {
    names.push(name);
  }
  return names;
}
