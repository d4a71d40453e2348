/** Reads the model of skirmish into the tables that the hand-written loop follows. */

interface WrittenCurve {
  type: "linear" | "polynomial" | "logistic" | "piecewise";
  slope?: number;
  exponent?: number;
  y_shift?: number;
  points?: [x: number, y: number][];
}

interface WrittenOption {
  blueprint?: string;
  weight: number;
  cooldown: number;
  claim?: string;
  require: { input: string; at_least: number }[];
  considerations: { input: string; curve: string }[];
}

interface WrittenModel {
  curves: Record<string, WrittenCurve>;
  profiles: Record<string, { options: WrittenOption[] }>;
}

export type Curve = ReturnType<typeof readCurve>;
export type Option = ReturnType<typeof readOption>;

export interface Consideration {
  /** The index of a stat, or of one of `CONTEXT_INPUTS`. */
  input: number;
  curve: Curve;
}

export const CONTEXT_INPUTS = [
  "context.trait0",
  "context.trait1",
  "context.trait2",
  "dist",
  "threat",
];

const numberIn = (name: string): number => Number(name.replace(/\D+/, ""));

function readCurve({ type, slope = 1, exponent = 1, y_shift = 0, points = [] }: WrittenCurve) {
  return {
    shape: type === "polynomial" && exponent === 2 ? ("square" as const) : type,
    slope,
    exponent,
    shift: y_shift,
    x: Float64Array.from(points, ([x]) => x),
    y: Float64Array.from(points, ([, y]) => y),
    slopes: Float64Array.from(
      points.slice(1),
      ([x, y], i) => (y - points[i][1]) / (x - points[i][0]),
    ),
  };
}

function readOption(option: WrittenOption, index: number, curves: Curve[]) {
  const considerations = (place: (input: string) => number): Consideration[] =>
    option.considerations
      .map(({ input, curve }) => ({ input: place(input), curve: curves[numberIn(curve)] }))
      .filter(({ input }) => input >= 0);
  return {
    index,
    weight: option.weight,
    cooldown: option.cooldown,
    gateStat: numberIn(option.require[0].input),
    gateLeast: option.require[0].at_least,
    needsSight: option.require.length > 1,
    claims: option.claim !== undefined,
    /** The kind of thing that it applies to, or -1. */
    kind: option.blueprint ? numberIn(option.blueprint) : -1,
    ofStats: considerations((input) => (input.startsWith("stat") ? numberIn(input) : -1)),
    ofContext: considerations((input) => CONTEXT_INPUTS.indexOf(input)),
    pathCurve: considerations((input) => (input === "path" ? 0 : -1)).at(0)?.curve,
  };
}

/** The options of each profile. */
export function readTables(text: string): Option[][] {
  const model = JSON.parse(text) as WrittenModel;
  const curves = Object.values(model.curves).map(readCurve);
  return Object.values(model.profiles).map(({ options }) =>
    options.map((option, index) => readOption(option, index, curves)),
  );
}
