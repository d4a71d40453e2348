/**
 * The inner loops that put ids and columns on the stage. In `staged`, each id takes two words.
 * A `Float32Array` has loops of its own, which no other kind of array can slow.
 */
import { requireId } from "./errors.js";
import { idAt } from "./heap.js";

export function putId(staged: Int32Array, row: number, id: number): void {
  const small = typeof id === "number" && id >>> 0 === id;
  staged[2 * row + 1] = small ? 0 : requireId(id) / 2 ** 32;
  staged[2 * row] = id;
}

export function numberIds(staged: Int32Array, row: number, from: number, count: number): void {
  for (let i = 0; i < count; i++) {
    staged[2 * (row + i)] = from + i;
    staged[2 * (row + i) + 1] = 0;
  }
}

export function copyIds(
  staged: Int32Array,
  row: number,
  ids: ArrayLike<number>,
  from: number,
  count: number,
): void {
  for (let i = 0; i < count; i++) {
    putId(staged, row + i, ids[from + i]);
  }
}

/** Returns false if an entry is no number. */
export function copyColumn(
  floats: Float32Array,
  at: number,
  values: ArrayLike<number> | undefined,
  from: number,
  count: number,
): boolean {
  if (values instanceof Float32Array && from + count <= values.length) {
    // set() throws on a view that growth has emptied.
    if (count === values.length && floats.length > 0) {
      floats.set(values, at);
    } else {
      for (let i = 0; i < count; i++) {
        floats[at + i] = values[from + i];
      }
    }
    return true;
  }
  for (let i = 0; i < count; i++) {
    const value = values?.[from + i];
    if (typeof value !== "number") {
      return false;
    }
    floats[at + i] = value;
  }
  return true;
}

/** As `copyColumn()`, but it takes the entries at the ids that are on the stage from `row`. */
export function gatherColumn(
  floats: Float32Array,
  at: number,
  values: ArrayLike<number> | undefined,
  staged: Int32Array,
  row: number,
  count: number,
): boolean {
  let i = 0;
  if (values instanceof Float32Array) {
    for (const { length } = values; i < count; i++) {
      const id = staged[2 * (row + i)];
      if (id < 0 || id >= length || staged[2 * (row + i) + 1] !== 0) {
        break;
      }
      floats[at + i] = values[id];
    }
  }
  for (; i < count; i++) {
    const value = values?.[idAt(staged, 2 * (row + i))];
    if (typeof value !== "number") {
      return false;
    }
    floats[at + i] = value;
  }
  return true;
}
