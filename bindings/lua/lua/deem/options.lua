-- Checks the tables that a script passes, so that a misspelt key is an error and not a silence.
local options = {}

---@param types table<string, string>
---@return string
local function list_keys(types)
    local keys = {}
    for key in pairs(types) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return table.concat(keys, ", ")
end

---Returns a copy of a table, or blames the caller's caller. A table with a metatable is an object
---of some class, so it may inherit its fields, and may have others.
---@param what string Names the table in an error.
---@param given any
---@param types table<string, string> The Lua types that each key may have.
---@return table<string, any>
function options.copy(what, given, types)
    if type(given) ~= "table" then
        error(("%s must be a table, not a %s"):format(what, type(given)), 3)
    end
    for key in pairs(getmetatable(given) and {} or given) do
        if not types[key] then
            local message = '%s has no key "%s"; its keys are %s'
            error(message:format(what, tostring(key), list_keys(types)), 3)
        end
    end
    local copy = {}
    for key, wanted in pairs(types) do
        local value = given[key]
        if value ~= nil and not wanted:find(type(value), 1, true) then
            error(('"%s" of %s must be a %s, not a %s'):format(key, what, wanted, type(value)), 3)
        end
        copy[key] = value
    end
    return copy
end

return options
