// `node build.js FOLDER` bundles the page into FOLDER, as index.html, studio.js and studio.css.
import {copyFileSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {build} from "esbuild";

if (process.argv.length !== 3) {
    console.error("usage: node build.js FOLDER");
    process.exit(2);
}

await build({
    entryPoints: {studio: fileURLToPath(new URL("main.tsx", import.meta.url))},
    outdir: process.argv[2],
    bundle: true,
    minify: true,
    target: ["chrome120", "firefox125", "safari17"],
    logLevel: "warning",
}).catch(() => process.exit(1));
copyFileSync(new URL("index.html", import.meta.url), join(process.argv[2], "index.html"));
