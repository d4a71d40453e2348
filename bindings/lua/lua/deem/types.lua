---@meta deem.core
-- Describes the C half of the module for editors and type checkers. It is never run.

---A whole number. Under LuaJIT, one beyond 2^53 is a `uint64_t`.
---@alias deem.Id integer
---@alias deem.Status "running"|"success"|"failure"
---@alias deem.Reason "success"|"failure"|"interrupted"|"illegal"|"suspended"
---Nil, a boolean, a string, a number or a vector, which is `{ x = 1, y = 2 }` or `{ 1, 2 }` with
---perhaps a third number. A whole number is kept exactly, and any other as a 32-bit float.
---@alias deem.Value any

---Is read and written as a table is. A read that misses goes on to the parent. Vectors are copied.
---@class deem.Board
---@field [string] deem.Value

-- Callbacks

---What a callback is given. It speaks for whichever callback is running, so a coroutine can keep
---it, and it raises an error at any other time.
---@class deem.Call
---@field agent deem.Agent
---@field context_id deem.Id Of the candidate, the instance or the order.
---@field dt number The seconds of this tick; 0 outside a tick.
---The context and the `args`. Leaves and `produce_instance` can write here for later leaves.
---@field parameters deem.Board
---@field state table<string, number> The numbers that this action lists as its `state`.
---@field resumed boolean In an action's `start`: it goes on after a suspension.
---@field option string? The name of the instance's option.
---@field outer deem.Call? Under a `decide` node, the call of the enclosing instance.
local Call = {}

---Draws from 0 up to but not including 1, from the agent's own stream, which snapshots keep. Not in
---a callback that only reads.
---@return number
function Call:random() end

---In `produce_instance`, runs a leaf or a named tree in place of the option's behavior.
---@param behavior string
function Call:set_behavior(behavior) end

---The list that a producer fills. An id says which thing a context is, from tick to tick.
---@class deem.Contexts
local Contexts = {}

---Appends a context.
---@param id deem.Id
---@param values? table<string, deem.Value>
---@return deem.Contexts self
function Contexts:add(id, values) end

---Writes one value to the context of the last `add`. Unlike a table of values, it makes no garbage.
---@param key string
---@param value deem.Value
---@return deem.Contexts self
function Contexts:set(key, value) end

---Appends many empty contexts. A number in place of the list stands for the ids from 1 up to it.
---@param ids deem.Id[]|integer
---@param count? integer How many of the list, if not all.
---@return deem.Contexts self
function Contexts:add_many(ids, count) end

---Writes one key to each context of the last `add_many`, as floats. This is the fastest way.
---@param key string
---@param values number[]
---@param first? integer Where in `values` to begin, if not at 1.
---@return deem.Contexts self
function Contexts:set_column(key, values, first) end

-- Results

---@class deem.Activity
---@field running boolean
---@field ordered boolean It is an order, and so has no option.
---@field profile string?
---@field option string?
---@field blueprint string?
---@field behavior string? Nil for a tree written inside the option.
---@field context_id deem.Id
---@field seconds number For which it has run, not counting suspensions.

---@class deem.Candidate
---@field option string
---@field blueprint string?
---@field context_id deem.Id
---@field has_target boolean Its context is from a producer.
---@field rank integer
---@field score number
---@field running boolean
---@field eligible boolean

---@alias deem.Verdict "won"|"lower_score"|"lower_rank"|"lost_tie"|"not_drawn"|"held_off"
---|"unsound"|"gated"|"zero"|"below_threshold"|"cooldown"|"failure_cooldown"|"claimed"
---|"illegal"|"refused"|"skipped"

---@class deem.ExplainedCandidate: deem.Candidate
---@field label string Such as "attack(troll)".
---@field verdict deem.Verdict
---@field verdict_text string
---@field combine string
---@field combined number
---@field weight number
---@field bonus number The factor from persistence or resume_bonus.
---@field readings deem.Reading[]

---One line of a candidate's breakdown.
---@class deem.Reading
---@field kind "gate"|"consideration"|"group"|"operand"|"weight"|"rank"
---@field depth integer 0 in the option itself. A group's members follow it, one deeper.
---@field name string?
---@field input string?
---@field combine string? Of a group.
---@field raw number
---@field x number `raw` within its range.
---@field y number `x` through the curve.
---@field weight number
---@field defaulted boolean The input was missing.
---@field skipped boolean The input is costly, and was not asked.
---@field formula string? What a named input stands for.
---@field value string? An operand that is no plain number.

---The least change of one input that would make a loser win.
---@class deem.Flip
---@field candidate deem.ExplainedCandidate
---@field subject deem.ExplainedCandidate? Whose input it is, or nil for the agent's.
---@field input string
---@field value number
---@field rising boolean
---@field limit number It wins from `value` as far as this.
---@field text string

---@class deem.Explanation
---@field profile string
---@field candidates deem.ExplainedCandidate[] The eligible first, the best of them first.
---@field winner deem.ExplainedCandidate?
---@field held boolean The running instance stays since it may not be interrupted.
---@field flips deem.Flip[]
---@field text string All of it as a table with bars, for a console or an overlay.

---@class deem.Fault
---@field file string
---@field line integer 0 if it concerns the whole file.
---@field column integer
---@field message string
---@field warning boolean

---One recorded decision or query, judged again.
---@class deem.Replay
---@field tick integer
---@field agent_id deem.Id
---@field was string? The label of the recorded choice.
---@field now string? That of the choice under the loaded model.
---@field changed boolean
---@field query boolean
---@field inner boolean It is the decision of a `decide` node.
---@field unrecorded string[] What the model reads but the trace lacks.
---@field explanation deem.Explanation

-- Agents

