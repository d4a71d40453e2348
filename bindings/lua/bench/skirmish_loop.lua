-- Skirmish written by hand, as in tests/bench/skirmish_baseline.c. It scores the running candidate
-- first, so that most others can be dropped as soon as their product falls below the best.
local json = require("dkjson")
local world = require("bench.skirmish_world")

local exp, things = math.exp, world.things
local distance, threat, in_sight, path = world.distance, world.threat, world.in_sight, world.path

-- The model, as tables and closures

local function compile_curve(curve)
    local slope, exponent, shift = curve.slope, curve.exponent, curve.y_shift
    if curve.type == "linear" then
        return function(x) return slope * x + shift end
    elseif curve.type == "logistic" then
        return function(x) return slope / (1 + exp(exponent * (5 - 10 * x))) + shift end
    elseif exponent == 2 then
        return function(x) return slope * x * x + shift end
    elseif curve.type == "polynomial" then
        return function(x) return slope * x ^ exponent + shift end
    end
    local xs, ys, slopes = {}, {}, {}
    for i = 1, 3 do
        local from, to = curve.points[i], curve.points[i + 1]
        xs[i], ys[i], slopes[i] = from[1], from[2], (to[2] - from[2]) / (to[1] - from[1])
    end
    return function(x)
        local piece = x < xs[2] and 1 or x < xs[3] and 2 or 3
        return ys[piece] + (x - xs[piece]) * slopes[piece]
    end
end

local CONTEXT_INPUTS =
    { ["context.trait0"] = 1, ["context.trait1"] = 2, ["context.trait2"] = 3, dist = 4, threat = 5 }

local function number_in(name)
    return tonumber(name:match("%d+"))
end

