-- Takes the place of the meadow's main.lua, which is then game.lua, and plays it in fixed steps:
--     love FOLDER PICTURE
require("game")
local meadow = require("meadow")

local function play(seconds, x, y)
    rawset(love.mouse, "getPosition", function()
        return x, y
    end)
    local seen = {}
    for _ = 1, seconds * 30 do
        love.update(1 / 30)
        for _, rabbit in ipairs(meadow.rabbits) do
            local option = rabbit.agent:activity().option
            seen[option or "nothing"] = true
            assert(option == "eat" or not rabbit.target, "a coroutine was not cleaned up")
        end
    end
    return seen
end

local function write_file(path, bytes)
    local file = assert(io.open(path, "wb"))
    assert(file:write(bytes))
    assert(file:close())
end

local function check_picture(path)
    local canvas = love.graphics.newCanvas()
    canvas:renderTo(function()
        love.graphics.clear(love.graphics.getBackgroundColor())
        love.draw()
    end)
    local picture = canvas:newImageData()
    write_file(path, picture:encode("png"):getString())
    local red, green = picture:getPixel(meadow.fox.x, meadow.fox.y)
    assert(red > 2 * green, "the fox is not drawn")
end

local function check_game()
    love.load()
    play(10, 800, 100)
    local seen = play(4, 300, 250)
    assert(seen.flee and seen.eat and seen.doze, "an option was never chosen")
    local meals = 0
    for _, rabbit in ipairs(meadow.rabbits) do
        meals = meals + rabbit.meals
    end
    assert(meals >= #meadow.rabbits / 2, "the rabbits go hungry")
    check_picture(arg[2])

    local model, path = love.filesystem.read("rabbit.json"), arg[1] .. "/rabbit.json"
    write_file(path, "{")
    assert(play(2, 0, 0).eat and meadow.fault:find("rabbit.json:1"), "a broken model was not shown")
    write_file(path, (model:gsub('"name": "doze",', '"name": "doze", "rank": 2,')))
    play(1, 0, 0)
    assert(not play(1, 0, 0).eat and not meadow.fault, "an edit was not loaded")
end

function love.run()
    local ok, problem = xpcall(check_game, debug.traceback)
    print(ok and "The meadow plays." or problem)
    return function()
        return ok and 0 or 1
    end
end
