-- Plays the scene of tests/bindings/scene.c.
local deem = require("deem")
local support = require("spec.support")

local AGENTS, TICKS, PREY, BUSHES, FIRST_PREY = 12, 240, 4, 5, 100
local REASONS = { failure = 0, success = 1, interrupted = 2, illegal = 3, suspended = 4 }
local tick, hash = 0, 0

local function note(value)
    hash = (hash * 65599 + value + 1) % 2147483647
end

local function ask(question, agent, thing)
    local number = agent.board.number
    local seed = ((math.floor((tick + number) / 4) * 8 + question) * AGENTS + number) * 128 + thing
    local mixed = seed * 7919 % 65521
    return mixed * mixed % 10007 % 17 / 16
end

local function asker(question)
    return function(agent, id)
        return ask(question, agent, id)
    end
end

local function note_call(event, agent, id)
    note(event)
    note(agent.board.number)
    note(id)
end

local function ending(event)
    return function(agent, id, _, reason)
        note_call(event, agent, id)
        note(REASONS[reason])
    end
end

local function add_blueprints(ai)
    ai:add_blueprint("hunt", {
        produce_contexts = function(agent, contexts)
            for id = FIRST_PREY, FIRST_PREY + PREY - 1 do
                contexts:add(id, {
                    meat = ask(0, agent, id),
                    asleep = ask(1, agent, id) > 0.5,
                    effort = id - FIRST_PREY + 2,
                    kind = id % 2 == 1 and "boar" or "deer",
                    place = { ask(2, agent, id), 1, 0 },
                })
            end
        end,
        produce_instance = function(agent, id)
            note_call(1, agent, id)
            return ask(4, agent, id) > 0.125
        end,
        is_legal = function(agent, id)
            return ask(3, agent, id) > 0.125
        end,
        end_instance = ending(2),
    })
    ai:add_blueprint("gather", {
        produce_contexts = function(agent, contexts)
            local ids, berries = {}, {}
            for i = 1, BUSHES do
                ids[i], berries[i] = i - 1, ask(0, agent, i - 1)
            end
            contexts:add_many(ids):set_column("berries", berries)
        end,
    })
end

local function add_inputs_and_leaves(ai)
    ai:add_input("sight", { costly = true, read = asker(5) })
    ai:add_input("danger", { per_agent = true, read = asker(6) })
    ai:add_input("shade", {
        read_column = function(agents, ids, values)
            for i, agent in ipairs(agents) do
                values[i] = ask(7, agent, ids[i])
            end
        end,
    })
    ai:add_action("work", {
        start = function(agent, id, call)
            note_call(call.resumed and 4 or 3, agent, id)
            if not call.resumed then
                call.parameters.done = 0
            end
        end,
        update = function(_, _, call)
            local done = call.parameters.done
            call.parameters.done = done + 1
            note(done)
            return done >= call.parameters.effort and "success" or "running"
        end,
        finish = ending(5),
    })
    ai:add_instant("coin", function(_, _, call)
        local draw = call:random()
        note(math.floor(draw * 2 ^ 30))
        return draw < 0.5
    end)
end

local function add_agent(ai, number)
    local agent = ai:create_agent("forager")
    agent.board.number = number
    agent.board.tired = ask(1, agent, 0)
    agent.board.home = { x = 0, y = ask(2, agent, 0), z = 0.5 }
    return agent
end

it("the scene gives the hash that C does", function()
    local ai = deem.reasoner({ seed = 7, end_order = ending(6) })
    add_blueprints(ai)
    add_inputs_and_leaves(ai)
    assert(ai:load_file("scene.json"))
    local agents = {}
    for number = 0, AGENTS - 1 do
        agents[number] = add_agent(ai, number)
    end
    while tick < TICKS do
        local number = tick % AGENTS
        if tick % 17 == 16 then
            agents[number]:destroy()
            agents[number] = add_agent(ai, number)
        end
        if tick % 7 == 6 then
            agents[number]:order("flee", tick, { effort = 3 })
        end
        if tick == TICKS / 2 then
            local snapshot = assert(ai:save())
            ai:tick(1)
            assert(ai:restore(snapshot))
        end
        ai:tick(0.125)
        for _, candidate in ipairs(agents[number]:query(nil, 3)) do
            note(candidate.context_id)
            note(math.floor(candidate.score * 2 ^ 30))
        end
        tick = tick + 1
    end
    assert.equal(tonumber(support.read_file("scene.hash")), hash)
end)
