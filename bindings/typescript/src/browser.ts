/** The package as browsers, workers and bundlers get it. */
import { DeemError } from "./errors.js";
import type { ReasonerOptions } from "./hooks.js";
import { Reasoner } from "./reasoner.js";

export * from "./public.js";

/** Compiling as it streams would need the server to know the type of a .wasm file. */
async function compile(wasm: string | URL | undefined): Promise<WebAssembly.Module> {
  const response = await fetch(wasm ?? new URL("./deem.wasm", import.meta.url));
  const bytes = await response.arrayBuffer();
  // A development server may answer for a missing file with its index page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    const mend =
      "serve deem.wasm there, or give its address in the option `wasm`; " +
      'with Vite, set optimizeDeps: { exclude: ["deem"] }';
    throw new DeemError("missing", `${response.url} is not deem's module; ${mend}`);
  }
  return WebAssembly.compile(bytes);
}

/**
 * Makes a reasoner. `User` is the type of what the game knows each agent by.
 *
 * @example const ai = await createReasoner<Soldier>({ seed: 7 });
 */
export function createReasoner<User = void>(
  options: ReasonerOptions<User> = {},
): Promise<Reasoner<User>> {
  return Reasoner.create({ compile }, options);
}
