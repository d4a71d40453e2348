-- Actions that are coroutines. deem keeps a number, called a ticket, as the state of each that has
-- begun, and the reasoner's notes lead from that to the coroutine.
local core = require("deem.core")

local coroutines = {}

---@class deem.Run
---@field thread thread
---@field deferred fun(reason: deem.Reason)[]
---@field failed boolean The body has raised an error, which closing it would give again.

---LuaJIT has no to-be-closed variables, and so nothing to close.
---@type fun(thread: thread): boolean, any
local close = rawget(coroutine, "close") or function()
    return true
end

---@param name string
---@param run deem.Run
---@param resumed boolean
---@return deem.Status
local function status_after(name, run, resumed, ...)
    local result = ...
    if not resumed then
        run.failed = true
        error(type(result) == "string" and debug.traceback(run.thread, result) or result, 0)
    elseif coroutine.status(run.thread) ~= "dead" then
        return "running"
    elseif result == true or select("#", ...) == 0 then
        return "success"
    elseif result then
        local message = 'the coroutine "%s" returned a %s, and not true, false or nothing'
        error(message:format(name, type(result)), 0)
    end
    return "failure"
end

---Runs every clean-up, whichever of them fail, and then raises the first error.
---@param run deem.Run
---@param reason deem.Reason
local function clean_up(run, reason)
    local ok, first_error = true, nil
    -- The game may have resumed it itself, as timers do, and one that is active cannot be closed.
    local status = coroutine.status(run.thread)
    if status == "suspended" or status == "dead" then
        ok, first_error = close(run.thread)
        ok = ok or run.failed
    end
    for i = #run.deferred, 1, -1 do
        local done, problem = xpcall(run.deferred[i], debug.traceback, reason)
        if ok and not done then
            ok, first_error = false, problem
        end
    end
    if not ok then
        error(first_error, 0)
    end
end

---Returns the two functions through which the C half runs a body.
---@param ai deem.Reasoner
---@param name string
---@param body deem.Coroutine
---@return function update
---@return function finish
function coroutines.wrap(ai, name, body)
    local notes = core.notes_of(ai)
    notes.runs = notes.runs or {}
    local runs = notes.runs

    local function pause(run, ...)
        notes.running = nil
        return status_after(name, run, ...)
    end

    local function update(self, id, call, ticket, dt)
        local run = runs[ticket]
        if run then
            notes.running = run
            return pause(run, coroutine.resume(run.thread, dt))
        end
        run = { thread = coroutine.create(body), deferred = {}, failed = false }
        runs[ticket] = run
        notes.running = run
        return pause(run, coroutine.resume(run.thread, self, id, call))
    end

    local function finish(ticket, reason)
        local run = runs[ticket]
        if run and reason ~= "suspended" then
            runs[ticket] = nil
            clean_up(run, reason)
        end
    end

    return update, finish
end

---@class deem.Call
local Call = core.Call

---In a coroutine, has a function called exactly once when the coroutine stops, however it stops.
---The last to be deferred is called first.
---@param cleanup fun(reason: deem.Reason)
function Call:defer(cleanup)
    local run = core.notes_of(self).running
    if not run then
        error("only the body of a coroutine can defer; an action has `finish`", 2)
    elseif type(cleanup) ~= "function" then
        error(("defer needs a function, not a %s"):format(type(cleanup)), 2)
    end
    run.deferred[#run.deferred + 1] = cleanup
end

return coroutines
