-- What the specs share.
local deem = require("deem")
local json = require("dkjson")
local assert = require("luassert")

local support = {}

function support.nothing() end

function support.running()
    return "running"
end

---Loads a model whose profile "p" has these options, as the source "model".
function support.load(ai, options, model)
    model = model or {}
    model.profiles = model.profiles or {}
    model.profiles.p = { options = options }
    assert(ai:load_text("model", json.encode(model)))
end

---A reasoner with the action "idle", which runs for ever. Its log is silent by default.
function support.reasoner(config)
    config = config or {}
    config.log = config.log or support.nothing
    local ai = deem.reasoner(config)
    ai:add_action("idle", support.running)
    return ai
end

---A reasoner with an agent that idles.
function support.idler(config)
    local ai = support.reasoner(config)
    support.load(ai, { { name = "o", behavior = "idle" } })
    return ai, ai:create_agent("p")
end

function support.assert_has(text, part)
    assert.is_string(text)
    assert.matches(part, text, 1, true)
end

---Returns the message.
function support.assert_raises(part, action, ...)
    local ok, message = pcall(action, ...)
    assert.is_false(ok)
    support.assert_has(message, part)
    return message
end

function support.assert_refused(part, result, message)
    assert.is_nil(result)
    support.assert_has(message, part)
end

function support.table_of(board)
    local values = {}
    for key, value in deem.pairs(board) do
        values[key] = value
    end
    return values
end

---Finalizers can leave more to collect.
function support.collect()
    for _ = 1, 3 do
        collectgarbage()
    end
end

---Makes garbage whose finalizer is `action`.
function support.on_collection(action)
    if newproxy then
        getmetatable(newproxy(true)).__gc = action
    else
        setmetatable({}, { __gc = action })
    end
end

function support.read_file(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

function support.write_file(path, text)
    local file = assert(io.open(path, "wb"))
    file:write(text)
    file:close()
end

---Returns all that a command of the shell prints.
function support.output_of(command)
    local pipe = assert(io.popen(command .. " 2>&1"))
    local output = pipe:read("*a")
    pipe:close()
    return output
end

return support
