local support = require("spec.support")

describe("a coroutine", function()
    local ai, agent, cleanups, steps

    local function load_model(behavior)
        support.load(ai, {
            { name = "job", blueprint = "job", behavior = behavior, resume = 5, weight = 0.5 },
            { name = "alarm", behavior = "idle", considerations = { { input = "agent.alarm" } } },
        })
    end

    local function sound_alarm(level)
        agent.board.alarm = level
        ai:tick(1)
    end

    before_each(function()
        ai, cleanups, steps = support.reasoner(), {}, 0
        local reasons = cleanups
        ai:add_blueprint("job", {
            is_legal = function(self)
                return not self.illegal
            end,
        })
        ai:add_coroutine("work", function(self, _, call)
            call:defer(function(reason)
                reasons[#reasons + 1] = reason
            end)
            while not self.last_step do
                steps = steps + 1
                coroutine.yield()
            end
            return self.last_step()
        end)
        load_model("work")
        agent = ai:create_agent("p")
        agent.board.alarm = 0
    end)

    local function finish_with(last_step)
        agent.last_step = last_step
        ai:tick(1)
    end

    -- Each way to stop, after the reason that the clean-up must hear.
    local STOPS = {
        ["ends"] = { "success", function() finish_with(support.nothing) end },
        ["returns true"] = { "success", function() finish_with(function() return true end) end },
        ["returns false"] = { "failure", function() finish_with(function() return false end) end },
        ["returns nil"] = { "failure", function() finish_with(function() return nil end) end },
        ["returns a word"] = { "failure", function()
            support.assert_raises("not true, false or nothing", finish_with, support.running)
        end },
        ["raises an error"] = { "failure", function()
            support.assert_raises("oops", finish_with, function() error("oops") end)
        end },
        ["destroys its own agent"] = { "interrupted", function()
            finish_with(function() agent:destroy() coroutine.yield() end)
        end },
        ["becomes illegal"] = { "illegal", function() agent.illegal = true ai:tick(1) end },
        ["is interrupted"] = { "interrupted", function() agent:interrupt() end },
    }
    -- These also stop one that is suspended.
    local ENDINGS = {
        ["has its agent destroyed"] = function() agent:destroy() end,
        ["has its agent discarded"] = function() agent:discard() end,
        ["loses its profile"] = function() agent:set_profile(nil) end,
        ["is reloaded away"] = function() load_model("idle") end,
        ["is restored away"] = function(snapshot) assert(ai:restore(snapshot)) end,
        ["has its reasoner destroyed"] = function() ai:destroy() end,
        ["has its reasoner collected"] = function() ai, agent = nil, nil support.collect() end,
    }

    local function check_stop(reason, stop, suspended)
        local snapshot = assert(ai:save())
        ai:tick(1)
        sound_alarm(suspended and 1 or 0)
        assert.same({}, cleanups)
        stop(snapshot)
        assert.same({ reason }, cleanups)
        if ai then
            ai:destroy()
        end
        assert.same({ reason }, cleanups)
    end

    for name, way in pairs(STOPS) do
        it("is cleaned up once if it " .. name, function()
            check_stop(way[1], way[2])
        end)
    end

    for name, stop in pairs(ENDINGS) do
        it("is cleaned up once if it " .. name, function()
            check_stop("interrupted", stop)
        end)
        it("is cleaned up once if it is suspended and " .. name, function()
            check_stop("interrupted", stop, true)
        end)
    end

    it("is cleaned up once if its suspension runs out", function()
        check_stop("interrupted", function() ai:tick(10) end, true)
    end)

    it("is cleaned up once if the game resumes it, and it destroys its agent", function()
        local thread
        finish_with(function()
            thread = coroutine.running()
            coroutine.yield()
            agent:destroy()
        end)
        assert(coroutine.resume(thread))
        assert.same({ "interrupted" }, cleanups)
    end)

    it("goes on where it was after a suspension", function()
        ai:tick(1)
        sound_alarm(1)
        assert.equal(1, steps)
        sound_alarm(0)
        assert.equal(2, steps)
        ai:destroy()
        assert.equal(1, #cleanups)
    end)

    it("begins afresh each time that a tree reaches it", function()
        load_model({ ["repeat"] = "work" })
        finish_with(support.nothing)
        ai:tick(1)
        assert.same({ "success", "success" }, cleanups)
    end)

    it("fails a save, which names it, until it has ended", function()
        ai:tick(1)
        support.assert_refused('"work"', ai:save())
        sound_alarm(1)
        support.assert_refused("coroutine", agent:save())
        ai:tick(10)
        assert.is_string(ai:save())
    end)

    it("gets each tick's dt from yield, and can keep its call", function()
        local seen = {}
        ai:add_coroutine("work", function(_, _, call)
            seen[1] = call.dt
            seen[2] = coroutine.yield()
            seen[3] = call.dt
        end)
        ai:tick(0.5)
        ai:tick(0.25)
        assert.same({ 0.5, 0.25, 0.25 }, seen)
    end)

    it("runs every clean-up, the last first, though one fails", function()
        ai:add_coroutine("work", function(_, _, call)
            for number = 1, 3 do
                call:defer(function()
                    cleanups[#cleanups + 1] = number
                    if number == 2 then
                        error("oops")
                    end
                end)
            end
        end)
        support.assert_raises("oops", ai.tick, ai, 1)
        assert.same({ 3, 2, 1 }, cleanups)
    end)

    it("is the only callback that can defer", function()
        ai:add_action("idle", function(_, _, call)
            call:defer(print)
        end)
        ai:tick(1)
        support.assert_raises("only the body of a coroutine", sound_alarm, 1)
    end)

    if _VERSION == "Lua 5.4" then
        it("has its to-be-closed variables closed once", function()
            local closable = setmetatable({}, { __close = function() steps = steps + 1 end })
            local source = "local closable = ... return function() local _ <close> = closable "
                .. "coroutine.yield() error('oops') end"
            ai:add_coroutine("work", assert(load(source))(closable))
            ai:tick(1)
            agent:interrupt()
            assert.equal(1, steps)
            ai:tick(1)
            assert.no.matches("first of", support.assert_raises("oops", ai.tick, ai, 1))
            assert.equal(2, steps)
        end)
    end
end)
