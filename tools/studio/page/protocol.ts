// What the page and the server say to each other.
//
// The page is served at /TOKEN/, and loads studio.js and studio.css from beside itself. A call is a
// POST of JSON to "api/NAME", relative to the page, so the token needs no handling. `Calls` gives
// each NAME's request and reply. Any status but 200 comes with a `Failure`.
//
// Calls may overlap, and each answers promptly. Long work goes on in the server, and the page asks
// again to see how far it has come.

import type { Candidate, Choice, Instance, Layout, Model, Trace } from "../../report/page/types.js";

export interface Calls {
    open: { request: Empty; reply: Opening };
    status: { request: Empty; reply: Status };
    read: { request: { path: Path }; reply: DiskFile };
    save: { request: { files: FileToSave[] }; reply: { files: DiskFile[] } };
    keep: { request: { work: string | null }; reply: Empty };
    load: { request: Drafted; reply: Loaded };
    curves: { request: { curves: unknown[] }; reply: { curves: SampledCurve[] } };

    summary: { request: Empty; reply: Summary };
    names: { request: Empty; reply: TraceNames };
    histogram: { request: HistogramRequest; reply: Histogram };
    effect: { request: EffectRequest; reply: Effect };
    decision: { request: DecisionRequest; reply: DecisionDetail };
    agents: { request: Empty; reply: { agents: Agent[] } };
    moment: { request: MomentRequest; reply: Moment };

    play: { request: Drafted & { scenario: string }; reply: Played };
    scenarios: { request: Drafted; reply: { scenarios: ScenarioResult[] } };

    marks: { request: Drafted; reply: Marks };
    mark: { request: MarkRequest; reply: Empty };
    fit: { request: FitRequest; reply: Fit };
    fit_status: { request: WhichFit; reply: Fit };
    fit_cancel: { request: WhichFit; reply: Fit };
}

export type Empty = Record<string, never>;

export interface Failure {
    /** Whole sentences, to show as they are. */
    error: string;
    code:
        | "refused" // The token, the Host, the Origin or a path is not allowed.
        | "too_large"
        | "bad_request"
        | "not_found" // There is no such call, decision or agent.
        | "conflict" // A file is no longer the version that the page had. Nothing was written.
        | "unwritable" // A file is read-only, or the disk is full. Nothing was written.
        | "faulty" // The call needs a draft that loads.
        | "no_trace"; // The call needs a trace, or a full one.
}

// Files

/** Relative to the model's folder, with / between folders. Places and faults use the same. */
export type Path = string;

/** Stands for a file's bytes. It is null if there is no such file. */
export type Version = string | null;

export interface DiskFile {
    path: Path;
    /** With no byte-order mark, and "\n" for every line end. A save puts the file's own back. */
    text: string;
    version: Version;
    /** Why a save of this file would fail, such as that it is read-only. */
    problem: string | null;
}

/** The text of each file that differs from the disk. A missing model is an empty one. */
export type Draft = Record<Path, string>;

export interface Drafted {
    draft: Draft;
}

/** `save` takes the model's files and scenarios, and writes all of them or none. */
export interface FileToSave {
    path: Path;
    text: string;
    /** The version to replace. To overwrite after a conflict, give the one now on the disk. */
    base: Version;
}

export interface Opening {
    /** Of deem. */
    version: string;
    /** The model's folder in full, to show and to tell one model from another. */
    folder: string;
    model: Path;
    /** The model first, and then what it includes. */
    files: DiskFile[];
    /** What `keep` was last given for this model, even by an earlier run of the server. */
    work: string | null;
}

/** This is cheap, so ask a few times a second. */
export interface Status {
    /** Every file of the model that the server has met. If one differs, `read` it. */
    files: Record<Path, Version>;
    /** Each changes when those files do. */
    marks_version: Version;
    scenarios_version: string;
    /** Null if the command was given no trace. */
    trace: TraceStatus | null;
}

export interface TraceStatus {
    path: string;
    /** Rises when the file is replaced or cut short. Indexes of decisions then start again. */
    generation: number;
    /** Rises whenever more has been read. */
    revision: number;
    /** How much of the file has been read, from 0 to 1. */
    progress: number;
    /** Whether it has the state that effect, what-if and fit need. */
    full: boolean;
    /** The game has stopped the trace. */
    ended: boolean;
    /** Inner decisions and queries too. They are indexed from 0, in the order of the file. */
    decisions: number;
    /** The index of the first decision since the game last loaded a model, and how often it has. */
    since_load: number;
    loads: number;
    /** The hash of the model that the game has now, as in `Description.model`. */
    model: string | null;
    tick: number;
    /** That it is missing, empty or damaged. All before a damaged line can still be used. */
    problem: string | null;
}

// The model

export interface Fault {
    file: Path;
    /** Both count from 1, the column in code points. They are 0 for the file as a whole. */
    line: number;
    column: number;
    message: string;
    warning: boolean;
}

