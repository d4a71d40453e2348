local deem = require("deem")
local support = require("spec.support")

-- In kilobytes: Lua's heap, and the whole process, which has deem's.
local function measure()
    support.collect()
    local process = support.read_file("/proc/self/status"):match("VmData:%s*(%d+)")
    return collectgarbage("count"), tonumber(process)
end

local function assert_flat(rounds, play)
    for round = 1, rounds / 10 do
        play(round)
    end
    local heap_before, process_before = measure()
    for round = 1, rounds do
        play(round)
    end
    local heap, process = measure()
    assert.is_true(heap - heap_before < 256, "the heap grew by " .. heap - heap_before)
    assert.is_true(process - process_before < 2048, "the process grew by " .. process - process_before)
end

describe("memory #slow", function()
    it("stays flat over a million ticks with agents coming and going", function()
        local ai, begun, cleaned = deem.reasoner(), 0, 0
        local function clean_up()
            cleaned = cleaned + 1
        end
        ai:add_blueprint("b", { produce_contexts = function(_, list) list:add(1):set("name", "x") end })
        ai:add_coroutine("work", function(_, _, call)
            begun = begun + 1
            call:defer(clean_up)
            for _ = 1, 5 do
                coroutine.yield()
            end
        end)
        local slow = { interval = 100, options = { { blueprint = "b", behavior = "work" } } }
        support.load(ai, { { blueprint = "b" } }, { profiles = { slow = slow } })
        local squad = deem.board()
        assert_flat(100000, function()
            local agent = ai:create_agent("slow", {})
            deem.set_parent(agent.board, squad)
            for _ = 1, 10 do
                ai:tick(0.01)
            end
            agent:destroy()
        end)
        assert.same({ 220000, 220000 }, { begun, cleaned })
    end)

    it("stays flat over orders, rollbacks and moves", function()
        local ai, agent = support.idler()
        local snapshot = assert(ai:save())
        assert_flat(20000, function(round)
            agent:order("idle", round, { text = "words" })
            assert(ai:restore_agent(agent:save())):discard()
            assert(ai:restore(snapshot))
        end)
    end)

    it("stays flat over reasoners that are left to the collector", function()
        assert_flat(1000, function(round)
            local ai, agent = support.idler()
            agent.cycle = ai
            ai:tick(1)
            if round % 20 == 0 then
                collectgarbage()
            end
        end)
    end)

    it("is not taken by a warm tick", function()
        local ai, ids, values = support.reasoner(), { 4, 5 }, { 0.5, 1 }
        ai:add_blueprint("b", {
            produce_contexts = function(self, list, call)
                list:add_many(ids):set_column("value", values):add(6):set("value", call.dt)
                return self.board.health
            end,
        })
        support.load(ai, { { blueprint = "b", behavior = "idle" } })
        ai:create_agent("p")
        local least = math.huge
        collectgarbage("stop")
        -- LuaJIT's compiler takes memory now and then.
        for _ = 1, 20 do
            local before = collectgarbage("count")
            for _ = 1, 100 do
                ai:tick(1)
            end
            least = math.min(least, collectgarbage("count") - before)
        end
        collectgarbage("restart")
        assert.equal(0, least)
    end)
end)
