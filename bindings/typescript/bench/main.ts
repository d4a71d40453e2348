/** Times the package beside loops that are written by hand:  node main.js FOLDER_OF_MODELS */
import { playSkirmish } from "./skirmish.js";
import { playTargets } from "./targets.js";

await playTargets();
await playSkirmish();
