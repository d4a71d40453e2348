-- A hero meets a troll and a goblin. This program says what is possible, and the JSON file that is
-- its argument says what is desirable.
local deem = require("deem")

local enemies = {
    { name = "troll", distance = 24, strength = 90, health = 14 },
    { name = "goblin", distance = 3, strength = 10, health = 7 },
}

local ai = deem.reasoner()

ai:add_blueprint("attack", {
    produce_contexts = function(_, contexts)
        for id, enemy in ipairs(enemies) do
            contexts:add(id, { distance = enemy.distance, strength = enemy.strength })
        end
    end,
    is_legal = function(_, id)
        return enemies[id].health > 0
    end,
    produce_instance = function(_, _, call)
        call.parameters.damage = 7
    end,
})

ai:add_action("strike", function(_, id, call)
    local target = enemies[id]
    target.health = target.health - call.parameters.damage
    print("  strikes the " .. target.name .. (target.health > 0 and "" or ", who dies"))
    return target.health > 0 and "running" or "success"
end)

assert(ai:load_file(arg[1] or "near.json"))
local hero = ai:create_agent("fighter")
for _ = 1, 4 do
    local scores = {}
    for i, each in ipairs(hero:query()) do
        local target = each.has_target and enemies[each.context_id].name or ""
        scores[i] = ("%s(%s) %.2f"):format(each.option, target, each.score)
    end
    print(table.concat(scores, ", "))
    ai:tick(1)
end
