-- The targets workload of tests/bench/targets.c: four blueprints score the same 16 targets, each by
-- the product of four curves. Every agent's inputs change with every frame.
local deem = require("deem")
local json = require("dkjson")
local unit = require("bench.numbers").unit

local AGENTS, TARGETS, FRAMES = 1000, 16, 100
local INPUTS = { "a", "b", "c", "d" }
local exp, max = math.exp, math.max
-- A branch is what LuaJIT finds dearest, and a call what Lua 5.4 does. Each gets its faster loop.
local BRANCHLESS = jit ~= nil

---Works out what it can of an option's curves before any input is known.
local function prepare(option)
    local curves = {}
    for i, consideration in ipairs(option.considerations) do
        curves[i] = consideration.curve
    end
    local line, power, logistic, points = curves[1], curves[2], curves[3], curves[4].points
    local prepared = {
        line_slope = line.slope,
        line_shift = line.y_shift,
        power_slope = power.slope,
        power_shift = power.y_shift,
        cubic = power.exponent == 3,
        logistic_slope = -10 * logistic.exponent,
        logistic_shift = 10 * logistic.exponent * (logistic.x_shift + 0.5),
    }
    for i = 1, 3 do
        local slope = (points[i + 1][2] - points[i][2]) / (points[i + 1][1] - points[i][1])
        prepared["x" .. i], prepared["y" .. i], prepared["slope" .. i] = points[i][1], points[i][2], slope
    end
    return prepared
end

---Returns blueprint * 16 + target, both counted from 0.
local function choose(blueprints, agent)
    local as, bs, cs, ds = agent.a, agent.b, agent.c, agent.d
    local best, winner = 0, 0
    for index = 1, #blueprints do
        local curves = blueprints[index]
        local line_slope, line_shift = curves.line_slope, curves.line_shift
        local power_slope, power_shift, cubic = curves.power_slope, curves.power_shift, curves.cubic
        local logistic_slope, logistic_shift = curves.logistic_slope, curves.logistic_shift
        local x2, x3, y1, y2, y3 = curves.x2, curves.x3, curves.y1, curves.y2, curves.y3
        local slope1, slope2, slope3 = curves.slope1, curves.slope2, curves.slope3
        for target = 1, TARGETS do
            local b, d = bs[target], ds[target]
            local pieces
            if BRANCHLESS then
                pieces = y1 + slope1 * d + (slope2 - slope1) * max(d - x2, 0)
                    + (slope3 - slope2) * max(d - x3, 0)
            else
                pieces = d < x2 and y1 + slope1 * d or d < x3 and y2 + slope2 * (d - x2)
                    or y3 + slope3 * (d - x3)
            end
            local score = (line_slope * as[target] + line_shift)
                * (power_slope * (cubic and b * b * b or b * b) + power_shift)
                * pieces / (1 + exp(logistic_slope * cs[target] + logistic_shift))
            if score > best then
                best, winner = score, (index - 1) * TARGETS + target - 1
            end
        end
    end
    return winner
end

local function make_loop(model, agents)
    local blueprints, sum = {}, 0
    for i, option in ipairs(json.decode(model).profiles.fighter.options) do
        blueprints[i] = prepare(option)
    end
    return {
        name = "the loop",
        tick = function()
            for i = 1, #agents do
                sum = sum + choose(blueprints, agents[i])
            end
        end,
        checksum = function() return sum end,
    }
end

local function produce_in_bulk(agent, contexts)
    contexts:add_many(TARGETS)
    contexts:set_column("a", agent.a):set_column("b", agent.b)
    contexts:set_column("c", agent.c):set_column("d", agent.d)
end

local function produce_by_value(agent, contexts)
    local as, bs, cs, ds = agent.a, agent.b, agent.c, agent.d
    for id = 1, TARGETS do
        contexts:add(id):set("a", as[id]):set("b", bs[id]):set("c", cs[id]):set("d", ds[id])
    end
end

local function make_library(name, model, agents, produce)
    local ai, handles, sum = deem.reasoner(), {}, 0
    ai:add_action("idle", function() return "running" end)
    for blueprint = 0, 3 do
        ai:add_blueprint(tostring(blueprint), { produce_contexts = produce })
    end
    assert(ai:load_text("targets", model))
    for i, agent in ipairs(agents) do
        handles[i] = ai:create_agent("fighter", agent)
    end
    return {
        name = name,
        tick = function() ai:tick(1 / 60) end,
        after_tick = function()
            for _, handle in ipairs(handles) do
                local activity = handle:activity()
                sum = sum + tonumber(activity.blueprint) * TARGETS + activity.context_id - 1
            end
        end,
        checksum = function() return sum end,
    }
end

return function(read)
    local model, agents = read("targets.json"), {}
    for i = 1, AGENTS do
        agents[i] = { a = {}, b = {}, c = {}, d = {} }
    end
    local function advance(frame)
        local index = (frame + 1) * AGENTS * TARGETS * #INPUTS
        for _, agent in ipairs(agents) do
            for _, input in ipairs(INPUTS) do
                local column = agent[input]
                for target = 1, TARGETS do
                    column[target] = unit(index + target)
                end
                index = index + TARGETS
            end
        end
    end
    return { frames = FRAMES, agents = AGENTS, advance = advance }, {
        make_loop(model, agents),
        make_library("targets-bulk", model, agents, produce_in_bulk),
        make_library("targets-values", model, agents, produce_by_value),
    }
end
