local support = require("spec.support")

local MODEL = [[{"profiles": {"p": {"options": [
  {"blueprint": "attack", "behavior": {"sequence": [{"check": "context.threat"}, {"decide": "q"}]},
   "considerations": [{"input": "context.threat"}]},
  {"name": "rest", "weight": %s, "behavior": "idle"}]},
  "q": {"options": [{"name": "swing", "behavior": {"wait": 1}}]}}}]]

describe("a trace", function()
    local ai, agent

    before_each(function()
        ai = support.reasoner({
            name_context = function() return "troll" end,
            name_agent = function(self) return self.name end,
        })
        ai:add_blueprint("attack", {
            produce_contexts = function(_, list) list:add(1, { threat = 0.5, unused = 1 }) end,
        })
        assert(ai:load_text("model", MODEL:format(0.1)))
        agent = ai:create_agent("p")
        agent.name = "hero"
    end)

    it("replays in the deem command", function()
        local trace, model = os.tmpname(), os.tmpname()
        finally(function()
            os.remove(trace)
            os.remove(model)
        end)
        assert(ai:start_trace({ path = trace, full = true }))
        ai:tick(1)
        assert(ai:stop_trace())
        local function replay(weight)
            support.write_file(model, MODEL:format(weight))
            return support.output_of(('"$DEEM" replay %s %s'):format(model, trace))
        end
        support.assert_has(replay(0.1), "No change in 2 decisions")
        assert.matches("attack%(troll%) 0.5 .* rest 0.9", replay(0.9))
    end)

    it("is written to a function, with marks and names of keys, and replays here", function()
        local lines = {}
        agent:query()
        assert(ai:start_trace({ full = true, write = function(line) lines[#lines + 1] = line end }))
        ai:tick(1)
        agent:mark("rest")
        assert(ai:stop_trace())
        assert.matches('"hero".*"unused".*"want":"rest"', table.concat(lines))
        assert(ai:load_text("model", MODEL:format(0.9)))
        local changes = {}
        for _, line in ipairs(lines) do
            local replay, message = ai:replay(line)
            assert.is_nil(message)
            if replay and replay.changed then
                changes[#changes + 1] = { replay.agent_id, replay.was, replay.explanation.winner.label }
            end
        end
        assert.same({ { agent:id(), "attack(troll)", "rest" } }, changes)
        assert.is_nil(ai:replay("{"))
    end)

    it("tells its hooks of the agents that pass its filter", function()
        local heard = {}
        local trace = { filter = function(self) return self == agent end }
        for hook in ("decision act end check inner_decision inner_start inner_end"):gmatch("%S+") do
            trace["on_" .. hook] = function(self, subject, detail)
                assert.equal(agent, self)
                local name = subject.option or subject.winner and subject.winner.option or subject
                heard[hook] = name .. " " .. tostring(detail)
            end
        end
        ai:create_agent("p")
        assert(ai:start_trace(trace))
        ai:tick(1)
        ai:tick(1)
        assert.same({
            decision = "attack nil",
            act = "attack success",
            ["end"] = "attack success",
            check = "context.threat 0.5",
            inner_decision = "swing nil",
            inner_start = "swing nil",
            inner_end = "swing success",
        }, heard)
    end)

    it("goes on if another cannot start", function()
        local count = 0
        assert(ai:start_trace({ on_decision = function() count = count + 1 end }))
        for _ = 1, 2 do
            support.assert_refused("absent", ai:start_trace({ path = "absent/trace.jsonl" }))
        end
        ai:tick(1)
        assert.equal(1, count)
    end)
end)
