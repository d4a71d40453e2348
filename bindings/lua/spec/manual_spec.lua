local support = require("spec.support")

describe("the manual", function()
    local blocks = {}
    for language, text in support.read_file("lua.md"):gmatch("```(%a+)\n(.-)```") do
        blocks[language] = blocks[language] or {}
        table.insert(blocks[language], text)
    end

    it("shows the first program, and what it prints", function()
        support.assert_has(support.read_file("main.lua"), blocks.lua[1])
        assert.equal(blocks.text[1], support.output_of('"$LUA" main.lua'))
    end)

    it("has code that goes on from there", function()
        support.write_file("page.lua", table.concat(blocks.lua))
        assert.equal(table.concat(blocks.text), support.output_of('"$LUA" page.lua'))
    end)
end)