/** All that docs/describe.md gives, places included. Every option is written in full. */
export type Description = Model & { model: string };

export interface Loaded {
    /** The faults, or if there are none, the warnings. */
    faults: Fault[];
    /** The files that the draft uses, the model first. `read` any that is new to the page. */
    files: Path[];
    /** Null if there are faults. */
    description: Description | null;
    /** What the game must register. */
    names: { blueprints: string[]; inputs: string[]; leaves: string[] };
}

/** `curves` takes curves as a model writes them, or stock names, and needs no model. */
export interface SampledCurve {
    /** As in the description. Null if the curve has a fault. */
    samples: [x: number, y: number][] | null;
    fault: string | null;
}

// The trace

export interface Summary {
    generation: number;
    revision: number;
    /** The report's data, for as much as has been read, but with no decisions, trees or histograms. */
    trace: Trace;
}

/** What the trace has met, for completion. Keys come without "agent." or "context.". */
export interface TraceNames {
    agent_keys: string[];
    context_keys: string[];
    inputs: string[];
    blueprints: string[];
    leaves: string[];
}

/** What an input or a formula comes to under the draft, even one that was added since the trace. */
export interface HistogramRequest extends Drafted {
    /** As the description gives it. */
    input: string;
    /** Each narrows the candidates that count. */
    profile?: string;
    option?: string;
}

export interface Histogram {
    buckets: [least: number, greatest: number, count: number][];
    count: number;
    /** How often it was missing or no number. */
    unread: number;
    /** It comes from an even sample of a long trace. */
    sampled: boolean;
}

export type DecisionKind = "decision" | "inner" | "query";

export interface DecisionHeading {
    index: number;
    kind: DecisionKind;
    tick: number;
    /** The agent's id, in digits. */
    agent: string;
    profile: string;
}

export interface EffectRequest extends Drafted {
    /** Leaves out the decisions before this index. */
    since?: number;
    /** Lists only the changes of this kind. The counts are still of all. */
    only?: { profile: string; was: string | null; now: string | null };
    /** Which part of the list to give: 100 from the start, unless these say otherwise. */
    skip?: number;
    limit?: number;
}

/** How the draft's choices differ from the recorded ones. */
export interface Effect {
    generation: number;
    /** How many decisions have been read, and how many of those the counts are from. */
    total: number;
    judged: number;
    /**
     * The counts are from an even sample, while the server works on the whole. Ask again with the
     * same draft until this is false; `changed` is then what `deem replay` counts.
     */
    sampled: boolean;
    /** Of the work on the whole, from 0 to 1. */
    progress: number;
    changed: number;
    /** By option, the most frequent first. Null is doing nothing. */
    kinds: { profile: string; was: string | null; now: string | null; count: number }[];
    /** In the order of the trace. `was` and `now` are labels. */
    changes: (DecisionHeading & { was: string | null; now: string | null })[];
    /** How many changes lie in each of 100 equal slices of the decisions from `since` on. */
    slices: number[];
    /** How many the whole list has. */
    listed: number;
    /** What the draft reads but the trace lacks, so that some decisions may be misjudged. */
    unrecorded: string[];
}

/** An unsound number is null. */
export type Figure = number | "Infinity" | "-Infinity" | null;

/** A decision under the draft, in the words of a trace. */
export interface Ranking {
    /** The draft's `profile` line, which names the candidates' readings. */
    layout: Layout;
    choice: Choice | null;
    candidates: Candidate[];
    held: boolean;
    /** docs/command.md explains them, under "JSON". */
    flips: {
        label: string;
        input: string;
        value: Figure;
        rising: boolean;
        limit: Figure;
        subject: string | null;
        text: string;
    }[];
}

/** docs/traces.md gives these, under "State". */
export type StateValue = number | string | null | Record<string, unknown>;

export interface StateContext {
    id: string;
    name?: string;
    illegal?: boolean;
    kept?: boolean;
    values?: Record<string, StateValue>;
    inputs?: Record<string, StateValue>;
}

export interface State {
    board?: Record<string, StateValue>;
    inputs?: Record<string, StateValue>;
    outer?: Record<string, StateValue>;
    contexts: Record<string, StateContext[]>;
    own_contexts?: Record<string, [Record<string, StateContext[]>, string]>;
    running?: [option: string, id: string, started: number, ...rest: unknown[]];
    succeeded?: [option: string, id: string];
    [other: string]: unknown;
}

/** The line of the trace, as docs/traces.md gives it. Only a full trace has `state`. */
export interface DecisionLine {
    tick: number;
    clock: number;
    time?: number;
    choice?: [option: string, id: string, label: string] | null;
    held?: boolean;
    path?: number[];
    candidates: Candidate[];
    state?: State;
}

