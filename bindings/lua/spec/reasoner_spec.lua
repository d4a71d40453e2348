local deem = require("deem")
local json = require("dkjson")
local support = require("spec.support")

describe("a model", function()
    it("with faults gives nil and a message, and lists them", function()
        local ai = deem.reasoner()
        support.assert_refused("bad.json:2", ai:load_text("bad.json", '{\n"profile": {}}'))
        local fault = ai:faults()[1]
        assert.same({ "bad.json", 2, 1, false }, { fault.file, fault.line, fault.column, fault.warning })
        support.assert_has(fault.message, "profile")
        support.assert_refused("absent.json", ai:load_file("absent.json"))
    end)

    it("is read through the hook, from several files, and again when one changes", function()
        local files = {
            a = '{"profiles": {"p": {"options": [{"name": "o", "behavior": "rest"}]}}}',
            b = '{"trees": {"rest": {"wait": 1}}}',
        }
        local ai = deem.reasoner({ read_file = function(path) return files[path] end })
        assert.is_true(ai:load_file("a", "b"))
        local hash = ai:model_hash()
        assert.is_false(ai:load_changes())
        files.b = "{"
        support.assert_refused("b:1", ai:load_changes())
        assert.equal(hash, ai:model_hash())
        files.b = '{"trees": {"rest": {"wait": 2}}}'
        assert.is_true(ai:load_changes())
        assert.not_equal(hash, ai:model_hash())
    end)

    it("that reads a missing input says so on stderr, unless there is a log", function()
        support.write_file("unlogged.lua", [[
            local ai = require("deem").reasoner()
            ai:load_text("m", '{"profiles": {"p": {"options": [{"name": "o", "behavior": {"wait": 1},'
                .. '"considerations": [{"input": "agent.helth"}]}]}}}')
            ai:create_agent("p")
            ai:tick(1)
        ]])
        assert.matches("^deem: .*helth", support.output_of('"$LUA" unlogged.lua'))
    end)

    it("is checked, described and has its curves evaluated", function()
        local ai = support.reasoner()
        local options = { { name = "a", behavior = "idle", weight = 0 } }
        support.load(ai, options, { curves = { half = { type = "linear", slope = 0.5 } } })
        assert.is_true(ai:check_model()[1].warning)
        assert.is_table(json.decode(ai:describe_model()).profiles)
        assert.equal(0.25, ai:evaluate_curve("half", 0.5))
        support.assert_raises("absent", ai.evaluate_curve, ai, "absent", 0)
    end)
end)

describe("an agent", function()
    it("is listed until it is destroyed, and can be read in its last callback", function()
        local last
        local ai, first = support.idler({ end_agent = function(self) last = self.board.name end })
        local entity = {}
        local second = ai:create_agent(nil, entity)
        first.board.name = "first"
        assert.equal(entity, second:self())
        assert.not_equal(first:id(), second:id())
        assert.equal(2, #ai:agents())
        first:destroy()
        assert.equal("first", last)
        assert.is_true(#ai:agents() == 1 and rawequal(ai:agents()[1], second))
        assert.is_nil(first:self())
        support.assert_raises("absent", ai.create_agent, ai, "absent")
    end)

    it("runs orders, and tells what it is doing", function()
        local ended
        local ai, agent = support.idler({ end_order = function(_, id, _, why) ended = { id, why } end })
        agent:order("idle", 9)
        ai:tick(1)
        ai:tick(0.5)
        local activity = { running = true, ordered = true, profile = "p", behavior = "idle", context_id = 9 }
        activity.seconds = 1.5
        assert.same(activity, agent:activity())
        agent:interrupt()
        assert.same({ 9, "interrupted" }, ended)
        support.assert_raises("absent", agent.order, agent, "absent")
    end)

    it("is ticked only if it is listed, and decides only within the budget", function()
        local ai, first = support.idler({ strict_budget = true })
        local second = ai:create_agent("p")
        ai:tick(1, {})
        ai:think(1, { second })
        ai:act()
        assert.same({ false, true }, { first:activity().running, second:activity().running })
        ai:set_budget(0)
        ai:tick(1)
        assert.is_false(first:activity().running)
        ai:set_budget(nil)
        ai:tick(1)
        assert.is_true(first:activity().running)
    end)

    it("is woken, and has its cooldowns cleared", function()
        local ai = support.reasoner()
        local slow = { interval = 1000, options = { { name = "high", behavior = "idle", cooldown = 100 } } }
        slow.options[2] = { name = "low", weight = 0.1, behavior = "idle" }
        support.load(ai, { { name = "o", behavior = "idle" } }, { profiles = { slow = slow } })
        local agent = ai:create_agent("slow")
        for _, step in ipairs({ "wake high", "interrupt low", "clear_cooldowns low", "wake high" }) do
            local method, option = step:match("(%S+) (%S+)")
            agent[method](agent)
            ai:tick(0.01)
            assert.equal(option, agent:activity().option)
        end
    end)

    it("draws numbers that follow from its seed", function()
        local ai = deem.reasoner()
        ai:add_instant("draw", function(self, _, call)
            self.drawn = call:random()
            return true
        end)
        local agents = {}
        for i, seed in ipairs({ 1, 1, 2 }) do
            agents[i] = ai:create_agent()
            agents[i]:set_seed(seed)
            agents[i]:order("draw")
        end
        ai:tick(1)
        assert.equal(agents[1].drawn, agents[2].drawn)
        assert.not_equal(agents[1].drawn, agents[3].drawn)
    end)

    it("explains its choice", function()
        local ai = support.reasoner({ name_context = function(_, id) return "troll" .. id end })
        ai:add_blueprint("attack", { produce_contexts = function(_, list) list:add(3) end })
        local anger = { { input = "agent.anger", range = { 0, 8 } } }
        support.load(ai, {
            { blueprint = "attack", behavior = "idle", considerations = anger },
            { name = "rest", behavior = "idle", weight = 0.5 },
        })
        local agent = ai:create_agent("p")
        agent.board.anger = 2
        local explanation = agent:explain(nil, true)
        local loser, flip = explanation.candidates[2], explanation.flips[1]
        assert.equal("rest", explanation.winner.label)
        assert.same({ "attack(troll3)", "lower_score", 0.25 }, { loser.label, loser.verdict, loser.score })
        local reading = loser.readings[1]
        assert.same({ "consideration", 2, 0.25 }, { reading.kind, reading.raw, reading.y })
        assert.equal(loser, flip.candidate)
        assert.near(4, flip.value, 0.01)
        support.assert_has(explanation.text, flip.text)
    end)
end)

if _VERSION == "Lua 5.4" then
    it("a reasoner is destroyed by <close>", function()
        local ai, agent = support.idler()
        assert(load("local _ <close> = ..."))(ai)
        assert.is_false(agent:exists())
    end)
end

describe("the annotations", function()
    it("declare the very methods that there are", function()
        local source = ""
        for _, module in ipairs({ "deem", "deem.types", "deem.definitions", "deem.coroutines" }) do
            source = source .. support.read_file(package.searchpath(module, package.path))
        end
        for _, class in ipairs({ "Reasoner", "Agent", "Contexts", "Call" }) do
            local declared, real = {}, {}
            for name in source:gmatch("\nfunction " .. class .. ":([%w_]+)") do
                declared[name] = true
            end
            for name, method in pairs(require("deem.core")[class]) do
                real[name] = type(method) == "function" or nil
            end
            assert.same(real, declared)
        end
    end)
end)
