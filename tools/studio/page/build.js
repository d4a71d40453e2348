// `node build.js FOLDER` bundles the page into FOLDER, as index.html, studio.js and studio.css.
import {appendFileSync, copyFileSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {build} from "esbuild";

if (process.argv.length !== 3) {
    console.error("usage: node build.js FOLDER");
    process.exit(2);
}
const folder = process.argv[2];

/** The bundled packages ship inside the command, and their licences ask that these go with them. */
function noticesOf(sources) {
    const packages = new Map(sources.flatMap((source) => {
        const [root, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source) ?? [];
        return root ? [[name, root]] : [];
    }));
    return [...packages].sort().map(([name, root]) =>
        `\n/*! ${name}\n\n${readFileSync(join(root, "LICENSE"), "utf8").trim()}\n*/\n`).join("");
}

const {metafile} = await build({
    entryPoints: {studio: fileURLToPath(new URL("main.tsx", import.meta.url))},
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    target: ["chrome120", "firefox125", "safari17"],
    logLevel: "warning",
}).catch(() => process.exit(1));
appendFileSync(join(folder, "studio.js"), noticesOf(Object.keys(metafile.inputs)));
copyFileSync(new URL("index.html", import.meta.url), join(folder, "index.html"));
