-- The world of the skirmish workload, as in tests/bench/skirmish_world.c. Agents and things are
-- numbered from 0, as they are there, and stats, traits and kinds from 1.
local numbers = require("bench.numbers")

local floor, sqrt, mix, top, unit = math.floor, math.sqrt, numbers.mix, numbers.top, numbers.unit
local SALT, THINGS, MOST_SEEN = 0x1000000, 768, { 30, 10, 10 }

local world = { frames = 640, agents = 200, dt = 1 / 64, fighters = {}, things = {} }
local half_second = 0

for number = 0, world.agents - 1 do
    world.fighters[number] = { number = number, stats = {}, seen = {}, ids = { {}, {}, {} } }
    for kind, ids in ipairs(world.fighters[number].ids) do
        for i = 1, MOST_SEEN[kind] do
            ids[i] = 256 * (kind - 1) + (7 * number + 5 * (i - 1)) % 256
        end
    end
end
for id = 0, THINGS - 1 do
    world.things[id] = { 0, 0, 0 }
end

local function wave(number, tick)
    local time = tick + number % 64
    local second, along = 64 * number + floor(time / 64), time % 64
    return floor((top(second) * (64 - along) + top(second + 1) * along) / 64) / 2 ^ 24
end

function world.advance(tick)
    half_second = floor(tick / 32)
    for number = 0, world.agents - 1 do
        local fighter = world.fighters[number]
        for i = 1, 12 do
            fighter.stats[i] = wave(16 * number + i, tick)
        end
        for kind, most in ipairs(MOST_SEEN) do
            local second = 64 * (4 * number + kind - 1) + floor((tick + number % 64) / 64)
            fighter.seen[kind] = mix(3 * SALT + second) % (most + 1)
        end
    end
    for id = 0, THINGS - 1 do
        local thing, first = world.things[id], 4096 + 8 * id
        for i = 1, 3 do
            thing[i] = wave(first + i - 1, tick)
        end
        thing.x, thing.y = wave(first + 3, tick), wave(first + 4, tick)
        thing.alive = mix(2 * SALT + 64 * id + floor((tick + id % 64) / 64)) % 8 ~= 0
    end
end

local things = world.things

function world.distance(fighter, id)
    local x, y = fighter.stats[1] - things[id].x, fighter.stats[2] - things[id].y
    return sqrt(x * x + y * y)
end

function world.threat(fighter, id)
    return things[id][1] * (1 - fighter.stats[3])
end

function world.in_sight(fighter, id)
    return mix(4 * SALT + 1024 * (256 * half_second + fighter.number) + id) % 2 == 1
end

function world.path(fighter, id)
    return unit(5 * SALT + 1024 * (256 * half_second + fighter.number) + id)
end

---What one side has done. `update` is the only action, and returns whether it has succeeded.
function world.new_record()
    local sums, record = {}, {}
    for number = 0, world.agents - 1 do
        sums[number] = 0
    end
    function record.update(fighter, option, id, updates)
        sums[fighter.number] = (sums[fighter.number] * 31 + 1024 * option + id + 1) % 0x100000000
        return updates == 48
    end
    function record.checksum()
        local total = 0
        for _, sum in pairs(sums) do
            total = total + sum
        end
        return total % 0x100000000
    end
    return record
end

return world
