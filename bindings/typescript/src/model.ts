/**
 * A model as an object, with the keys of a model file. An editor completes these types, and a load
 * checks what they cannot. The manual's page on the model file is the reference.
 */

/** A string that begins with `=`, such as `"= agent.health / agent.max_health"`. */
export type Formula = `=${string}`;

/** Any string, which unlike `string` leaves an editor free to suggest the ones beside it. */
export type Name = string & Record<never, never>;

/** `agent.KEY`, `context.KEY`, a formula, or the name of an input of the model or the game. */
export type InputName =
  "time.running" | "time.since_ended" | "time.alive" | "candidate.current" | Name;

/** How the scores of several considerations become one. The default is `product`. */
export type Combine = "product" | "compensated" | "geometric_mean" | "mean" | "sum" | "min" | "max";

/** Parameters that the model hands to callbacks. Three numbers are a `Vec3`. */
export type Args = Record<string, boolean | number | string | readonly [number, number, number]>;

export interface Described {
  /** A note, which deem ignores. */
  description?: string;
}

export interface Model extends Described {
  $schema?: string;
  version?: 1;
  /** Other model files, by paths relative to this one. */
  include?: readonly string[];
  curves?: Record<string, Curve>;
  /** Inputs and formulas under names of their own. */
  inputs?: Record<string, InputName | InputWithArgs>;
  /** Considerations and groups for options to share. */
  considerations?: Record<string, Consideration | Group>;
  trees?: Record<string, TreeNode>;
  /** How many agents may hold the same context id under each name. */
  claims?: Record<string, number>;
  profiles?: Record<string, Profile>;
}

export interface InputWithArgs extends Described {
  input: InputName;
  args?: Args;
}

/** Turns x into y. Both are clamped to 0..1. */
export type Curve = FormulaCurve | StepCurve | ConstantCurve | PiecewiseCurve;

export interface FormulaCurve extends Described {
  type:
    | "linear"
    | "polynomial"
    | "logistic"
    | "logit"
    | "normal"
    | "sine"
    | "exponential"
    | "smoothstep";
  /** The default is 1. */
  slope?: number;
  /** The default is 1. */
  exponent?: number;
  x_shift?: number;
  y_shift?: number;
}

export interface StepCurve extends Described {
  type: "step";
  /** The default is 0.5. */
  threshold?: number;
  below?: number;
  above?: number;
}

export interface ConstantCurve extends Described {
  type: "constant";
  value: number;
}

export interface PiecewiseCurve extends Described {
  type: "piecewise";
  /** Each is `[x, y]` or, under `hermite`, `[x, y, slope_in, slope_out]`, in order of x. */
  points: readonly (readonly number[])[];
  interpolation?: "linear" | "step" | "smooth" | "hermite";
}

export type StockShape =
  | "linear"
  | `${"quadratic" | "cubic" | "quartic"}${"" | "_out"}`
  | "square_root"
  | "logistic"
  | "smoothstep"
  | "logit"
  | "bell"
  | "sine"
  | "step";

/** The curves that every model has. */
export type StockCurve =
  `deem/${StockShape | `inverse_${StockShape}` | "cooldown" | "runtime" | "half"}`;

export interface Member extends Described {
  /** It is shown in explanations. */
  name?: string;
  /** The default is y = x. */
  curve?: Curve | StockCurve | Name;
  /** For a list that combines by `mean` or `sum`. */
  weight?: number;
}

/** Scores one input from 0 to 1. */
export interface Consideration extends Member {
  input: InputName;
  /** The inputs that become 0 and 1. `[30, 0]` scores small inputs highest. */
  range?: readonly [low: number, high: number];
  /** Stands in for a missing input. */
  default?: number;
}

export interface Group extends Member {
  considerations: readonly (Consideration | Group | string)[];
  combine?: Combine;
}

/** With neither bound, any input but 0 passes. */
export interface Bounds {
  at_least?: number;
  at_most?: number;
  /** Stands in for a missing input. */
  default?: number;
}

