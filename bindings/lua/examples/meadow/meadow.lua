-- The rules of the game: rabbits eat carrots, and run from the fox. rabbit.json says when.
local deem = require("deem")

local meadow = { width = 960, height = 400, rabbits = {}, carrots = {}, fox = { x = 0, y = 0 } }
local HOP_SPEED, RUN_SPEED, FOX_SPEED = 70, 190, 110
local SAFE_DISTANCE, SECONDS_TO_EAT, SECONDS_TO_GROW, SECONDS_TO_HUNGER = 150, 1.5, 8, 15

local ai = deem.reasoner({
    log = print,
    read_file = function(path)
        return love.filesystem.read(path)
    end,
})

local function distance(a, b)
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

-- A negative length leads away from the target.
local function step(animal, target, length)
    local angle = math.atan2(target.y - animal.y, target.x - animal.x)
    animal.x = (animal.x + math.cos(angle) * length) % meadow.width
    animal.y = (animal.y + math.sin(angle) * length) % meadow.height
end

ai:add_blueprint("eat", {
    produce_contexts = function(rabbit, contexts)
        for id, carrot in ipairs(meadow.carrots) do
            if carrot.growth >= 1 then
                contexts:add(id):set("distance", distance(rabbit, carrot))
            end
        end
    end,
})

ai:add_input("fox_distance", {
    per_agent = true,
    read = function(rabbit)
        return distance(rabbit, meadow.fox)
    end,
})

ai:add_coroutine("hop_and_nibble", function(rabbit, id, call)
    local carrot = meadow.carrots[id]
    rabbit.target = carrot
    -- However the meal ends, as when the fox comes.
    call:defer(function()
        rabbit.target = nil
    end)
    while distance(rabbit, carrot) > 12 do
        step(rabbit, carrot, HOP_SPEED * coroutine.yield())
    end
    local seconds = 0
    while seconds < SECONDS_TO_EAT do
        seconds = seconds + coroutine.yield()
    end
    carrot.growth = 0
    rabbit.meals = rabbit.meals + 1
    call.agent.board.hunger = 0
end)

ai:add_action("run_away", function(rabbit, _, call)
    step(rabbit, meadow.fox, -RUN_SPEED * call.dt)
    return distance(rabbit, meadow.fox) < SAFE_DISTANCE and "running" or "success"
end)

function meadow.load()
    assert(ai:load_file("rabbit.json"))
    local random = love.math.newRandomGenerator(1)
    for id = 1, 24 do
        local x, y = random:random(20, meadow.width - 20), random:random(20, meadow.height - 20)
        meadow.carrots[id] = { x = x, y = y, growth = 1 }
    end
    for number = 1, 12 do
        local rabbit = { x = random:random(meadow.width), y = random:random(meadow.height) }
        rabbit.meals = 0
        rabbit.agent = ai:create_agent("rabbit", rabbit)
        rabbit.agent.board.hunger = random:random()
        meadow.rabbits[number] = rabbit
    end
end

-- A file with a fault leaves the old model running.
function meadow.reload()
    local reloaded, message = ai:load_changes()
    if reloaded ~= false then
        meadow.fault = message
    end
end

function meadow.nearest_rabbit()
    local nearest = meadow.rabbits[1]
    for _, rabbit in ipairs(meadow.rabbits) do
        if distance(rabbit, meadow.fox) < distance(nearest, meadow.fox) then
            nearest = rabbit
        end
    end
    return nearest
end

function meadow.update(dt, pointer)
    step(meadow.fox, pointer, math.min(FOX_SPEED * dt, distance(meadow.fox, pointer)))
    for _, carrot in ipairs(meadow.carrots) do
        carrot.growth = math.min(1, carrot.growth + dt / SECONDS_TO_GROW)
    end
    for _, rabbit in ipairs(meadow.rabbits) do
        local board = rabbit.agent.board
        board.hunger = math.min(1, board.hunger + dt / SECONDS_TO_HUNGER)
    end
    ai:tick(dt)
end

return meadow
