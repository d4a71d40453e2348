-- A small LÖVE game. Lead the fox with the mouse, and edit rabbit.json while it runs.
local meadow = require("meadow")

local graphics = love.graphics
local HINT = "The fox follows the mouse. Edit rabbit.json while the game runs."
local COLORS = { flee = { 1, 0.85, 0.3 }, eat = { 1, 1, 1 }, doze = { 0.6, 0.7, 0.9 } }
local since_reload = 0

function love.load()
    graphics.setBackgroundColor(0.1, 0.11, 0.12)
    meadow.load()
end

function love.update(dt)
    since_reload = since_reload + dt
    if since_reload > 0.5 then
        since_reload = 0
        meadow.reload()
    end
    local x, y = love.mouse.getPosition()
    meadow.update(math.min(dt, 0.1), { x = x, y = math.min(y, meadow.height - 1) })
end

local function draw_animal(animal, size, ear_height)
    graphics.circle("fill", animal.x, animal.y, size)
    graphics.ellipse("fill", animal.x - size / 2, animal.y - size, size / 3, ear_height)
    graphics.ellipse("fill", animal.x + size / 2, animal.y - size, size / 3, ear_height)
end

local function draw_rabbit(rabbit)
    if rabbit.target then
        graphics.setColor(1, 1, 1, 0.3)
        graphics.line(rabbit.x, rabbit.y, rabbit.target.x, rabbit.target.y)
    end
    local option = rabbit.agent:activity().option
    graphics.setColor(COLORS[option] or COLORS.eat)
    draw_animal(rabbit, 8, 8)
    graphics.printf(option or "", rabbit.x - 40, rabbit.y + 9, 80, "center")
end

local function draw_scores(rabbit)
    graphics.setColor(1, 1, 1)
    graphics.circle("line", rabbit.x, rabbit.y, 26)
    graphics.print("What the ringed rabbit thinks", 20, meadow.height + 36)
    local explanation = rabbit.agent:explain()
    for place = 1, math.min(6, #explanation.candidates) do
        local candidate = explanation.candidates[place]
        local y = meadow.height + 40 + 21 * place
        graphics.setColor(1, 1, 1, candidate == explanation.winner and 1 or 0.5)
        graphics.print(candidate.label, 20, y)
        graphics.rectangle("fill", 100, y + 2, 200 * math.min(candidate.score, 1.3), 11)
        graphics.print(("%.2f   %s"):format(candidate.score, candidate.verdict_text), 380, y)
    end
end

function love.draw()
    graphics.setColor(0.2, 0.42, 0.22)
    graphics.rectangle("fill", 0, 0, meadow.width, meadow.height)
    for _, carrot in ipairs(meadow.carrots) do
        local x, y, size = carrot.x, carrot.y, 5 * carrot.growth
        graphics.setColor(1, 0.55, 0.1, carrot.growth < 1 and 0.4 or 1)
        graphics.polygon("fill", x - size, y - size, x + size, y - size, x, y + 2 * size)
    end
    for _, rabbit in ipairs(meadow.rabbits) do
        draw_rabbit(rabbit)
    end
    graphics.setColor(0.85, 0.25, 0.1)
    draw_animal(meadow.fox, 13, 6)
    draw_scores(meadow.nearest_rabbit())
    graphics.setColor(meadow.fault and { 1, 0.4, 0.4 } or { 0.7, 0.7, 0.7 })
    graphics.print(meadow.fault or HINT, 20, meadow.height + 10)
end