/** Says yes or no, and takes no part in the score. */
export interface Gate extends Bounds, Described {
  input: InputName;
  /** The running candidate need not pass. */
  only_to_start?: boolean;
}

/** Something that an agent could do. Its score is its weight times its combined considerations. */
export interface Option extends Described {
  /** The default is the blueprint's. */
  name?: string;
  /** The game adds it, and it produces the contexts. */
  blueprint?: string;
  /** What to run. The default is the leaf or tree with the blueprint's name, or the option's. */
  behavior?: TreeNode;
  /** Gates, which must all pass. */
  require?: readonly Gate[];
  considerations?: readonly (Consideration | Group | string)[];
  combine?: Combine;
  args?: Args;
  weight?: number | Formula;
  /** Scores are compared only among the eligible candidates of the highest rank. */
  rank?: number | Formula;
  /** In place of the profile's. */
  persistence?: number;
  /** Until it ends, it keeps at least the rank and score that it started with. */
  commit?: boolean;
  /** Which winner may replace it. The default is `always`. */
  interrupt?: "always" | "higher_rank" | "never";
  /** If it is replaced, it is suspended, and goes on if it wins again within these seconds. */
  resume?: number;
  /** Its score is multiplied by 1 + this while it is suspended. */
  resume_bonus?: number;
  /** The seconds for which the whole option rests once an instance ends. */
  cooldown?: number;
  /** The seconds for which one candidate rests after it fails. The default is 2. */
  failure_cooldown?: number;
  /** The seconds for which one candidate rests after it succeeds. */
  success_cooldown?: number;
  /** Each further failure in a row multiplies the candidate's rest by this. */
  failure_backoff?: number;
  /** All options of this group rest when one's `cooldown` begins. */
  cooldown_group?: string;
  /** The name of a claim, which limits how many agents work on one thing. */
  claim?: string;
  /** Holds the id of what the claim is on, if that is not the context's id. */
  claim_key?: `context.${string}`;
  /** If false, a suspended instance gives up its claim. */
  keep_claim?: boolean;
}

/** All that one kind of agent could do. */
export interface Profile extends Described {
  options?: readonly Option[];
  /** The profiles to start from. */
  extends?: string | readonly string[];
  /** The running candidate's score is multiplied by 1 + this. */
  persistence?: number;
  /** A candidate with a lower score is not eligible. */
  threshold?: number;
  /** The seconds between decisions. With 0, every tick has one. */
  interval?: number;
  /** `weighted` draws in proportion to score, and needs a `cutoff`. */
  select?: "best" | "weighted";
  /** Only those with this share of the best score can be drawn. */
  cutoff?: number;
  /** Only this many of the best can be drawn. */
  top?: number;
}

/** The name of a leaf or a tree, or a node of a behavior tree. */
export type TreeNode = string | (NodeKind & Described & { name?: string });

export type Seconds = number | Formula;

export type NodeKind =
  | { do: string; args?: Args; bind?: Record<string, Formula> }
  | { sequence: readonly TreeNode[]; reactive?: boolean; stop_first?: boolean; memory?: boolean }
  | { selector: readonly TreeNode[]; reactive?: boolean; stop_first?: boolean }
  | { parallel: readonly TreeNode[]; succeed?: number; fail?: number }
  | { together: readonly TreeNode[] }
  | { ping_pong: readonly TreeNode[] }
  | { random: readonly TreeNode[]; weights?: readonly (number | Formula)[] }
  | { if: TreeNode; then: TreeNode; else?: TreeNode }
  | { not: TreeNode }
  | { force: TreeNode; result: "success" | "failure" }
  | { repeat: TreeNode; times?: number }
  | { retry: TreeNode; times?: number }
  | { timeout: TreeNode; seconds: Seconds }
  | { cooldown: TreeNode; seconds: Seconds; after?: "success" | "failure" | "either" }
  | { wait: Seconds; carry?: boolean }
  | ({ check: InputName } & Bounds)
  | { set: `${"agent" | "context"}.${string}`; to: Args[string] | null }
  | { decide: string; then?: TreeNode; reactive?: boolean };
