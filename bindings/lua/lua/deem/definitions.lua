-- Adding blueprints, leaves and inputs. Each goes to the C half as a list, in the order that
-- src/callbacks.h gives. Adding a name again replaces its functions, for a script that is reloaded.
local core = require("deem.core")
local coroutines = require("deem.coroutines")
local options = require("deem.options")

local LIST_LENGTH = 5

---@class deem.Definition
---@field handle userdata The C half's.
---@field list any[]
---@field shape string What deem has been told of it, which cannot change.
---@field producer? deem.SharedProducer

---deem calls one function for all the blueprints that were first added with the same producer.
---@class deem.SharedProducer
---@field owner deem.Definition The first of them, in whose list deem finds the function.
---@field given_by table<string, true> Those that have been added with the present function.

---@param ai deem.Reasoner
---@param kind string
---@return table<string, deem.Definition>
local function definitions_of(ai, kind)
    local notes = core.notes_of(ai)
    notes[kind] = notes[kind] or {}
    return notes[kind]
end

---@param list any[]
---@param state string[]
---@return string
local function shape_of(list, state)
    local shape = table.concat(state, " ")
    for place = 1, LIST_LENGTH do
        shape = shape .. (list[place] and "+" or "-")
    end
    return shape
end

---@param ai deem.Reasoner
---@param produce function?
---@return deem.SharedProducer?
local function find_producer(ai, produce)
    for _, blueprint in pairs(definitions_of(ai, "blueprint")) do
        if blueprint.producer and blueprint.producer.owner.list[1] == produce then
            return blueprint.producer
        end
    end
end

---Returns false if another of the blueprints that share it has just been given another function.
---@param ai deem.Reasoner
---@param producer deem.SharedProducer
---@param name string
---@param produce function
---@return boolean
local function replace_producer(ai, producer, name, produce)
    local owner = producer.owner
    if produce ~= owner.list[1] then
        if not producer.given_by[name] then
            return false
        end
        owner.list[1] = produce
        core.redefine(ai, owner.handle, owner.list)
        producer.given_by = {}
    end
    producer.given_by[name] = true
    return true
end

