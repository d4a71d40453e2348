/**
 * The list that a producer fills. Numbers and booleans are gathered on a stage in the module's
 * memory, which the glue hands to deem as the producer returns. Other values take a call each.
 */
import { copyColumn, copyIds, gatherColumn, numberIds, putId } from "./columns.js";
import type { Core } from "./engine.js";
import { badArgument, DeemError, requireId, requireObject, requireWhole } from "./errors.js";
import { idAt } from "./heap.js";
import { constants, structs } from "./layout.js";
import type { Pointer } from "./native.js";
import { FLOAT_LIMIT, isFloat, settle, type Value, type Values, writeValue } from "./values.js";

/** One array of numbers for each key. They become floats, and a `Float32Array` is fastest. */
export type Columns = Readonly<Record<string, ArrayLike<number>>>;

/**
 * Lists what an agent could act on. An id says which thing a context is, from tick to tick, so use
 * an entity's id and not its place in a list that changes. It is a whole number from 0 to 2^53 - 1.
 * Everything is copied at once.
 */
export interface Contexts {
  /**
   * Adds a context, whose values the model reads as `context.KEY`. It is fastest when they are all
   * numbers or booleans, and each of a producer's contexts has the same keys in the same order.
   *
   * @example out.add(enemy.id, { distance, health: enemy.health })
   */
  add(id: number, values?: Values): this;
  /**
   * Writes one value to the context of the last `add()`. Unlike an object of values, this makes no
   * garbage, and so is faster.
   *
   * @example out.add(enemy.id).set("distance", distance).set("health", enemy.health)
   */
  set(key: string, value: Value | undefined): this;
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
const MOST_CONTEXTS = 2 ** 24;
/** V8 folds a constant of this module, but not one that is imported. */
const SURE_FLOAT = FLOAT_LIMIT;
const NO_ROW = COLUMNS + 1;
/** No key has a zero character. Comparing with anything but a string would be slow. */
const NO_KEY = "\0none";

type Ids = ArrayLike<number> | undefined;

/** A context that does not suit the stage's columns, and so has been handed to deem at once. */
interface OddRow {
  readonly context: Pointer;
  readonly entries: [key: string, value: Value][];
}

/**
 * @internal
 * Each producer has one, which remembers its keys from call to call. They all share the stage, as
 * only one producer runs at a time.
 */
export class ContextWriter implements Contexts {
  /** The `deem_contexts` while the producer is running, or 0. */
  private out: Pointer = 0;
  private rows = 0;
  /** How many columns have been written of the last row, while `set()` may write more. */
  private filled = NO_ROW;
  private oddRow: OddRow | undefined = undefined;

  /** The keys of the columns, and a bit for each that holds booleans. */
  private names: string[] = [];
  private booleans = 0;
  /** The `glue_heading` that tells the glue the same. */
  private readonly heading: Pointer;
  /** For each value of `filled`, the key whose number would go there, or `NO_KEY`. */
  private readonly numberKeys = Array.from({ length: NO_ROW + 1 }, () => NO_KEY);

  private readonly stage: Pointer;
  /** Views of the stage, which are empty once the memory has grown. */
  private ids: Int32Array = new Int32Array(0);
  private floats: Float32Array = new Float32Array(0);

  constructor(private readonly engine: Core) {
    this.stage = engine.c.glue_stage_address();
    this.heading = engine.heap.allocate(structs.glue_heading.sizeof);
    this.useColumns([], 0);
  }

  open(out: Pointer): void {
    this.engine.heap.words[(this.stage + structs.glue_stage.heading) >> 2] = this.heading;
    this.out = out;
  }

  /** Returns how many rows are left for the glue to flush. */
  close(): number {
    const { rows } = this;
    this.out = 0;
    this.rows = 0;
    this.filled = NO_ROW;
    this.oddRow = undefined;
    return rows;
  }

  private requireProducer(): void {
    if (this.out === 0) {
      throw new DeemError("stale", "these contexts were kept after their producer had returned");
    }
  }

