/** The functions of the WebAssembly module. The build exports exactly those that are named here. */
import { DeemError } from "./errors.js";

/** An address in the module's memory, where 0 is NULL. */
export type Pointer = number;

/** A `deem_result`, where 0 is success. */
export type Result = number;

/** A struct of one 64-bit number passes as that number: a key, an agent or a behavior. */
type Word = bigint;

/** What deem and the glue read as a `bool`. What they return as one is 0 or 1. */
type Flag = boolean;

/** Reads one value of a board or of a call into `to`. */
export type Getter = (from: Pointer, key: Word, to: Pointer, size: Pointer) => Result;

/** Writes one value of a board or of a context. */
export type Setter<T> = (to: Pointer, key: Word, value: T, size?: number) => Result | undefined;

export interface Native {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => Pointer;
  free: (memory: Pointer) => void;

  deem_version: () => Pointer;
  deem_result_text: (result: Result) => Pointer;
  deem_error_code: (ai: Pointer) => Result;
  deem_error_text: (ai: Pointer) => Pointer;
  glue_create_reasoner: (seed: bigint, strictBudget: Flag) => Pointer;
  deem_reasoner_destroy: (ai: Pointer) => Result;
  deem_reasoner_set_budget: (ai: Pointer, decisions: number) => Result;
  deem_tick: (ai: Pointer, dt: number) => Result;
  deem_tick_agents: (ai: Pointer, agents: Pointer, count: number, dt: number) => Result;
  deem_think: (ai: Pointer, dt: number) => Result;
  deem_think_agents: (ai: Pointer, agents: Pointer, count: number, dt: number) => Result;
  deem_act: (ai: Pointer) => Result;

  deem_key_of: (name: Pointer) => Word;
  deem_key_declare: (ai: Pointer, name: Pointer) => Result;
  deem_key_name: (ai: Pointer, key: Word) => Pointer;

  deem_blackboard_create: (allocator: Pointer) => Pointer;
  deem_blackboard_destroy: (board: Pointer) => void;
  deem_blackboard_set_parent: (board: Pointer, parent: Pointer) => Result;
  deem_blackboard_set_bool: Setter<Flag>;
  deem_blackboard_set_int: Setter<bigint>;
  deem_blackboard_set_float: Setter<number>;
  deem_blackboard_set_id: Setter<bigint>;
  deem_blackboard_set_vec3: Setter<Pointer>;
  deem_blackboard_set_string: Setter<Pointer>;
  deem_blackboard_set_bytes: Setter<Pointer>;
  deem_blackboard_get_bool: Getter;
  deem_blackboard_get_int: Getter;
  deem_blackboard_get_float: Getter;
  deem_blackboard_get_id: Getter;
  deem_blackboard_get_vec3: Getter;
  deem_blackboard_get_string: Getter;
  deem_blackboard_get_bytes: Getter;
  deem_blackboard_type: (board: Pointer, key: Word) => number;
  deem_blackboard_erase: (board: Pointer, key: Word) => Result;
  deem_blackboard_clear: (board: Pointer) => Result;
  deem_blackboard_copy: (to: Pointer, from: Pointer) => Result;
  deem_blackboard_next: (board: Pointer, cursor: Pointer, key: Pointer) => number;

  deem_call_get_bool: Getter;
  deem_call_get_int: Getter;
  deem_call_get_float: Getter;
  deem_call_get_id: Getter;
  deem_call_get_vec3: Getter;
  deem_call_get_string: Getter;
  deem_call_get_bytes: Getter;
  deem_call_type: (call: Pointer, key: Word) => number;
  deem_call_keys: (call: Pointer, keys: Pointer, capacity: number) => number;
  deem_call_option: (call: Pointer) => Pointer;
  deem_call_parameters: (call: Pointer) => Pointer;
  deem_call_outer: (call: Pointer) => Pointer;
  deem_call_random: (call: Pointer, value: Pointer) => Result;
  deem_call_fail: (call: Pointer, message: Pointer) => void;
  deem_column_call: (column: Pointer, row: number) => Pointer;

  glue_stage_address: () => Pointer;
  glue_flush: (out: Pointer, rows: number) => void;
  deem_contexts_add: (out: Pointer, id: bigint) => Pointer;
  deem_context_set_bool: Setter<Flag>;
  deem_context_set_int: Setter<bigint>;
  deem_context_set_float: Setter<number>;
  deem_context_set_id: Setter<bigint>;
  deem_context_set_vec3: Setter<Pointer>;
  deem_context_set_string: Setter<Pointer>;
  deem_context_set_bytes: Setter<Pointer>;
  deem_instance_parameters: (instance: Pointer) => Pointer;
  deem_instance_set_behavior: (instance: Pointer, behavior: Word) => Result;

