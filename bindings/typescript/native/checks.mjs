// Prints C that holds TypeScript to the headers: a static assertion for each number of layout.js.
//     node checks.mjs PATH/TO/layout.js
import process from "node:process";
import { pathToFileURL } from "node:url";

const { constants, enums, structs } = await import(pathToFileURL(process.argv[2]).href);

const lines = ['#include "glue.h"'];
const assert = (expression, value) =>
  lines.push(`_Static_assert(${expression} == ${value}, "src/layout.ts is wrong");`);

for (const [type, fields] of Object.entries(structs)) {
  for (const [field, value] of Object.entries(fields)) {
    assert(field === "sizeof" ? `sizeof(${type})` : `offsetof(${type}, ${field})`, value);
  }
}
for (const [prefix, members] of Object.entries(enums)) {
  for (const [value, member] of members.entries()) {
    if (member !== undefined) {
      assert(prefix + member.replace(/[A-Z]/g, "_$&").toUpperCase(), value);
    }
  }
}
for (const [name, value] of Object.entries(constants)) {
  assert(name, value);
}
process.stdout.write(`${lines.join("\n")}\n`);