  private renewViews(): void {
    if (this.ids.length === 0) {
      const { buffer } = this.engine.c.memory;
      const field = structs.glue_stage;
      this.ids = new Int32Array(buffer, this.stage + field.ids, 2 * ROWS);
      this.floats = new Float32Array(buffer, this.stage + field.columns, COLUMNS * ROWS);
    }
  }

  private flush(): void {
    if (this.rows > 0) {
      this.engine.c.glue_flush(this.out, this.rows);
      this.rows = 0;
    }
  }

  private useColumns(names: string[], booleans: number): void {
    const { heap, keys } = this.engine;
    const field = structs.glue_heading;
    const hashes = names.map((name) => keys.of(name));
    this.flush();
    heap.words[(this.heading + field.count) >> 2] = names.length;
    heap.words[(this.heading + field.booleans) >> 2] = booleans;
    heap.longs.set(hashes, (this.heading + field.keys) >> 3);
    this.names = names;
    this.booleans = booleans;
    this.numberKeys.fill(NO_KEY);
    names.forEach((name, column) => {
      this.numberKeys[column] = this.holdsBooleans(column) ? NO_KEY : name;
    });
  }

  private holdsBooleans(column: number): boolean {
    return ((this.booleans >> column) & 1) !== 0;
  }

  add(id: number, values?: Values): this {
    if (this.filled !== this.names.length || 2 * this.rows >= this.ids.length) {
      this.endRow();
    }
    putId(this.ids, this.rows, id);
    this.rows++;
    this.filled = 0;
    if (values !== undefined) {
      this.setAll(values);
    }
    return this;
  }

  private setAll(values: Values): void {
    requireObject("a context's values", values);
    for (const key in values) {
      this.set(key, values[key]);
    }
  }

  /** It is kept this small so that V8 inlines several into a producer, and then boxes no number. */
  set(key: string, value: Value | undefined): this {
    const { filled, floats } = this;
    const at = ROWS * filled + this.rows - 1;
    if (
      typeof value === "number" &&
      key === this.numberKeys[filled] &&
      Math.abs(value) <= SURE_FLOAT &&
      at < floats.length
    ) {
      floats[at] = value;
      this.filled = filled + 1;
    } else {
      this.setAny(key, value);
    }
    return this;
  }

  private setAny(key: string, given: Value | undefined): void {
    const value = given === undefined ? undefined : settle(key, given);
    const { filled, names } = this;
    this.requireProducer();
    if (filled === NO_ROW && !this.oddRow) {
      const message = "set() writes to the context of the last add(), and there is none";
      throw new DeemError("argument", message);
    }
    if (value === undefined) {
      return;
    }
    this.renewViews();
    const isBoolean = typeof value === "boolean";
    const isNext = filled < names.length && key === names[filled];
    if (isNext && suitsColumn(value) && isBoolean === this.holdsBooleans(filled)) {
      this.floats[ROWS * this.filled++ + this.rows - 1] = +value;
    } else {
      const { context, entries } = this.oddRow ?? this.takeRowOffStage();
      writeValue(this.engine, this.engine.accessors.contextSetters, context, key, value);
      entries.push([key, value]);
    }
  }

  private takeRowOffStage(): OddRow {
    const { c, keys } = this.engine;
    this.renewViews();
    const last = --this.rows;
    const id = BigInt(idAt(this.ids, 2 * last));
    const entries = this.names.slice(0, this.filled).map((key, column) => {
      const value = this.floats[ROWS * column + last];
      return [key, this.holdsBooleans(column) ? value !== 0 : value] satisfies [string, Value];
    });
    this.filled = NO_ROW;
    this.flush();
    const context = c.deem_contexts_add(this.out, id);
    // Rounding may have made a number whole, which must stay a float all the same.
    for (const [key, value] of entries) {
      if (typeof value === "number") {
        c.deem_context_set_float(context, keys.of(key), value);
      } else {
        c.deem_context_set_bool(context, keys.of(key), value);
      }
    }
    return (this.oddRow = { context, entries });
  }

  /** Completes the last context. If that was odd, the columns are made to suit the next like it. */
  endRow(): void {
    this.requireProducer();
    if (this.filled < this.names.length) {
      this.takeRowOffStage();
    }
    this.filled = NO_ROW;
    if (this.oddRow) {
      this.adoptRow(this.oddRow);
      this.oddRow = undefined;
    } else if (this.rows === ROWS) {
      this.flush();
    }
    this.renewViews();
  }