---A character. It lives until it is destroyed, whether or not you keep this table, on which you may
---put fields of your own. From a callback, what ends an instance waits until that agent has acted.
---@class deem.Agent
---@field board deem.Board What the model reads as `agent.KEY`.
---@field [string] any
local Agent = {}

---Ends all that the agent runs as interrupted, and calls `end_agent`. Doing it twice does nothing.
function Agent:destroy() end

---@return boolean
function Agent:exists() end

---The number by which traces and snapshots know the agent.
---@return deem.Id
function Agent:id() end

---What its callbacks get as `self`, or nil once it is gone.
---@return any
function Agent:self() end

---Makes the agent decide in its next tick, whatever its interval.
function Agent:wake() end

---Ends the running instance or order, and wakes the agent.
function Agent:interrupt() end

function Agent:clear_cooldowns() end

---@param profile string? With none it only runs orders.
function Agent:set_profile(profile) end

---Restarts the agent's random stream.
---@param seed deem.Id
function Agent:set_seed(seed) end

---Displaces what is running, and runs a leaf or a named tree to its end.
---@param behavior string
---@param id? deem.Id What its callbacks get as `id`.
---@param parameters? table<string, deem.Value>
function Agent:order(behavior, id, parameters) end

---@return deem.Activity
function Agent:activity() end

---The names of the nodes from the root down to each running action.
---@return string[][]
function Agent:paths() end

---Lists the eligible candidates, the best first, and changes nothing.
---@param profile? string If not the agent's own.
---@param limit? integer
---@return deem.Candidate[]
function Agent:query(profile, limit) end

---Lists every candidate with its breakdown and verdict, and changes nothing.
---@param profile? string If not the agent's own.
---@param flips? boolean Also searches for those, which is slow.
---@return deem.Explanation
function Agent:explain(profile, flips) end

---Tells `deem fit`, through the trace, what the latest decision should have chosen or avoided.
---@param want string? A label such as "attack(wolf)", or an option's name.
---@param avoid? string
function Agent:mark(want, avoid) end

---@return string? snapshot For `restore_agent`.
---@return string? message
function Agent:save() end

---Removes an agent that lives on in a snapshot. No callback hears of it but a coroutine's clean-up.
function Agent:discard() end

---@return string hash Of what a snapshot would hold, in 16 hex digits.
function Agent:hash() end

-- Reasoners

---@class deem.Reasoner
local Reasoner = {}

---Destroys every agent, and frees the reasoner. The collector does so too, as does `<close>`.
function Reasoner:destroy() end

---Loads JSON files and those that they include, all or nothing. A known path is loaded anew.
---@param path string
---@param ... string
---@return true? ok
---@return string? message
function Reasoner:load_file(path, ...) end

---@param name string Stands in for a path.
---@param json string
---@return true? ok
---@return string? message
function Reasoner:load_text(name, json) end

---Loads the files that have changed. A broken one changes nothing, and is reported once.
---@return boolean? reloaded Nil for a failure.
---@return string? message
function Reasoner:load_changes() end

---@return deem.Fault[] faults Of the last load or check.
function Reasoner:faults() end

---Looks for what loads but cannot be meant.
---@return deem.Fault[] warnings
function Reasoner:check_model() end

---@return string json The linked model.
function Reasoner:describe_model() end

---@return string hash By which traces know the model, in 16 hex digits.
function Reasoner:model_hash() end

---@param curve string A named or stock curve.
---@param x number
---@return number y
function Reasoner:evaluate_curve(curve, x) end

---@param profile string? With none it only runs orders.
---@param entity? any What its callbacks get as `self`, if not the agent.
---@return deem.Agent
function Reasoner:create_agent(profile, entity) end

---@return deem.Agent[]
function Reasoner:agents() end

---Advances the agents. If callbacks raise errors, the tick goes on to its end and raises the first.
---@param dt number In seconds.
---@param agents? deem.Agent[] Only these, which act in this order.
function Reasoner:tick(dt, agents) end

---The first half of a tick, which only reads. The errors of its callbacks are raised by `act`.
---@param dt number
---@param agents? deem.Agent[]
function Reasoner:think(dt, agents) end

---The second half of a tick.
function Reasoner:act() end

---@param decisions integer? How many agents may decide in one tick. Nil is no limit.
function Reasoner:set_budget(decisions) end

---It fails while a coroutine runs or is suspended.
---@return string? snapshot For `restore`, in any process.
---@return string? message
function Reasoner:save() end

---@return string hash Of what a snapshot would hold, in 16 hex digits.
function Reasoner:hash() end

---@return true? ok Nil if some of the trace could not be written.
---@return string? message
function Reasoner:stop_trace() end

---Reads one line of a full trace, the header first, and judges it under the loaded model.
---@param line string
---@return deem.Replay|false|nil replay False for a line with no decision, and nil for a failure.
---@return string? message
function Reasoner:replay(line) end

-- The module

---@class deem.Core
---@field version string
---@field [string] any What only the Lua half uses.
local core = { Agent = Agent, Call = Call, Contexts = Contexts, Reasoner = Reasoner }

---Makes a board that needs no agent, such as a squad's.
---@param values? table<string, deem.Value>
---@return deem.Board
function core.board(values) end

---Steps through a board's own keys and values, as `pairs` does under Lua 5.4.
---@param board deem.Board
---@return fun(): string?, deem.Value
function core.pairs(board) end

---@param board deem.Board
function core.clear(board) end

---Writes the values of `from` over those of `to`, all or nothing.
---@param to deem.Board
---@param from deem.Board|table<string, deem.Value>
function core.copy(to, from) end

---Makes reads fall back to `parent`: a board from `deem.board`, or another agent's of the reasoner.
---@param board deem.Board
---@param parent deem.Board?
function core.set_parent(board, parent) end

return core
