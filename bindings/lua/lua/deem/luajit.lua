-- What only LuaJIT needs: ids of 64 bits, and shortcuts that its compiler can follow.
local core = require("deem.core")
local ffi = require("ffi")

local getmetatable, rawget, type = getmetatable, rawget, type
local abs, cast, floor = math.abs, ffi.cast, math.floor
local HALF = 2 ^ 32

core.use_wide_ids(function(high, low)
    return ffi.new("uint64_t", high) * HALF + low
end, function(id)
    if ffi.istype("uint64_t", id) or ffi.istype("int64_t", id) then
        local bits = ffi.cast("uint64_t", id)
        return tonumber(bits / HALF), tonumber(bits % HALF)
    end
end)

-- The interpreter is slower through the FFI than through the C API.
if not jit.status() then
    return
end

-- Each shortcut handles the usual case, and leaves every other, errors too, to the function that it
-- stands in for. src/module.c has this same struct.
---@type table<string, function>
local shortcuts = ffi.cast([[const struct {
    bool (*add_many)(const void *, const int64_t *, int);
    int (*batch)(const void *);
    bool (*set_column)(const void *, uint64_t, const float *, int);
    double (*read_board)(void *, uint64_t);
    bool (*write_board)(void *, uint64_t, double);
} *]], core.shortcuts) --[[@as any]]

---The key of each name that has been used, or nil for what can be no name.
---@type table<any, ffi.cdata*?>
local keys = setmetatable({}, {
    __index = function(known, name)
        if type(name) == "string" and not name:find("\0", 1, true) then
            local key = ffi.new("uint64_t[1]")
            ffi.copy(key, core.note_key(name), 8)
            known[name] = key[0]
            return key[0]
        end
    end,
})

-- Contexts

local CAPACITY = 4096
local EXACT_LIMIT, FLOAT_LIMIT = 2 ^ 53, 2 ^ 24
local id_buffer = ffi.new("int64_t[?]", CAPACITY)
local value_buffer = ffi.new("float[?]", CAPACITY)
local quick_add_many, quick_set_column = shortcuts.add_many, shortcuts.set_column
local size_of_batch = shortcuts.batch

-- A list of contexts, as in src/contexts.c and src/backlog.h.
local BACKLOG = ffi.typeof([[struct {
    void *type, *reasoner;
    int count, room;
    struct { int64_t word; float value; bool adds; } writes[0];
} *]])

local Contexts = core.Contexts --[[@as table<string, function>]]
local add, set = Contexts.add, Contexts.set
local add_many, set_column = Contexts.add_many, Contexts.set_column

---@param value any
---@return boolean
local function is_contexts(value)
    return getmetatable(value) == "deem.Contexts"
end

---@param id any
---@return boolean
local function is_plain_id(id)
    return type(id) == "number" and floor(id) == id and abs(id) <= EXACT_LIMIT
end

---@param count any
---@return boolean
local function fits_buffer(count)
    return type(count) == "number" and count >= 0 and count <= CAPACITY and count % 1 == 0
end

---@param ids table
---@param count integer
---@return boolean
local function copy_ids(ids, count)
    for i = 1, count do
        local id = rawget(ids, i)
        if not is_plain_id(id) then
            return false
        end
        id_buffer[i - 1] = id
    end
    return true
end

---@param values table
---@param first number Where in `values` the column begins.
---@param row integer
---@return boolean
local function copy_four(values, first, row)
    local at = first + row
    local a, b = rawget(values, at), rawget(values, at + 1)
    local c, d = rawget(values, at + 2), rawget(values, at + 3)
    if type(a) ~= "number" or type(b) ~= "number" or type(c) ~= "number" or type(d) ~= "number" then
        return false
    end
    value_buffer[row], value_buffer[row + 1] = a, b
    value_buffer[row + 2], value_buffer[row + 3] = c, d
    return true
end

---@type fun(values: table, first: number, row: integer): boolean
local function copy_eight(values, first, row)
    return copy_four(values, first, row) and copy_four(values, first, row + 4)
end

---Short loops are dear, so this takes several values at a time. The last may overlap the others.
---@type fun(values: table, first: number, count: integer): boolean
local function copy_values(values, first, count)
    if count >= 8 then
        for row = 8, count - 9, 8 do
            if not copy_eight(values, first, row) then
                return false
            end
        end
        return copy_eight(values, first, 0) and copy_eight(values, first, count - 8)
    elseif count >= 4 then
        return copy_four(values, first, 0) and copy_four(values, first, count - 4)
    end
    for row = 0, count - 1 do
        local value = rawget(values, first + row)
        if type(value) ~= "number" then
            return false
        end
        value_buffer[row] = value
    end
    return true
end

---Returns false if there is no room, or if a `set` would come first.
---@type fun(contexts: deem.Contexts, adds: boolean, word: any, value: number): boolean
local function append(contexts, adds, word, value)
    local backlog = cast(BACKLOG, contexts) --[[@as any]]
    local count = backlog.count
    if count >= backlog.room or (count == 0 and not adds) then
        return false
    end
    local write = backlog.writes[count]
    write.word, write.value, write.adds = word, value, adds
    backlog.count = count + 1
    return true
end

function Contexts.add(self, id, values)
    if values == nil and is_plain_id(id) and is_contexts(self) and append(self, true, id, 0) then
        return self
    end
    return add(self, id, values)
end

function Contexts.set(self, name, value)
    local key = keys[name]
    local usual = key and type(value) == "number" and abs(value) <= FLOAT_LIMIT
    if usual and is_contexts(self) and append(self, false, key, value) then
        return self
    end
    return set(self, name, value)
end

function Contexts.add_many(self, ids, count)
    if is_contexts(self) then
        if type(ids) == "table" then
            local length = count or #ids
            local copied = fits_buffer(length) and copy_ids(ids, length)
            if copied and quick_add_many(self, id_buffer, length) then
                return self
            end
        elseif fits_buffer(ids) and quick_add_many(self, nil, ids) then
            return self
        end
    end
    return add_many(self, ids, count)
end

function Contexts.set_column(self, name, values, first)
    local key, start = keys[name], first or 1
    if key and type(values) == "table" and type(start) == "number" then
        local count = is_contexts(self) and size_of_batch(self) or -1
        local copied = count >= 0 and count <= CAPACITY and copy_values(values, start, count)
        if copied and quick_set_column(self, key, value_buffer, count) then
            return self
        end
    end
    return set_column(self, name, values, first)
end

-- Boards. No script can reach their metatables, so these are only ever given a board.

local quick_read, quick_write = shortcuts.read_board, shortcuts.write_board
local read, write = core.board_metatable.__index, core.board_metatable.__newindex

local function read_board(board, name)
    local key = keys[name]
    if key then
        local number = quick_read(board, key)
        if number == number then
            return number
        end
    end
    return read(board, name)
end

local function write_board(board, name, value)
    local key = keys[name]
    if not (key and type(value) == "number" and quick_write(board, key, value)) then
        return write(board, name, value)
    end
end

for _, metatable in ipairs({ core.board_metatable, core.shared_board_metatable }) do
    metatable.__index, metatable.__newindex = read_board, write_board
end
