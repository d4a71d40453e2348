-- deem decides what a game character does next, and then does it. The functions that are written in
-- C are described in deem/types.lua.
local core = require("deem.core")
local options = require("deem.options")
require("deem.definitions")
if rawget(_G, "jit") then
    require("deem.luajit")
end

local deem = {
    version = core.version,
    board = core.board,
    pairs = core.pairs,
    clear = core.clear,
    copy = core.copy,
    set_parent = core.set_parent,
}

---@class (exact) deem.Config
---@field seed? deem.Id From which each agent's random stream is derived.
---@field strict_budget? boolean Makes the budget cap the decisions of act as well.
---Hears of trouble that is no error, such as a missing input. By default it goes to `io.stderr`.
---@field log? fun(message: string)
---@field read_file? fun(path: string): string?, any Replaces the file system. Nil is no such file.
---Asked during a load for a name that has not been added. It may add it there and then.
---@field resolve? fun(ai: deem.Reasoner, kind: "blueprint"|"input"|"leaf", name: string)
---@field name_context? fun(blueprint: string, id: deem.Id): string? For explanations and traces.
---@field name_agent? fun(self: any): string? For traces.
---@field end_order? deem.Ending Called exactly once for each order.
---@field end_agent? fun(self: any, call: deem.Call) The last callback for a destroyed agent.

local CONFIG = {
    seed = "number or cdata",
    strict_budget = "boolean",
    log = "function",
    read_file = "function",
    resolve = "function",
    name_context = "function",
    name_agent = "function",
    end_order = "function",
    end_agent = "function",
}

---@param message string
local function warn(message)
    io.stderr:write("deem: ", message, "\n")
end

---Makes a reasoner, which holds a model and its agents.
---@param config? deem.Config
---@return deem.Reasoner
function deem.reasoner(config)
    local copy = options.copy("a reasoner's config", config or {}, CONFIG)
    -- A sandbox may have no `io`.
    copy.log = copy.log or io and warn
    return core.new_reasoner(copy)
end

---@class deem.Reasoner
local Reasoner = core.Reasoner

---How a restore finds what belongs to the game. Each hook is shown a copy of the agent's board.
---Without the hook, an agent keeps the self or the parent of the one that has its id now. If there
---is none, and always in `restore_agent`, the agent is its own self.
---@class (exact) deem.Binding
---@field find_self? fun(board: deem.Board, saved_id: deem.Id): any
---Asked for a board whose parent is not in the snapshot.
---@field find_parent? fun(self: any, board: deem.Board): deem.Board?

local BINDING = { find_self = "function", find_parent = "function" }

---Replaces every agent with those of a snapshot from `save`. An agent that exists before and after
---keeps its table. As ids are given out again, the table of one that was created since the save
---comes to stand for whichever gets its id. Coroutines are cleaned up, and no other callback
---hears of what goes.
---@param snapshot string
---@param binding? deem.Binding
---@return true? ok
---@return string? message
function Reasoner:restore(snapshot, binding)
    return core.restore(self, snapshot, options.copy("a binding", binding or {}, BINDING))
end

---Adds the agent of a snapshot from an agent's `save`.
---@param snapshot string
---@param binding? deem.Binding
---@return deem.Agent? agent
---@return string? message
function Reasoner:restore_agent(snapshot, binding)
    return core.restore_agent(self, snapshot, options.copy("a binding", binding or {}, BINDING))
end

---The hooks only read. Those named inner hear of `decide` nodes, which the others do not.
---@class (exact) deem.Trace
---@field path? string A file to record to.
---@field write? fun(line: string) Receives the same text. It must not use the reasoner.
---@field full? boolean Asks every input, as replay needs, and records queries too.
---@field flips? boolean Searches for them for `on_decision`.
---@field one_in? integer Records about one in this many of the decisions that change nothing.
---@field filter? fun(self: any): any Whether to trace this agent.
---@field on_decision? fun(self: any, explanation: deem.Explanation)
---@field on_act? fun(self: any, activity: deem.Activity, status: deem.Status)
---@field on_end? fun(self: any, activity: deem.Activity, reason: deem.Reason)
---@field on_check? fun(self: any, input: string, value: number, passed: boolean)
---@field on_inner_decision? fun(self: any, explanation: deem.Explanation)
---@field on_inner_start? fun(self: any, activity: deem.Activity)
---@field on_inner_end? fun(self: any, activity: deem.Activity, reason: deem.Reason)

local TRACE = {
    path = "string",
    write = "function",
    full = "boolean",
    flips = "boolean",
    one_in = "number",
    filter = "function",
    on_decision = "function",
    on_act = "function",
    on_end = "function",
    on_check = "function",
    on_inner_decision = "function",
    on_inner_start = "function",
    on_inner_end = "function",
}

---Starts a trace, in place of any other.
---@param trace deem.Trace
---@return true? ok
---@return string? message
function Reasoner:start_trace(trace)
    local copy = options.copy("a trace", trace, TRACE)
    return core.start_trace(self, copy, copy.path, copy.one_in or 0)
end

return deem
