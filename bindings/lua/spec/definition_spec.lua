local deem = require("deem")
local support = require("spec.support")

describe("a definition", function()
    local ai
    before_each(function()
        ai = support.reasoner()
    end)

    it("is refused at the script's line, with the cause", function()
        for part, mistake in pairs({
            ['no key "is_lega"'] = function() ai:add_blueprint("b", { is_lega = print }) end,
            ["must be a function, not a number"] = function() ai:add_action("a", { update = 1 }) end,
            ["update must be a function"] = function() ai:add_action("a", {}) end,
            ["list of names"] = function() ai:add_action("a", { update = print, state = { n = 0 } }) end,
            ["name must be a string"] = function() ai:add_blueprint({}) end,
            ["read_column"] = function() ai:add_input("i", {}) end,
            ['"idle"'] = function() ai:add_instant("idle", print) end,
            ["same keys"] = function() ai:add_action("idle", { update = print, start = print }) end,
            ['no key "sead"'] = function() deem.reasoner({ sead = 1 }) end,
        }) do
            assert.matches("^[^:]*definition_spec.lua:", support.assert_raises(part, mistake))
        end
    end)

    it("may inherit its functions from a class", function()
        local class = { update = function() return "success" end }
        ai:add_action("act", setmetatable({ own = 1 }, { __index = class }))
        local agent = ai:create_agent()
        agent:order("act")
        ai:tick(1)
        assert.is_false(agent:activity().running)
    end)

    it("outlives every reference of the script's", function()
        local count = 0
        ai:add_instant("count", function()
            count = count + 1
            return true
        end)
        ai:create_agent(nil, {}):order("count")
        support.collect()
        ai:tick(1)
        assert.equal(1, count)
    end)

    it("is replaced while its action runs, which keeps its state", function()
        local seen = {}
        local function add_counter(step)
            ai:add_action("count", {
                state = { "other", "total" },
                update = function(_, _, call)
                    call.state.total = call.state.total + step
                    seen[#seen + 1] = call.state.total + call.state.other
                    support.assert_raises('"totl"', function() return call.state.totl end)
                    return "running"
                end,
            })
        end
        add_counter(1)
        ai:create_agent():order("count")
        ai:tick(1)
        add_counter(0.5)
        ai:tick(1)
        assert.same({ 1, 1.5 }, seen)
    end)

    it("shares one call of a producer, also when that is replaced", function()
        local calls = {}
        local function add_blueprints(id, names)
            local function produce(_, contexts)
                calls[#calls + 1] = id
                contexts:add(id)
            end
            for _, name in ipairs(names) do
                ai:add_blueprint(name, { produce_contexts = produce })
            end
        end
        add_blueprints(1, { "a", "b" })
        support.load(ai, { { blueprint = "a" }, { blueprint = "b" } })
        local agent = ai:create_agent()
        assert.equal(2, #agent:query("p"))
        add_blueprints(2, { "b", "a" })
        assert.equal(2, #agent:query("p"))
        assert.same({ 1, 2 }, calls)
        add_blueprints(3, { "a" })
        support.assert_raises("must go on sharing", add_blueprints, 4, { "b" })
    end)

    it("can be added by the resolve hook", function()
        local asked = {}
        ai = deem.reasoner({
            resolve = function(reasoner, kind, name)
                asked[name] = kind
                local add = kind == "leaf" and reasoner.add_action or reasoner.add_input
                add(reasoner, name, support.running)
            end,
        })
        support.load(ai, { { name = "o", behavior = "run", require = { { input = "fear" } } } })
        assert.same({ run = "leaf", fear = "input" }, asked)
    end)

    it("of an input gives the default for nil, and takes booleans", function()
        ai:add_input("one", function(self) return self.value end)
        ai:add_input("many", { read_column = function(selves, _, out) out[1] = selves[1].value end })
        local considerations = { { input = "one", default = 0.5 }, { input = "many", default = 0.5 } }
        support.load(ai, { { name = "o", considerations = considerations } })
        local agent = ai:create_agent()
        agent.value = true
        assert.equal(1, agent:query("p")[1].score)
        agent.value = nil
        assert.equal(0.25, agent:query("p")[1].score)
    end)
end)

describe("a call", function()
    it("tells of the agent, the instance and the one around it", function()
        local ai, entity, seen = support.reasoner(), {}, nil
        ai:add_blueprint("outer", {
            produce_contexts = function(_, contexts) contexts:add(7, { room = "hall" }) end,
        })
        ai:add_blueprint("inner", {
            produce_instance = function(_, _, call)
                support.assert_raises("absent", call.set_behavior, call, "absent")
                call:set_behavior("look")
            end,
        })
        ai:add_action("look", function(self, id, call)
            seen = {
                self == entity and call.agent == entity.agent,
                id, call.dt, call.option, support.table_of(call.parameters),
                call.outer.context_id, call.outer.parameters.room, call.outer.outer == nil,
            }
            return "running"
        end)
        local inner = { options = { { blueprint = "inner", behavior = "idle", args = { speed = 2 } } } }
        local outer = { blueprint = "outer", behavior = { decide = "q" } }
        support.load(ai, { outer }, { profiles = { q = inner } })
        entity.agent = ai:create_agent("p", entity)
        ai:tick(0.5)
        assert.same({ true, 0, 0.5, "inner", { speed = 2, room = "hall" }, 7, "hall", true }, seen)
        assert.same({ { "decide", "inner", "look" } }, entity.agent:paths())
    end)
end)