  glue_add_blueprint: (
    ai: Pointer,
    name: Pointer,
    index: number,
    producer: number,
    ...has: Flag[]
  ) => Result;
  glue_add_input: (ai: Pointer, name: Pointer, index: number, ...traits: Flag[]) => Result;
  glue_add_instant: (ai: Pointer, name: Pointer, index: number) => Result;
  glue_add_generator: (ai: Pointer, name: Pointer, index: number) => Result;
  glue_add_action: (
    ai: Pointer,
    name: Pointer,
    index: number,
    stateSize: number,
    ...has: Flag[]
  ) => Result;
  deem_behavior_find: (ai: Pointer, name: Pointer) => Word;

  deem_source_from_file: (ai: Pointer, path: Pointer) => Pointer;
  deem_source_from_memory: (ai: Pointer, name: Pointer, text: Pointer, size: number) => Pointer;
  deem_load_sources: (ai: Pointer, sources: Pointer, count: number) => Result;
  deem_load_changes: (ai: Pointer, reloaded: Pointer) => Result;
  deem_fault_at: (ai: Pointer, index: number) => Pointer;
  deem_model_check: (ai: Pointer) => Result;
  deem_model_hash: (ai: Pointer) => bigint;
  glue_describe: (ai: Pointer) => Result;
  deem_curve_evaluate: (ai: Pointer, name: Pointer, x: Pointer, y: Pointer, n: number) => Result;

  deem_agent_create: (ai: Pointer, profile: Pointer, user: number) => Word;
  deem_agent_destroy: (ai: Pointer, agent: Word) => Result;
  deem_agent_exists: (ai: Pointer, agent: Word) => number;
  deem_agent_next: (ai: Pointer, cursor: Pointer, agent: Pointer) => number;
  deem_agent_user: (ai: Pointer, agent: Word) => number;
  deem_agent_blackboard: (ai: Pointer, agent: Word) => Pointer;
  deem_agent_set_profile: (ai: Pointer, agent: Word, profile: Pointer) => Result;
  deem_agent_set_seed: (ai: Pointer, agent: Word, seed: bigint) => Result;
  deem_agent_wake: (ai: Pointer, agent: Word) => Result;
  deem_agent_clear_cooldowns: (ai: Pointer, agent: Word) => Result;
  deem_agent_interrupt: (ai: Pointer, agent: Word) => Result;
  deem_agent_order: (ai: Pointer, agent: Word, what: Word, id: bigint, board: Pointer) => Result;
  deem_agent_activity: (ai: Pointer, agent: Word, activity: Pointer) => Result;
  glue_visit_paths: (ai: Pointer, agent: Word) => Result;

  deem_query: (ai: Pointer, agent: Word, profile: Pointer, limit: number) => Pointer;
  deem_explain: (ai: Pointer, agent: Word, profile: Pointer, flips: Flag) => Pointer;
  glue_write_ranking: (ranking: Pointer) => Result;

  deem_arrival_fail: (arrival: Pointer, message: Pointer) => void;
  glue_binding: () => Pointer;
  deem_reasoner_save: (ai: Pointer, scope: number, ...into: Room) => Result;
  deem_agent_save: (ai: Pointer, agent: Word, scope: number, ...into: Room) => Result;
  deem_reasoner_restore: (ai: Pointer, bytes: Pointer, size: number, binding: Pointer) => Result;
  deem_agent_restore: (ai: Pointer, bytes: Pointer, size: number, binding: Pointer) => Word;
  deem_agent_discard: (ai: Pointer, agent: Word) => Result;
  deem_reasoner_hash: (ai: Pointer, hash: Pointer) => Result;
  deem_agent_hash: (ai: Pointer, agent: Word, hash: Pointer) => Result;

  glue_start_trace: (ai: Pointer, oneIn: number, ...flags: Flag[]) => Result;
  deem_trace_stop: (ai: Pointer) => Result;
  deem_trace_mark: (ai: Pointer, agent: Word, want: Pointer, avoid: Pointer) => Result;
  deem_trace_replay: (ai: Pointer, line: Pointer, length: number, replay: Pointer) => Result;
}

/** Where a snapshot is written. */
export type Room = [buffer: Pointer, capacity: number, size: Pointer];

/** Functions that the glue imports, by their names in native/glue.h. */
export type Imports = Record<string, (...values: never[]) => unknown>;

/** WASI's answer for a file that is not open. Files are read and written in JavaScript. */
const BAD_DESCRIPTOR = 8;

export async function instantiate(module: WebAssembly.Module, js: Imports): Promise<Native> {
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "glue_create_reasoner")) {
    throw new DeemError("argument", "the option `wasm` is not this package's deem.wasm");
  }
  const system: Imports = {};
  for (const { name } of WebAssembly.Module.imports(module)) {
    system[name] = () => BAD_DESCRIPTOR;
  }
  const { exports } = await WebAssembly.instantiate(module, { js, wasi_snapshot_preview1: system });
  // V8 keeps the exports in a hash table, but gives a prototype a fixed layout.
  const native = Object.create({ ...exports }) as Native;
  native._initialize();
  return native;
}
