local deem = require("deem")
local support = require("spec.support")

-- A game that calls every kind of callback within a few ticks. `on_call` hears the kind of each.
local function make_game(on_call)
    local function callback(kind, result)
        return function()
            on_call(kind)
            return result
        end
    end
    local ai = deem.reasoner({
        log = callback("log"),
        name_context = callback("name_context", "thing"),
        name_agent = callback("name_agent", "somebody"),
        end_order = callback("end_order"),
        end_agent = callback("end_agent"),
    })
    ai:add_blueprint("thing", {
        produce_contexts = function(_, contexts)
            on_call("produce_contexts")
            contexts:add(1)
        end,
        produce_instance = callback("produce_instance", true),
        is_legal = callback("is_legal", true),
        is_interruptible = callback("is_interruptible", true),
        end_instance = callback("end_instance"),
    })
    ai:add_input("one", callback("read", 1))
    ai:add_input("many", {
        read_column = function(selves, _, values)
            on_call("read_column")
            for i = 1, #selves do
                values[i] = 1
            end
        end,
    })
    ai:add_action("act", {
        start = callback("start"),
        update = callback("update", "success"),
        finish = callback("finish"),
    })
    ai:add_instant("test", callback("instant", true))
    ai:add_instant("leave", function(agent)
        agent:order("die")
        return true
    end)
    ai:add_instant("die", function(agent)
        agent:destroy()
        return true
    end)
    ai:add_coroutine("work", function(_, _, call)
        call:defer(callback("defer"))
        coroutine.yield()
        on_call("coroutine")
    end)
    support.load(ai, {
        {
            blueprint = "thing",
            failure_cooldown = 0,
            behavior = { sequence = { "act", "test", { check = "one" }, "work", "leave" } },
            considerations = { { input = "one" }, { input = "many" } },
        },
        { name = "odd", behavior = "act", considerations = { { input = "agent.missing" } } },
    })
    local trace = { filter = callback("filter", true) }
    for _, hook in ipairs({ "write", "on_decision", "on_act", "on_end", "on_check" }) do
        trace[hook] = callback(hook)
    end
    assert(ai:start_trace(trace))
    return ai
end

local KINDS = [[produce_contexts produce_instance is_legal is_interruptible end_instance read
    read_column start update finish instant coroutine defer end_order end_agent log name_context
    name_agent filter write on_decision on_act on_end on_check]]

describe("an error", function()
    for kind in KINDS:gmatch("%S+") do
        it("in " .. kind .. " is raised from the tick with its stack, and play goes on", function()
            local armed = false
            local function culprit()
                error("oops in " .. kind)
            end
            local ai = make_game(function(called)
                if armed and called == kind then
                    armed = false
                    culprit()
                end
            end)
            local agent = ai:create_agent("p")
            armed = true
            local messages = {}
            for _ = 1, 10 do
                messages[#messages + 1] = select(2, pcall(ai.tick, ai, 1))
            end
            assert.equal(1, #messages)
            assert.matches("oops in " .. kind .. ".*stack traceback:.*'culprit'", messages[1])
            assert.is_false(agent:exists())
        end)
    end

    local function with_update(update)
        local ai, agent = support.idler()
        ai:add_action("idle", update)
        return ai, agent
    end

    it("fails its leaf, while other agents have their tick", function()
        local ai, agent = with_update(function(self)
            return self.sound and "running" or error("oops")
        end)
        local other = ai:create_agent("p")
        other.sound = true
        ai:create_agent("p")
        support.assert_raises("the first of 2 errors", ai.tick, ai, 1)
        assert.equal("failure_cooldown", agent:explain().candidates[1].verdict)
        assert.is_true(other:activity().running)
    end)

    it("in a start skips the update, but not the finish", function()
        local ai, reasons = support.reasoner(), {}
        ai:add_action("act", {
            start = function() error("oops") end,
            update = function() reasons[#reasons + 1] = "update" end,
            finish = function(_, _, _, reason) reasons[#reasons + 1] = reason end,
        })
        ai:create_agent():order("act")
        support.assert_raises("oops", ai.tick, ai, 1)
        assert.same({ "failure" }, reasons)
    end)

    it("that is no string is raised as it is", function()
        local thrown = {}
        local ai = with_update(function() error(thrown) end)
        assert.equal(thrown, select(2, pcall(ai.tick, ai, 1)))
    end)

    it("in think skips the decision, and is raised by act", function()
        local ai = support.reasoner()
        ai:add_input("bad", function() error("oops") end)
        local bad = { name = "bad", behavior = "idle", considerations = { { input = "bad" } } }
        support.load(ai, { bad, { name = "good", weight = 0.1, behavior = "idle" } })
        local agent = ai:create_agent("p")
        ai:think(1)
        support.assert_raises("oops", ai.act, ai)
        assert.is_false(agent:activity().running)
        support.assert_raises("oops", agent.query, agent)
    end)

    it("in a hook of a load is raised from the load", function()
        for _, hook in ipairs({ "read_file", "resolve" }) do
            local ai = deem.reasoner({ [hook] = function() error("oops") end })
            support.assert_raises("oops", ai.load_file, ai, "scene.json")
            assert(ai:load_text("empty", "{}"))
        end
    end)

    it("names a callback that returns the wrong thing", function()
        local ai, agent = with_update(function() return "runing" end)
        support.assert_raises('the update of "idle" returned runing', ai.tick, ai, 1)
        ai:add_instant("effect", support.nothing)
        agent:order("effect")
        support.assert_raises('the instant "effect" returned nothing', ai.tick, ai, 1)
        ai:add_input("word", support.running)
        support.load(ai, { { name = "o", behavior = "idle", require = { { input = "word" } } } })
        support.assert_raises('the input "word" gave a string', ai.tick, ai, 10)
        ai = deem.reasoner({ read_file = function() return {} end })
        support.assert_raises("read_file returned a table", ai.load_file, ai, "model.json")
    end)

    it("comes of a yield outside a coroutine of deem's", function()
        local ai = with_update(function() coroutine.yield() end)
        support.assert_raises("yield", coroutine.wrap(ai.tick), ai, 1)
        ai:tick(0)
    end)
end)
