-- deem's side of the skirmish workload, as in tests/bench/skirmish.c.
local deem = require("deem")
local make_loop = require("bench.skirmish_loop")
local world = require("bench.skirmish_world")

local things = world.things

local function producer_by_value(kind)
    return function(fighter, contexts)
        local ids = fighter.ids[kind]
        for i = 1, fighter.seen[kind] do
            local thing = things[ids[i]]
            contexts:add(ids[i]):set("trait0", thing[1]):set("trait1", thing[2]):set("trait2", thing[3])
        end
    end
end

-- What an agent sees is scattered among all things, so it is gathered first.
local function producer_in_bulk(kind)
    local firsts, seconds, thirds, xs, ys = {}, {}, {}, {}, {}
    return function(fighter, contexts)
        local ids, count = fighter.ids[kind], fighter.seen[kind]
        for i = 1, count do
            local thing = things[ids[i]]
            firsts[i], seconds[i], thirds[i], xs[i], ys[i] = thing[1], thing[2], thing[3], thing.x, thing.y
        end
        contexts:add_many(ids, count):set_column("x", xs):set_column("y", ys)
        contexts:set_column("trait0", firsts):set_column("trait1", seconds):set_column("trait2", thirds)
    end
end

local function is_alive(_, id)
    return things[id].alive
end

local function make_library(name, read, has_formulas)
    local ai, record = deem.reasoner(), world.new_record()
    for option = 0, 24 do
        ai:add_action("option" .. option, {
            state = { "updates" },
            update = function(fighter, id, call)
                local state = call.state
                local updates = state.updates + 1
                state.updates = updates
                return record.update(fighter, option, id, updates) and "success" or "running"
            end,
        })
    end
    for kind = 1, 3 do
        local produce = (has_formulas and producer_in_bulk or producer_by_value)(kind)
        ai:add_blueprint("kind" .. kind - 1, { produce_contexts = produce, is_legal = is_alive })
    end
    for stat = 1, 12 do
        local function read_stat(fighter)
            return fighter.stats[stat]
        end
        ai:add_input("stat" .. stat - 1, { per_agent = true, read = read_stat })
    end
    ai:add_input("sight", { costly = true, read = world.in_sight })
    ai:add_input("path", { costly = true, read = world.path })
    if not has_formulas then
        ai:add_input("dist", world.distance)
        ai:add_input("threat", world.threat)
    end
    assert(ai:load_text(name, read(name .. ".json")))
    for number = 0, world.agents - 1 do
        ai:create_agent("profile" .. number % 10, world.fighters[number])
    end
    return { name = name, tick = function() ai:tick(world.dt) end, checksum = record.checksum }
end

return function(read)
    return world, {
        make_loop(read("skirmish.json")),
        make_library("skirmish", read, false),
        make_library("skirmish-formulas", read, true),
    }
end
