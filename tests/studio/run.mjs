// `node tests/studio/run.mjs BUILD [NAME...]` runs the page's tests against the programs in the folder
// BUILD: every NAME.test.ts, or those named. ONLY=PATTERN picks tests by their titles.
// They are bundled into one program, so that they share a browser and the recorded traces.
import {spawnSync} from "node:child_process";
import {readdirSync} from "node:fs";
import {createRequire} from "node:module";
import {join, resolve} from "node:path";
import {fileURLToPath} from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const top = resolve(here, "../..");
const [build, ...chosen] = process.argv.slice(2);
if (!build) {
    console.error("usage: node tests/studio/run.mjs BUILD [NAME...]");
    process.exit(2);
}

const files = chosen.length > 0 ? chosen.map((name) => `${name}.test.ts`)
    : readdirSync(here).filter((name) => name.endsWith(".test.ts"));
const program = resolve(build, "tests/studio", `${chosen.join("-") || "all"}.cjs`);
createRequire(join(top, "tools/studio/page/"))("esbuild").buildSync({
    stdin: {contents: files.map((file) => `import "./${file}";`).join("\n"), resolveDir: here},
    outfile: program,
    bundle: true,
    platform: "node",
    external: ["playwright-core"],
    sourcemap: "inline",
});

const only = process.env.ONLY ? [`--test-name-pattern=${process.env.ONLY}`] : [];
const env = {...process.env, DEEM_BUILD: resolve(build), DEEM_SOURCE: top, NODE_PATH: join(top, "node_modules")};
const run = spawnSync(process.execPath, ["--enable-source-maps", "--test-reporter=spec", ...only, program],
    {stdio: "inherit", env});
process.exit(run.status ?? 1);
