-- Plays one round of a workload:  round.lua MODELS WORKLOAD
-- It prints the name of each side, and the ns that it took for one agent's tick.
--
-- A workload is a function that returns the world, with `frames`, `agents` and `advance(frame)`,
-- and then the sides, the loop first. A side has a `name`, a `tick` that is timed, perhaps an
-- `after_tick` that is not, and a `checksum`. The sides take turns at each frame, so that a change
-- in the machine's speed falls on all of them alike.
local folder, workload = ...

local function read(name)
    local file = assert(io.open(folder .. "/" .. name))
    local text = file:read("*a")
    file:close()
    return text
end

local world, sides = require("bench." .. workload)(read)
for frame = 0, world.frames - 1 do
    world.advance(frame)
    for _, side in ipairs(sides) do
        local start = os.clock()
        side.tick()
        side.seconds = (side.seconds or 0) + os.clock() - start
        if side.after_tick then
            side.after_tick()
        end
    end
end

local expected = tonumber(read(workload .. ".checksum"))
for _, side in ipairs(sides) do
    if side.checksum() ~= expected then
        error(("%s gave the checksum %d, not %d"):format(side.name, side.checksum(), expected))
    end
end
for _, side in ipairs(sides) do
    print(side.name, side.seconds * 1e9 / world.frames / world.agents)
end
