local deem = require("deem")
local support = require("spec.support")

-- Its agents count their ticks in an action's state, and show the count on their selves.
local function make_game(config)
    local ai = support.reasoner(config)
    ai:add_action("count", {
        state = { "ticks" },
        update = function(self, _, call)
            call.state.ticks = call.state.ticks + 1
            self.ticks = call.state.ticks
            return "running"
        end,
        finish = function(self, _, call)
            self.finished_as = call.agent:id()
        end,
    })
    support.load(ai, { { name = "o", behavior = "count" } })
    return ai
end

describe("a snapshot", function()
    local ai, entity, agent, squad

    before_each(function()
        ai, entity, squad = make_game(), {}, deem.board({ alarm = 1 })
        agent = ai:create_agent("p", entity)
        agent.board.name = "hero"
        deem.set_parent(agent.board, squad)
        ai:tick(1)
    end)

    local function binding_to(self)
        return {
            find_self = function(board, id)
                assert.same({ "hero", agent:id() }, { board.name, id })
                return self
            end,
            find_parent = function(found)
                assert.equal(self, found)
                return squad
            end,
        }
    end

    it("rolls back, and agents keep their tables, selves and parents", function()
        local snapshot, hash = assert(ai:save()), ai:hash()
        ai:tick(1)
        local later = ai:create_agent("p")
        assert.not_equal(hash, ai:hash())
        assert.is_true(ai:restore(snapshot))
        squad = nil
        support.collect()
        assert.equal(hash, ai:hash())
        assert.is_false(later:exists())
        assert.is_true(rawequal(agent, ai:agents()[1]))
        assert.equal(1, agent.board.alarm)
        ai:tick(1)
        assert.equal(2, entity.ticks)
    end)

    it("brings back an agent that was destroyed", function()
        local snapshot = assert(ai:save())
        agent:destroy()
        assert(ai:restore(snapshot, binding_to(entity)))
        assert.is_true(agent:exists() and agent == ai:agents()[1])
        assert.equal(entity, agent:self())
    end)

    it("is restored in another reasoner, which asks for selves and parents", function()
        local other, twin = make_game(), {}
        support.assert_refused("find_parent", other:restore(ai:save()))
        assert(other:restore(ai:save(), binding_to(twin)))
        other:tick(1)
        assert.equal(2, twin.ticks)
        assert.equal(1, other:agents()[1].board.alarm)
    end)

    it("moves one agent", function()
        local other, twin = make_game(), {}
        other:create_agent()
        local snapshot, hash = assert(agent:save()), agent:hash()
        agent:discard()
        assert.is_nil(entity.finished_as)
        support.assert_refused("find_parent", other:restore_agent(snapshot))
        local arrived = assert(other:restore_agent(snapshot, binding_to(twin)))
        assert.equal(hash, arrived:hash())
        other:tick(1)
        assert.equal(2, twin.ticks)
    end)

    it("lets callbacks use an agent that has yet to be returned", function()
        local other, twin = make_game(), {}
        support.load(other, { { name = "o", behavior = "idle" } })
        local arrived = assert(other:restore_agent(agent:save(), binding_to(twin)))
        assert.equal(arrived:id(), twin.finished_as)
    end)

    it("changes nothing if it is damaged, or a hook fails", function()
        local snapshot = assert(ai:save())
        ai:tick(1)
        local hash = ai:hash()
        assert.is_nil(ai:restore(snapshot:sub(1, -2)))
        assert.is_nil(ai:restore_agent(snapshot))
        for _, hook in ipairs({ "find_self", "find_parent" }) do
            local binding = binding_to({})
            binding[hook] = function() error("oops") end
            support.assert_raises("oops", ai.restore, ai, snapshot, binding)
            support.assert_raises("oops", ai.restore_agent, ai, agent:save(), binding)
        end
        support.assert_raises("must return", ai.restore, ai, snapshot, { find_parent = support.running })
        assert.equal(hash, ai:hash())
        assert.equal(entity, agent:self())
    end)
end)