export interface DecisionRequest extends Drafted {
    /** An index, or an agent's last decision up to a tick; `inner` is a profile, as in a mark. */
    at: number | { agent: string; tick: number; inner?: string };
    /** To ask "what if": the recorded state, with some values changed. */
    state?: State;
    /** Searches for flips, which judges the decision some hundreds of times. */
    flips?: boolean;
}

export interface DecisionDetail extends DecisionHeading {
    /** The old scores, and the `profile` line that names their readings. */
    recorded: DecisionLine;
    layout: Layout;
    /** The new scores. Null if the trace is light, or the draft has faults. */
    now: (Ranking & { changed: boolean; unrecorded: string[] }) | null;
    /** The indexes of this agent's decisions before and after, inner ones and queries too. */
    previous: number | null;
    next: number | null;
}

export interface Agent {
    id: string;
    name: string | null;
    profile: string | null;
    decisions: number;
    first_tick: number;
    last_tick: number;
    /** The label and the option of what it is running. An order has no option. */
    doing: string | null;
    option: string | null;
}

export interface MomentRequest {
    agent: string;
    /** The latest, if it is left out. */
    tick?: number;
}

/** One agent, as a tick left it. */
export interface Moment {
    tick: number;
    /** Seconds since the trace began. Null if the trace is too old to say. */
    time: number | null;
    /** The index of its latest top-level decision, whose `state` has its board. */
    decision: number | null;
    /** The indexes of the latest decision of each `decide` node of the running instance. */
    inner: number[];
    /** What runs, with its paths and nodes, for the report's view of a tree. */
    instance: Instance | null;
    label: string | null;
    /** The nearest ticks before and after in which the trace says something of this agent. */
    previous_tick: number | null;
    next_tick: number | null;
}

// Scenarios. They lie beside the model, or in a folder "scenarios" there. Use `read` and `save`.

export interface PlayedTick {
    /** From 1. */
    tick: number;
    acted: string | null;
    /** Left out if the step expects nothing. */
    met?: boolean;
    /** The tick's last, with its flips. */
    decision: Ranking | null;
}

/** `play` takes a scenario's text, which need not be saved. It is the what-if with no trace. */
export interface Played {
    /** Of the scenario, and each expectation that is not met. */
    faults: Fault[];
    /** The first 200. */
    ticks: PlayedTick[];
}

export interface ScenarioResult {
    path: Path;
    passed: boolean;
    expectations: number;
    met: number;
    faults: Fault[];
}

// Marks and fitting

export interface Mark {
    /** The decision that it is about. Null if the trace has none such; fit then leaves it out. */
    index: number | null;
    tick: number;
    agent: string;
    inner: string | null;
    /** Which recording or file it is about, as the file of marks says it. */
    trace: number | string;
    /** With neither, nothing should be chosen. */
    want: string | null;
    avoid: string | null;
    /** One that the game put into the trace cannot be removed. */
    from_game: boolean;
    /** The labels that were chosen in the trace, and are under the draft. */
    was: string | null;
    now: string | null;
    /** Null if that cannot be told, as when the draft has faults. */
    met: boolean | null;
}

export interface Marks {
    /** The file, which `deem fit --marks` also reads. */
    path: Path;
    faults: Fault[];
    /** The file's first, and then up to 1,000 of the game's. */
    marks: Mark[];
}

/** Puts a mark into the file at once, in place of any on the same decision. */
export interface MarkRequest {
    tick: number;
    agent: string;
    inner?: string | null;
    /** Tells the decision from others with that tick and agent, in a file of several recordings. */
    index?: number | null;
    /** That of a mark that was listed, which can then be removed or put back though its decision has gone. */
    trace?: Mark["trace"];
    /** With neither of these, the mark is removed. A `want` of null wants nothing to be chosen. */
    want?: string | null;
    avoid?: string;
}

/** Starts a fit of the draft to the marks, in place of any that is running. */
export interface FitRequest extends Drafted {
    /** As --scenario, --only and --all. */
    scenarios?: Path[];
    only?: string[];
    all?: boolean;
}

/** A line of `deem fit --json`, and the text that results. */
export interface FittedEdit {
    changes: {
        file: Path;
        line: number;
        subject: string;
        key: string;
        from: unknown;
        to: unknown;
    }[];
    moved: number;
    marks: number;
    met: number;
    others: number;
    changed: number;
    kinds: { was: string | null; now: string | null; count: number }[];
    unmet: { file: string; line: number; reason: string }[];
    /** The whole new text of each file that the edit changes, made from the fitted draft. */
    files: Draft;
}

/** The latest, unless this says. One that another has replaced, or whose trace has been, is a conflict. */
export interface WhichFit {
    number?: number;
}

export interface Fit extends WhichFit {
    state: "idle" | "running" | "done" | "failed" | "cancelled";
    /** While it runs, what it is doing, such as "2,048 edits tried". */
    progress: string;
    /** Best first. */
    edits: FittedEdit[];
    /** Why it failed, or else notes. */
    messages: string[];
}
