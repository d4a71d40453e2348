-- The source of every workload's numbers, as in tests/bench/bench.h.
local numbers = {}

-- Neither interpreter can read the other's version.
local MIX = jit and [[
    local bit = require("bit")
    local xor, shift_right, shift_left, wrap = bit.bxor, bit.rshift, bit.lshift, bit.tobit
    return function(x)
        x = xor(x, shift_right(x, 16))
        x = wrap(x * 0x352d + shift_left(x * 0x7feb, 16))
        x = xor(x, shift_right(x, 15))
        x = wrap(x * 0xa68b + shift_left(x * 0x846c, 16))
        return xor(x, shift_right(x, 16)) % 2 ^ 32
    end
]] or [[
    return function(x)
        x = (x ~ x >> 16) * 0x7feb352d & 0xffffffff
        x = (x ~ x >> 15) * 0x846ca68b & 0xffffffff
        return x ~ x >> 16
    end
]]

local mix = assert(load(MIX))()
numbers.mix = mix

---The top 24 bits of `mix`.
function numbers.top(index)
    local mixed = mix(index)
    return (mixed - mixed % 256) / 256
end

function numbers.unit(index)
    return numbers.top(index) / 2 ^ 24
end

return numbers