local function compile_option(written, curves)
    local option = {
        number = number_in(written.name),
        weight = written.weight,
        cooldown = written.cooldown,
        gate_stat = number_in(written.require[1].input) + 1,
        gate_least = written.require[1].at_least,
        needs_sight = written.require[2] ~= nil,
        kind = written.blueprint and number_in(written.blueprint) + 1 or false,
        claims = written.claim ~= nil,
        of_stats = {},
        of_context = {},
    }
    for _, each in ipairs(written.considerations) do
        local curve, input = curves[each.curve], CONTEXT_INPUTS[each.input]
        if each.input == "path" then
            option.path_curve = curve
        else
            local list = input and option.of_context or option.of_stats
            list[#list + 1] = { input = input or number_in(each.input) + 1, curve = curve }
        end
    end
    return option
end

local function compile_profiles(model)
    local curves, profiles = {}, {}
    for name, curve in pairs(model.curves) do
        curves[name] = compile_curve(curve)
    end
    for name, profile in pairs(model.profiles) do
        local options = {}
        for i, option in ipairs(profile.options) do
            options[i] = compile_option(option, curves)
        end
        profiles[number_in(name)] = options
    end
    return profiles
end

-- Deciding

local PERSISTENCE, FARTHEST = 0.25, 1.5
local now, holders
local best, winner, winner_id -- of the decision in hand

---Stops early, with a product that is too high, once that is below the best.
local function multiply(score, considerations, inputs)
    for i = 1, #considerations do
        if score < best then
            break
        end
        local consideration = considerations[i]
        score = score * consideration.curve(inputs[consideration.input])
    end
    return score
end

local function read_context(context, fighter, id)
    local thing = things[id]
    context.id, context[1], context[2], context[3] = id, thing[1], thing[2], thing[3]
    context[4], context[5] = 1 - distance(fighter, id) / FARTHEST, threat(fighter, id)
    return context
end

local function has_room(state, id)
    return not holders[id] or holders[id] == state
end

---Options are tried in order, so a tie only ever goes to a lower id of the same option.
local function challenge(state, option, id, score)
    if score > best or score == best and option == winner and id < winner_id
        and not (winner == state.favored and winner_id == state.favored_id) then
        best, winner, winner_id = score, option, id
    end
end

local function try_context(state, option, score, context)
    local id = context.id
    score = multiply(score, option.of_context, context)
    if score < best or option.claims and not has_room(state, id)
        or option.needs_sight and not in_sight(state.fighter, id) then
        return
    elseif option.path_curve then
        score = score * option.path_curve(path(state.fighter, id))
    end
    challenge(state, option, id, score)
end

local function is_open(state, option)
    return state.fighter.stats[option.gate_stat] >= option.gate_least
        and state.rests_until[option] <= now
end

local function sees(fighter, kind, id)
    local ids = fighter.ids[kind]
    for i = 1, fighter.seen[kind] do
        if ids[i] == id then
            return true
        end
    end
    return false
end

local favored_context = {}

local function try_favored(state)
    local option, id, fighter = state.favored, state.favored_id, state.fighter
    if option and is_open(state, option) then
        local score = multiply(option.weight * (1 + PERSISTENCE), option.of_stats, fighter.stats)
        if not option.kind then
            challenge(state, option, 0, score)
        elseif things[id].alive and sees(fighter, option.kind, id) then
            try_context(state, option, score, read_context(favored_context, fighter, id))
        end
    end
end

-- The living things of each kind that an agent sees, listed when the first option needs them.
local lists = { {}, {}, {} }

local function list_contexts(fighter, kind)
    local list, ids, count = lists[kind], fighter.ids[kind], 0
    for i = 1, fighter.seen[kind] do
        if things[ids[i]].alive then
            count = count + 1
            list[count] = read_context(list[count] or {}, fighter, ids[i])
        end
    end
    list.count = count
    return count
end

local function decide(state)
    local fighter, options = state.fighter, state.options
    best, winner, winner_id = 0, false, 0
    lists[1].count, lists[2].count, lists[3].count = false, false, false
    try_favored(state)
    for i = 1, #options do
        local option = options[i]
        if option.weight > best and is_open(state, option) then
            local score = multiply(option.weight, option.of_stats, fighter.stats)
            if score > best and option.kind then
                local list = lists[option.kind]
                for j = 1, list.count or list_contexts(fighter, option.kind) do
                    try_context(state, option, score, list[j])
                end
            elseif score > best then
                best, winner, winner_id = score, option, 0
            end
        end
    end
    state.winner, state.winner_id = winner, winner_id
end

-- Acting

local function end_running(state, cools)
    local option = state.favored
    if option.claims then
        holders[state.favored_id] = nil
    end
    if cools then
        state.rests_until[option] = now + option.cooldown
    end
    state.running = false
end

local function follow_winner(state)
    local option, id = state.winner, state.winner_id
    if state.running then
        if option == state.favored and id == state.favored_id then
            return
        end
        end_running(state, option ~= state.favored)
    end
    state.favored, state.favored_id, state.running, state.updates = option, id, option ~= false, 0
    if option and option.claims then
        holders[id] = state
    end
end

local function act(state, record)
    if state.running and state.favored.kind and not things[state.favored_id].alive then
        end_running(state, true)
        state.favored = false
        decide(state)
    elseif state.winner and state.winner.claims and not has_room(state, state.winner_id) then
        decide(state)
    end
    follow_winner(state)
    if state.running then
        state.updates = state.updates + 1
        if record.update(state.fighter, state.favored.number, state.favored_id, state.updates) then
            end_running(state, true)
        end
    end
end

return function(model)
    local profiles, record, states = compile_profiles(json.decode(model)), world.new_record(), {}
    now, holders = 0, {}
    for number = 0, world.agents - 1 do
        local options, rests_until = profiles[number % 10], {}
        for _, option in ipairs(options) do
            rests_until[option] = 0
        end
        states[number + 1] =
            { fighter = world.fighters[number], options = options, rests_until = rests_until }
    end
    local function tick()
        now = now + world.dt
        for i = 1, #states do
            decide(states[i])
        end
        for i = 1, #states do
            act(states[i], record)
        end
    end
    return { name = "the loop", tick = tick, checksum = record.checksum }
end
