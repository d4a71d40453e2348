-- Times deem beside loops written in Lua:  main.lua MODELS [ROUNDS]
--
-- Each round has a process of its own. LuaJIT compiles worse code for a closure that is made again
-- and again, so later rounds would otherwise slow the loops as no game does.
local folder, rounds = assert(arg[1], "name the folder of the models"), tonumber(arg[2]) or 5

local function median(values)
    table.sort(values)
    return (values[math.ceil(#values / 2)] + values[math.floor(#values / 2) + 1]) / 2
end

local function play_round(workload)
    local pipe = assert(io.popen(("%q bench/round.lua %q %s"):format(arg[-1], folder, workload)))
    local sides = {}
    for name, time in pipe:read("*a"):gmatch("([^\n]*)\t(%S+)") do
        sides[#sides + 1] = { name = name, time = tonumber(time) }
    end
    pipe:close()
    assert(#sides > 0, "a round of " .. workload .. " failed")
    return sides
end

for _, workload in ipairs({ "targets", "skirmish" }) do
    local played = {}
    for round = 1, rounds do
        played[round] = play_round(workload)
    end
    for place = 2, #played[1] do
        local ratios, loop_times, times = {}, {}, {}
        for round, sides in ipairs(played) do
            loop_times[round], times[round] = sides[1].time, sides[place].time
            ratios[round] = sides[1].time / sides[place].time
        end
        print(("%s %s %.2f  loop %.0f ns, deem %.0f ns per agent"):format(
            jit and "LuaJIT" or _VERSION, played[1][place].name,
            median(ratios), median(loop_times), median(times)))
    end
end
