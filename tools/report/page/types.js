// The data in the page. docs/describe.md gives the model, and docs/traces.md the parts that are
// copied from a trace.

/**
 * @typedef {{name: ?string, type: string, samples: [number, number][]}} Curve
 * @typedef {{input: string, at_least?: number, at_most?: number, only_to_start?: boolean}} Gate
 *
 * @typedef {object} Consideration
 * @property {?string} name
 * @property {?number} curve
 * @property {string} [input]
 * @property {[number, number]} [range]
 * @property {string} [combine]
 * @property {number[]} [members]
 *
 * @typedef {object} TreeNode
 * @property {string} kind
 * @property {?string} name
 * @property {TreeNode[]} children
 * @property {string} [leaf]
 * @property {number} [tree]
 * @property {Record<string, unknown>} [args]
 * @property {string} [input]
 * @property {number} [at_least]
 * @property {number} [at_most]
 * @property {boolean} [reactive]
 * @property {boolean} [stop_first]
 * @property {number} [succeed]
 * @property {number} [fail]
 * @property {number} [times]
 * @property {number | string} [seconds] Here and below, a string is a formula.
 * @property {(number | string)[]} [weights]
 * @property {Record<string, string>} [bind]
 * @property {string} [result]
 * @property {string} [key]
 * @property {unknown} [to]
 * @property {string} [after]
 * @property {boolean} [memory]
 * @property {boolean} [carry]
 * @property {string} [profile]
 *
 * @typedef {{name: ?string, is_leaf: boolean, root: TreeNode}} Tree
 *
 * @typedef {object} ModelOption
 * @property {string} name
 * @property {?string} blueprint
 * @property {Record<string, unknown>} [args]
 * @property {?number} tree
 * @property {?number} gates
 * @property {?number} group
 * @property {number | string} weight
 * @property {number | string} rank
 * @property {boolean} [commit]
 * @property {number} [success_cooldown]
 * @property {?string} [cooldown_group]
 * @property {?string} [claim_key]
 * @property {number} persistence
 * @property {string} interrupt
 * @property {number} resume
 * @property {number} cooldown
 * @property {?string} claim
 *
 * @typedef {object} Profile
 * @property {string} name
 * @property {?string} extends
 * @property {string[]} [parents]
 * @property {number} persistence
 * @property {number} threshold
 * @property {number} interval
 * @property {string} select
 * @property {number} [cutoff]
 * @property {ModelOption[]} options
 *
 * @typedef {object} Model
 * @property {Curve[]} curves
 * @property {Consideration[]} considerations
 * @property {Gate[][]} gate_lists
 * @property {{name: string, input: string, operands: string[]}[]} inputs
 * @property {Tree[]} trees
 * @property {Profile[]} profiles
 */

/**
 * Statistics over the whole trace. Where a decision could be judged again, its wins, verdicts and
 * readings are this model's. Seconds, starts and endings are always as they were played.
 *
 * @typedef {object} ReadingStats What one gate, consideration or group of an option read.
 * @property {string} kind
 * @property {string} input
 * @property {number} occurrence Among the option's readings of that kind and input.
 * @property {number} count
 * @property {number} unread Missing, or no number.
 * @property {number} skipped Costly, and not asked.
 * @property {number} passed
 * @property {number} blamed Decisions that the option lost, with this as its weakest reading.
 * @property {[least: number, greatest: number, count: number][]} buckets
 *
 * @typedef {object} OptionStats
 * @property {?string} name Null for orders.
 * @property {number} seconds
 * @property {number} starts
 * @property {number} wins
 * @property {number} best
 * @property {[string, number][]} verdicts Of its best candidate in each decision.
 * @property {[string, number][]} lost_to The options that won while it was eligible.
 * @property {[string, number][]} endings
 * @property {ReadingStats[]} readings
 *
 * @typedef {{first: ?string, second: ?string, count: number}} Dither Null is doing nothing.
 *
 * @typedef {object} ProfileStats
 * @property {string} name
 * @property {number} decisions Inner ones and queries too.
 * @property {number} queries
 * @property {number} unjudged Decisions of another model that could not be judged again.
 * @property {number} inner The seconds of its options that were under `decide` nodes.
 * @property {number} switches
 * @property {number} idle
 * @property {OptionStats[]} options
 * @property {Dither[]} dithers
 */

