local deem = require("deem")
local support = require("spec.support")

local WIDE_ID = assert(load(jit and "return 0x7123456789abcdefULL" or "return 0x7123456789abcdef"))()

describe("a board", function()
    it("gives back each kind of value", function()
        local values = {
            fraction = 0.25,
            whole = 7,
            past_a_float = 2 ^ 24 + 1,
            negative = -2 ^ 40 - 1,
            no = false,
            word = "troll",
            long = ("x"):rep(1000),
            bytes = "a\0b",
            empty = "",
            place = { x = 1, y = 2.5, z = 3 },
        }
        local board = deem.board()
        for key, value in pairs(values) do
            board[key] = value
            assert.same(value, board[key])
        end
        assert.same(values, support.table_of(board))
        assert.same(values, support.table_of(deem.board(values)))
        assert.equal("7", tostring(board.whole))
        board.place, board.id, board.nan = { 4, 5 }, WIDE_ID, 0 / 0
        assert.same({ x = 4, y = 5, z = 0 }, board.place)
        assert.is_true(board.id == WIDE_ID)
        assert.is_true(board.nan ~= board.nan)
    end)

    it("refuses what it cannot hold, and names the key", function()
        for _, value in ipairs({ print, {}, { x = 1, y = 2, health = 3 }, io.stdout }) do
            support.assert_raises('"thing" cannot hold', deem.board, { thing = value })
        end
        support.assert_raises("a key must be a string", deem.board, { 1 })
    end)

    it("is erased, copied and cleared", function()
        local board = deem.board({ a = 1, b = 2 })
        board.a, board.absent = nil, nil
        deem.copy(board, { c = 3 })
        deem.copy(board, deem.board({ b = 4 }))
        assert.same({ b = 4, c = 3 }, support.table_of(board))
        deem.clear(board)
        assert.same({}, support.table_of(board))
    end)

    it("falls back to parents, which it keeps alive", function()
        local _, agent = support.idler()
        do
            local squad = deem.board({ alarm = true })
            deem.set_parent(squad, deem.board({ weather = "rain" }))
            deem.set_parent(agent.board, squad)
        end
        support.collect()
        assert.same({ true, "rain" }, { agent.board.alarm, agent.board.weather })
        deem.set_parent(agent.board, nil)
        assert.is_nil(agent.board.alarm)
    end)

    it("can have a leader's as its parent, until the leader is destroyed", function()
        local ai, leader = support.idler()
        local follower = ai:create_agent("p")
        leader.board.goal = 5
        deem.set_parent(follower.board, leader.board)
        assert.equal(5, follower.board.goal)
        support.assert_raises("loop", deem.set_parent, leader.board, follower.board)
        support.assert_raises("a parent is", deem.set_parent, deem.board(), leader.board)
        local _, stranger = support.idler()
        support.assert_raises("a parent is", deem.set_parent, stranger.board, leader.board)
        leader:destroy()
        assert.is_nil(follower.board.goal)
    end)
end)

describe("contexts", function()
    -- Gives the score of each id, and what the winner's instance reads.
    local function play(produce)
        local ai, parameters = support.reasoner(), nil
        ai:add_blueprint("b", {
            produce_contexts = function(_, contexts) produce(contexts) end,
            produce_instance = function(_, id, call)
                parameters = support.table_of(call.parameters)
                parameters.id = id
            end,
        })
        local considerations = { { input = "context.value", range = { 0, 8192 } } }
        support.load(ai, { { blueprint = "b", behavior = "idle", considerations = considerations } })
        local agent, scores = ai:create_agent("p"), {}
        for _, candidate in ipairs(agent:query()) do
            scores[candidate.context_id] = candidate.score * 8192
        end
        ai:tick(1)
        return scores, parameters
    end

    local WAYS = {
        tables = function(contexts, values)
            for id, value in ipairs(values) do
                contexts:add(id, { value = value })
            end
        end,
        values = function(contexts, values)
            for id, value in ipairs(values) do
                contexts:add(id):set("value", value)
            end
        end,
        ["a count"] = function(contexts, values)
            contexts:add_many(#values):set_column("value", values)
        end,
        ["parts of lists"] = function(contexts, values)
            local ids = {}
            for id = 2, #values do
                ids[id - 1] = id
            end
            contexts:add_many({ 1, 99 }, 1):set_column("value", values)
            contexts:add_many(ids):set_column("value", values, 2)
        end,
    }

    for name, way in pairs(WAYS) do
        it("are written by " .. name, function()
            for _, count in ipairs({ 1, 2, 3, 4, 5, 6, 8, 9, 16, 17, 65, 4096, 4098 }) do
                local values = {}
                for id = 1, count do
                    values[id] = id + 0.5
                end
                local scores, parameters = play(function(contexts) way(contexts, values) end)
                assert.same(values, scores)
                assert.same({ id = count, value = count + 0.5 }, parameters)
            end
        end)
    end

    it("are the same for any mix of keys, types and ways to write", function()
        local seed, expected, seen = 5, {}, {}
        local function pick(list)
            seed = seed * 48271 % 2147483647
            return list[seed % #list + 1]
        end
        local shapes = { {}, { "a" }, { "a", "b" }, { "b", "a" }, { "a", "b", "c" }, { "a", "a" } }
        local function add_run(contexts, shape, odd_value)
            for _ = 1, pick({ 1, 2, 5, 5, 300 }) do
                local id, values = #expected + 1, {}
                expected[id] = values
                contexts:add(id)
                for place, key in ipairs(shape) do
                    values[key] = place == 2 and odd_value or id + place / 4
                    contexts:set(key, values[key])
                end
            end
        end
        local ai = support.reasoner()
        ai:add_blueprint("b", {
            produce_contexts = function(_, contexts)
                for _ = 1, pick({ 1, 2, 9 }) do
                    add_run(contexts, pick(shapes), pick({ false, false, true, "text", 2 ^ 40 + 1 }))
                    if pick({ true, false, false }) then
                        expected[#expected + 1] = { a = 0.5 }
                        contexts:add_many({ #expected }):set_column("a", { 0.5 })
                    end
                end
            end,
        })
        ai:add_input("look", function(_, id, call)
            seen[id] = support.table_of(call.parameters)
            return 1
        end)
        support.load(ai, { { blueprint = "b", behavior = "idle", considerations = { { input = "look" } } } })
        local agent = ai:create_agent("p")
        for _ = 1, 20 do
            agent:query()
            assert.same(expected, seen)
            expected, seen = {}, {}
        end
    end)

    it("keep every bit of an id", function()
        for _, id in ipairs({ WIDE_ID, -5, 2 ^ 53 }) do
            local _, one = play(function(contexts) contexts:add(id):set("value", 1) end)
            local _, many = play(function(list) list:add_many({ id }):set_column("value", { 1 }) end)
            assert.is_true(one.id == id and many.id == id)
        end
    end)

    it("name each mistake", function()
        for part, mistake in pairs({
            ["whole number expected"] = function(list) list:add(1.5) end,
            ["the id at 2"] = function(list) list:add_many({ 1, "troll" }) end,
            ["too many"] = function(list) list:add_many(1e12) end,
            ["the last add()"] = function(list) list:set("value", 1) end,
            ["the last add_many()"] = function(list) list:add(1):set_column("value", { 1 }) end,
            ["a number at 2"] = function(list) list:add_many(2):set_column("value", { 1 }) end,
            ["not a boolean"] = function(list) list:add_many(1):set_column("value", { true }) end,
            ["deem.Contexts expected"] = function(list) list.add(deem.board(), 1) end,
        }) do
            support.assert_raises(part, play, mistake)
        end
    end)
end)