---Blames the caller's caller.
---@param ai deem.Reasoner
---@param kind string
---@param name string
---@param list any[]
---@param state? string[]
local function define(ai, kind, name, list, state)
    local definitions = definitions_of(ai, kind)
    local shape = shape_of(list, state or {})
    local known = definitions[name]
    if known then
        if known.shape ~= shape then
            local message = 'the %s "%s" can only be replaced by one with the same keys'
            error(message:format(kind, name), 3)
        elseif known.producer and not replace_producer(ai, known.producer, name, list[1]) then
            local message = 'the blueprint "%s" shared its producer, and must go on sharing it'
            error(message:format(name), 3)
        end
        known.list = list
        core.redefine(ai, known.handle, list)
        return
    end
    local produces = kind == "blueprint" and list[1] ~= nil
    local producer = produces and find_producer(ai, list[1]) or nil
    local handle, message =
        core.define(ai, kind, name, list, state and #state or 0, producer and producer.owner.handle)
    if not handle then
        error(message, 3)
    end
    local added = { handle = handle, list = list, shape = shape }
    if produces then
        added.producer = producer or { owner = added, given_by = {} }
        added.producer.given_by[name] = true
    end
    definitions[name] = added
end

---Blames the caller's caller.
---@param what string
---@param value any
---@param wanted type
local function check_type(what, value, wanted)
    if type(value) ~= wanted then
        error(("%s must be a %s, not a %s"):format(what, wanted, type(value)), 3)
    end
end

---@class deem.Reasoner
local Reasoner = core.Reasoner

---`self` is what was given to `create_agent`, and `id` is the context's or the order's.
---@alias deem.Test fun(self: any, id: deem.Id, call: deem.Call): any
---@alias deem.Ending fun(self: any, id: deem.Id, call: deem.Call, reason: deem.Reason)

---Every function is optional. All but `produce_instance` and `end_instance` only read.
---@class (exact) deem.Blueprint
---Lists what the agent could do this to. Blueprints with the same function share one call.
---@field produce_contexts? fun(self: any, contexts: deem.Contexts, call: deem.Call)
---Called for the winner alone. It refuses that by returning false or nil, but not by ending.
---@field produce_instance? fun(self: any, id: deem.Id, call: deem.Call): ...any
---@field is_legal? deem.Test Asked of a candidate that would win, and each tick of what is running.
---@field is_interruptible? deem.Test Asked of the running instance at each decision.
---@field end_instance? deem.Ending Called exactly once for each instance that was not refused.

local BLUEPRINT = {
    produce_contexts = "function",
    produce_instance = "function",
    is_legal = "function",
    is_interruptible = "function",
    end_instance = "function",
}

---Adds a blueprint, before loading a model that names it.
---@param name string
---@param blueprint deem.Blueprint
function Reasoner:add_blueprint(name, blueprint)
    check_type("a blueprint's name", name, "string")
    local copy = options.copy("a blueprint", blueprint, BLUEPRINT)
    define(self, "blueprint", name, {
        copy.produce_contexts,
        copy.produce_instance,
        copy.is_legal,
        copy.is_interruptible,
        copy.end_instance,
    })
end

---@alias deem.Update fun(self: any, id: deem.Id, call: deem.Call): deem.Status

---Every start gets exactly one finish, and updates come only between the two.
---@class (exact) deem.Action
---@field update deem.Update Called once a tick, first in the tick of the start.
---@field start? fun(self: any, id: deem.Id, call: deem.Call)
---@field finish? deem.Ending
---@field state? string[] Names the numbers of `call.state`, which start at 0 and are saved.

local ACTION = { update = "function", start = "function", finish = "function", state = "table" }

---Adds a leaf that may take time, and that can be saved. A function alone is its `update`.
---@param name string
---@param action deem.Action|deem.Update
function Reasoner:add_action(name, action)
    check_type("an action's name", name, "string")
    local given = type(action) == "function" and { update = action } or action
    local copy = options.copy("an action", given, ACTION)
    check_type("an action's update", copy.update, "function")
    local state, places = {}, {}
    for place, field in pairs(copy.state or {}) do
        local listed = place == 1 or type(place) == "number" and copy.state[place - 1] ~= nil
        if not listed or type(field) ~= "string" then
            error('an action\'s state must be a list of names, such as { "steps" }', 2)
        end
        state[place], places[field] = field, place
    end
    define(self, "action", name, { copy.update, copy.finish, copy.start, places }, state)
end

---@alias deem.Coroutine fun(self: any, id: deem.Id, call: deem.Call): ...any

---Adds an action that is a coroutine. `coroutine.yield()` waits for the next tick, and returns its
---dt. The action succeeds if the body ends or returns true, and fails if it returns false or nil.
---It cannot be saved while it runs or is suspended.
---@param name string
---@param body deem.Coroutine
function Reasoner:add_coroutine(name, body)
    check_type("a coroutine's name", name, "string")
    check_type("a coroutine's body", body, "function")
    define(self, "coroutine", name, { coroutines.wrap(self, name, body) })
end

---Adds a leaf that answers at once: a condition, or a one-shot effect. It must return a value.
---@param name string
---@param run deem.Test
function Reasoner:add_instant(name, run)
    check_type("an instant's name", name, "string")
    check_type("an instant", run, "function")
    define(self, "instant", name, { run })
end

---Nil means that there is no value, so that the model's `default` is used.
---@alias deem.Read fun(self: any, id: deem.Id, call: deem.Call): (number|boolean)?

---Give exactly one of `read` and `read_column`. Both only read.
---@class (exact) deem.Input
---@field read? deem.Read
---Sets `values[i]` for each `selves[i]` and `ids[i]`. The three lists are used again, so keep none.
---@field read_column? fun(selves: any[], ids: deem.Id[], values: (number|boolean)[])
---@field costly? boolean It is asked only of a candidate that could still win.
---@field per_agent? boolean It is asked once for all of an agent's candidates, with no context.

local INPUT =
    { read = "function", read_column = "function", costly = "boolean", per_agent = "boolean" }

---Adds an input, which a model asks for by a name with no dot. A function alone is its `read`.
---@param name string
---@param input deem.Input|deem.Read
function Reasoner:add_input(name, input)
    check_type("an input's name", name, "string")
    local given = type(input) == "function" and { read = input } or input
    local copy = options.copy("an input", given, INPUT)
    define(self, "input", name, { copy.read, copy.read_column, copy.costly, copy.per_agent })
end