/**
 * The detail that was kept.
 *
 * @typedef {number | string | null} Raw
 * @typedef {[option: string, id: string, label: string, verdict: string, score: number,
 *            combined: Raw, bonus: Raw, readings: Raw[][]]} Candidate
 * @typedef {{kind: string, depth: number, name?: string, input?: string, combine?: string,
 *            weight?: number, formula?: string}} Outline
 * @typedef {{name: string, rank: number, weight: number, combine: string,
 *            readings: Outline[]}} OptionLayout
 * @typedef {{name: string, options: OptionLayout[]}} Layout
 * @typedef {{path: number[], tick: number, raw?: Raw, passed?: boolean, profile?: string,
 *            instance?: [option: string, id: string, label: string], behavior?: string,
 *            ended?: string}} NodeState The latest of a `check` or `decide` node.
 * @typedef {{profile: string, option: ?string, behavior: ?string, paths?: number[][],
 *            ended?: string, nodes?: NodeState[]}} Instance
 * @typedef {[option: string, id: string, label: string]} Choice
 * @typedef {{layout: number, choice: ?Choice, candidates: Candidate[]}} Ranking
 *
 * @typedef {object} Decision
 * @property {number} order Its index among all the trace's decisions and queries.
 * @property {number} at Its place on the timeline. That is `tick`, except that places go on rising
 *     when the game is rewound or another recording begins.
 * @property {number} tick
 * @property {number} [time] The time of the match, in seconds. Older traces lack it.
 * @property {number} layout
 * @property {?Choice} choice
 * @property {boolean} [switches] Its choice is not that of the decision before.
 * @property {boolean} [held]
 * @property {boolean} [query] The game asked, and nothing followed from it.
 * @property {number[]} [path] Of the `decide` node, for an inner decision.
 * @property {boolean} [foreign] It was made under another model.
 * @property {Ranking} [judged] The same decision under this model.
 * @property {?string} [now] The label of what this model chooses instead.
 * @property {Candidate[]} candidates
 * @property {number} total How many candidates there were.
 * @property {boolean} [superseded] The agent decided again in the same tick.
 * @property {Instance} [instance] What the tick left running.
 *
 * @typedef {[from: number, to: number, option: ?string, label: string, seconds: number,
 *            instances: number, dithers: number]} Span
 *
 * @typedef {object} Timeline
 * @property {string} id
 * @property {number} ordinal Counts the trace's agents from 0.
 * @property {?string} name
 * @property {boolean} decides If not, it only carries out orders.
 * @property {string} profile
 * @property {number} first
 * @property {number} last
 * @property {Span[]} spans
 * @property {Decision[]} switches
 * @property {Decision[]} stays
 * @property {Decision[]} changes Those that this model would make otherwise.
 * @property {[from: number, to: number, instance: Instance][]} trees
 *
 * @typedef {[at: number, tick: number, time: ?number, dt: number]} Pace From this place to the
 *     next pace's, each place is one tick and `dt` seconds later.
 *
 * @typedef {object} Trace
 * @property {number} agents
 * @property {number} deciders Agents that made a decision or a query.
 * @property {number} end The place after the last.
 * @property {Pace[]} paces
 * @property {number} sampled The game recorded 1 in this many decisions that kept the choice.
 * @property {number} recordings
 * @property {number} stops
 * @property {number} loads
 * @property {number} cut_line
 * @property {number} foreign Decisions made under another model.
 * @property {number} replayed Those of them that could be judged under this one.
 * @property {number} changed
 * @property {number} dither_seconds
 * @property {Layout[]} layouts
 * @property {ProfileStats[]} profiles
 * @property {Timeline[]} timelines
 * @property {{agents: number, instances: number, switches: number, stays: number,
 *             changes: number, trees: number}} one_in
 *
 * @typedef {object} PageData
 * @property {string} version
 * @property {string} model_path
 * @property {?string} trace_path
 * @property {Model} model
 * @property {{file: string, line: number, message: string}[]} warnings
 * @property {Trace} [trace]
 */

/**
 * What the views make of the data.
 *
 * @typedef {object} Reading One line of an option's breakdown, as the model has it.
 * @property {string} kind
 * @property {string} input
 * @property {number} occurrence
 * @property {Gate} [gate]
 * @property {Consideration} [consideration]
 *
 * @typedef {object} Moment One agent in one tick.
 * @property {Timeline} agent
 * @property {number} at
 * @property {number} tick
 * @property {?number} time
 * @property {Span} [span] What it was running.
 * @property {Decision} [decision] The one in force, which may be of an earlier tick.
 * @property {Instance} [instance] Its tree, as this tick left it.
 *
 * @typedef {{from: number, to: number}} View The places that are in sight.
 * @typedef {{agent: string, tick: number, colour: string}} Pin Is drawn on an agent's lane, in the
 *     colour of the CSS property that it names.
 * @typedef {Node | string | false | null | undefined} Child
 */

export {};
