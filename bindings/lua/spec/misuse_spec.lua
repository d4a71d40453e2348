local deem = require("deem")
local support = require("spec.support")

describe("misuse", function()
    it("of what a callback was lent raises an error", function()
        local ai, kept = support.reasoner(), {}
        ai:add_blueprint("b", {
            produce_contexts = function(self, contexts, call)
                kept.contexts, kept.call = contexts:add(1), call
                kept.parameters, kept.state = call.parameters, call.state
                support.assert_raises("only reads", function() self.board.x = 1 end)
                support.assert_raises("only reads", call.random, call)
            end,
        })
        support.load(ai, { { blueprint = "b", behavior = "idle" } })
        ai:create_agent("p")
        ai:tick(1)
        for _, cause in ipairs({ "callback is running", "" }) do
            support.assert_raises("producer is running", kept.contexts.add, kept.contexts, 2)
            for _, use in ipairs({
                function() return kept.call.dt end,
                function() return kept.parameters.x end,
                function() kept.parameters.x = 1 end,
                function() kept.state.x = 1 end,
            }) do
                support.assert_raises(cause, use)
            end
            ai:destroy()
        end
    end)

    it("of what has been destroyed raises an error", function()
        local ai, agent = support.idler()
        local board = agent.board
        agent:destroy()
        local successor = ai:create_agent("p")
        agent:destroy()
        assert.is_true(successor:exists())
        support.assert_raises("destroyed", agent.wake, agent)
        support.assert_raises("destroyed", function() return board.x end)
        ai:destroy()
        successor:destroy()
        assert.is_false(agent:exists())
        assert.is_nil(successor:self())
        support.assert_raises("reasoner has been destroyed", ai.tick, ai, 1)
        support.assert_raises("reasoner has been destroyed", agent.query, agent)
        support.assert_raises("reasoner has been destroyed", function() board.x = 1 end)
    end)

    it("by ticking or destroying from a callback raises an error", function()
        for _, method in ipairs({ "tick", "think", "act", "destroy" }) do
            local ai = support.idler()
            ai:add_action("idle", function() ai[method](ai, 1) end)
            support.assert_raises("callback", ai.tick, ai, 1)
            ai:tick(0)
        end
    end)

    it("by nesting reasoners without end raises an error", function()
        local function nest()
            local ai = support.idler()
            ai:add_action("idle", nest)
            ai:tick(1)
        end
        support.assert_raises("nested more than 32 deep", nest)
        support.idler():tick(1)
    end)

    it("by a key with a zero byte raises an error, and spares the key that it begins with", function()
        local board = deem.board({ a = 1 })
        support.assert_raises("zero byte", function() board["a\0b"] = 2 end)
        support.assert_raises("zero byte", function() return board["a\0b"] end)
        assert.equal(1, board.a)
    end)

    it("by a state that is no list raises an error", function()
        local ai, action = deem.reasoner(), { update = support.running, state = { [2] = "steps" } }
        support.assert_raises("list of names", ai.add_action, ai, "walk", action)
    end)

    it("by ticking another reasoner's agent raises an error", function()
        local ai, own = support.idler()
        local _, stranger = support.idler()
        support.assert_raises("at 2 is no agent of this reasoner", ai.tick, ai, 1, { own, stranger })
        support.assert_raises("list of agents", ai.tick, ai, 1, own)
    end)

    -- Any function, with any arguments, from any callback or finalizer.
    it("at random never crashes, and every coroutine is cleaned up once", function()
        local seed, depth, begun, cleaned, successes = 1, 0, 0, 0, 0
        local function pick(list)
            seed = seed * 48271 % 2147483647
            return list[seed % #list + 1]
        end
        local functions, names = {}, {}
        local core = require("deem.core")
        for i, class in ipairs({ deem, core.Reasoner, core.Agent, core.Contexts, core.Call }) do
            for name, value in pairs(class) do
                functions[name .. i], names[#names + 1] = value, name .. i
            end
        end
        table.sort(names)
        local objects, values, turns
        local function meddle(...)
            if depth < 3 and objects and turns > 0 then
                depth, turns = depth + 1, turns - 1
                for i = 1, select("#", ...) do
                    table.insert(objects, (select(i, ...)))
                end
                for _ = 1, 12 do
                    local name, object = pick(names), objects[#objects + 1 - pick({ 1, 2, 3, 5, 8 })]
                    object = pick({ object or 1, objects[1], objects[2] })
                    if name ~= "destroy2" or pick(values) == 0 then
                        local ok, result = pcall(functions[name], object, pick(values), pick(values))
                        successes = successes + (ok and 1 or 0)
                        table.insert(type(result) == "string" and ok and values or objects, result or 1)
                        pcall(functions[name], object)
                        pcall(function() object.board[pick(values)] = pick(values) end)
                    end
                end
                depth = depth - 1
            end
            return "running"
        end
        for _ = 1, 40 do
            objects = nil
            local ai = support.reasoner({ end_agent = meddle, end_order = meddle, log = meddle })
            ai:add_blueprint("b", { is_legal = meddle, produce_instance = meddle, end_instance = meddle })
            ai:add_blueprint("c", { produce_contexts = meddle })
            ai:add_coroutine("work", function(self, _, call)
                begun = begun + 1
                call:defer(function() cleaned = cleaned + 1 end)
                call:defer(meddle)
                coroutine.yield(meddle(self, call, call.parameters))
            end)
            support.load(ai, { { blueprint = "b", behavior = "work" }, { blueprint = "c", behavior = "idle" } })
            turns = 0
            objects = { ai, ai:create_agent("p"), deem.board(), io.stdout }
            values = { 0, 1, -1, 0 / 0, 1e300, "p", "work", "", false, {}, { 1, 2 }, objects[3], ai:save() }
            for _ = 1, 10 do
                turns = pick({ 0, 1, 4, 16 })
                support.on_collection(function() meddle() end)
                pcall(ai.start_trace, ai, { [pick({ "write", "on_act", "on_end" })] = meddle })
                pcall(ai.create_agent, ai, "p")
                pcall(ai.tick, ai, 1)
                meddle()
            end
            objects = nil
            pcall(ai.destroy, ai)
        end
        assert.is_true(successes > 100 and begun > 50)
        assert.equal(begun, cleaned)
    end)
end)