  private adoptRow({ entries }: OddRow): void {
    if (entries.length <= COLUMNS && entries.every(([, value]) => suitsColumn(value))) {
      this.useColumns(
        entries.map(([key]) => key),
        entries.reduce((bits, [, value], i) => bits | (+(typeof value === "boolean") << i), 0),
      );
    }
  }

  addMany(ids: ArrayLike<number> | number, columns: Columns = {}): void {
    if (typeof ids === "number") {
      this.addRows(undefined, ids, columns, false);
    } else {
      this.addRows(ids, requireObject("the ids", ids).length, columns, false);
    }
  }

  gather(ids: ArrayLike<number>, columns: Columns): void {
    this.addRows(ids, requireObject("the ids", ids).length, columns, true);
  }

  private addRows(ids: Ids, count: number, columns: Columns, byId: boolean): void {
    this.endRow();
    if (requireWhole("the count of contexts", count) > MOST_CONTEXTS) {
      throw badArgument("the count of contexts", "at most 2^24", count);
    }
    requireObject("the columns", columns);
    for (let done = 0; done < count;) {
      if (this.rows + count - done > ROWS) {
        this.flush();
      }
      const some = Math.min(count - done, ROWS);
      const staged =
        this.stageRows(ids, done, some, columns, byId) ||
        (this.adoptColumns(columns) && this.stageRows(ids, done, some, columns, byId));
      for (let i = done; !staged && i < done + some; i++) {
        const id = requireId(ids ? ids[i] : i);
        this.addEntries(id, columns, byId ? id : i);
      }
      done += some;
    }
  }

  /** False, with nothing added, unless these are the stage's columns and hold just numbers. */
  private stageRows(ids: Ids, from: number, count: number, columns: Columns, byId: boolean) {
    this.renewViews();
    const { floats, names, rows } = this;
    if (ids) {
      copyIds(this.ids, rows, ids, from, count);
    } else {
      numberIds(this.ids, rows, from, count);
    }
    let at = rows;
    let column = 0;
    for (const name in columns) {
      if (column === names.length || name !== names[column++]) {
        return false;
      }
      const values = columns[name];
      const copied = byId
        ? gatherColumn(floats, at, values, this.ids, rows, count)
        : copyColumn(floats, at, values, from, count);
      if (!copied) {
        return false;
      }
      at += ROWS;
    }
    // A getter of the game's may have grown the memory, or added contexts itself.
    const disturbed = floats.length === 0 || this.rows !== rows || this.names !== names;
    if (column !== names.length || this.booleans !== 0 || disturbed) {
      return false;
    }
    this.rows = rows + count;
    return true;
  }

  /** Gives the stage these columns, or returns false if they are too many. */
  private adoptColumns(columns: Columns): boolean {
    const names = keysOf(columns);
    this.endRow();
    if (names.length <= COLUMNS) {
      this.useColumns(names, 0);
    }
    return names.length <= COLUMNS;
  }

  /** The slow way to add one row of columns, which also finds what is wrong with them. */
  private addEntries(id: number, columns: Columns, index: number): void {
    const { c, keys } = this.engine;
    const entries = keysOf(columns).map((name) => {
      const value = columns[name]?.[index];
      if (typeof value !== "number") {
        throw badArgument(`entry ${index} of the column "${name}"`, "a number", value);
      }
      return { key: keys.of(name), value };
    });
    this.endRow();
    this.flush();
    const context = c.deem_contexts_add(this.out, BigInt(id));
    entries.forEach(({ key, value }) => c.deem_context_set_float(context, key, value));
  }
}

/** With the inherited ones, as `for in` gives them. */
function keysOf(columns: Columns): string[] {
  const names: string[] = [];
  for (const name in columns) {
    names.push(name);
  }
  return names;
}

function suitsColumn(value: Value): value is number | boolean {
  return typeof value === "boolean" || (typeof value === "number" && isFloat(value));
}
