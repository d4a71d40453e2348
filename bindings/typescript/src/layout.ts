/**
 * Where the fields of C's structs lie in WebAssembly, and what its enums count. The build turns
 * every number here into a static assertion (native/checks.mjs), so a wrong one does not compile.
 */

/** The offset of each field, under its name in C, and `sizeof` where the binding makes one. */
export const structs = {
  deem_activity: {
    sizeof: 40,
    size: 0,
    running: 4,
    ordered: 5,
    profile: 8,
    option: 12,
    blueprint: 16,
    behavior: 20,
    context_id: 24,
    seconds: 32,
  },
  deem_arrival: { agent: 0, agent_user: 8, board: 12, parameters: 16 },
  deem_call: { agent: 16, context_id: 24 },
  deem_candidate: {
    option: 0,
    blueprint: 4,
    context_id: 8,
    rank: 16,
    score: 20,
    running: 24,
    eligible: 25,
    has_target: 26,
    label: 28,
    verdict: 32,
    combine: 36,
    combined: 40,
    weight: 44,
    bonus: 48,
    reading_count: 52,
    readings: 56,
  },
  deem_fault: { file: 0, line: 4, column: 8, message: 12, warning: 16 },
  deem_flip: { candidate: 0, input: 4, value: 8, rising: 12, limit: 16, subject: 20, text: 24 },
  deem_ranking: {
    agent: 0,
    profile: 8,
    count: 12,
    candidates: 16,
    winner: 20,
    held: 24,
    flip_count: 28,
    flips: 32,
  },
  deem_reading: {
    kind: 0,
    depth: 4,
    name: 8,
    input: 12,
    combine: 16,
    raw: 20,
    x: 24,
    y: 28,
    weight: 32,
    defaulted: 36,
    skipped: 37,
    formula: 40,
    value: 44,
  },
  deem_replay: {
    tick: 0,
    agent: 8,
    was: 16,
    now: 20,
    ranking: 24,
    unrecorded_count: 28,
    unrecorded: 32,
    changed: 36,
    query: 37,
    inner: 38,
  },
  deem_vec3: { sizeof: 12, x: 0, y: 4, z: 8 },
  glue_stage: { column_count: 0, keys: 8, ids: 264, columns: 2312 },
} as const;

/** The members of each enum in order, under the prefix of their names in C. */
export const enums = {
  DEEM_: ["failure", "success", "running"],
  DEEM_ERROR_: [
    undefined,
    "argument",
    "memory",
    "missing",
    "wrongType",
    "stale",
    "busy",
    "nameTaken",
    "model",
    "callback",
    "data",
    "tooSmall",
  ],
  DEEM_NAME_: ["blueprint", "input", "leaf"],
  DEEM_READING_: ["gate", "consideration", "group", "operand", "weight", "rank"],
  DEEM_REASON_: ["failure", "success", "interrupted", "illegal", "suspended"],
  DEEM_SNAPSHOT_: ["portable"],
  DEEM_TYPE_: ["none", "bool", "int", "float", "id", "vec3", "string", "bytes", "pointer"],
  DEEM_VERDICT_: [
    "won",
    "lowerScore",
    "lowerRank",
    "lostTie",
    "notDrawn",
    "heldOff",
    "unsound",
    "gated",
    "zero",
    "belowThreshold",
    "cooldown",
    "failureCooldown",
    "claimed",
    "illegal",
    "refused",
    "skipped",
  ],
} as const;

export const constants = { GLUE_STAGE_ROWS: 256, GLUE_STAGE_COLUMNS: 32 } as const;

export const FAILURE = enums.DEEM_.indexOf("failure");
export const SUCCESS = enums.DEEM_.indexOf("success");
export const RUNNING = enums.DEEM_.indexOf("running");
