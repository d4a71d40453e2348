/** Shows the game, with each fighter's scores, and loads the model again as it is edited. */
import { DeemError, type ExplainedCandidate } from "deem";
import { advance, createGame, type Fighter, fighters } from "./game.js";

const TICK = 1 / 60;

function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  return within.querySelector(selector) as T;
}

const editor = find<HTMLTextAreaElement>("#model");
const playing = find<HTMLInputElement>("#playing");
const ai = await createGame();
let seconds = 0;

function drawFigure({ name, x, y, health, fullHealth, victim, agent }: Fighter): void {
  const figure = find(`#field .${name}`);
  const aim = victim ? Math.atan2(victim.y - y, victim.x - x) : 0;
  figure.style.cssText = `translate: ${x}px ${y}px; --health: ${health / fullHealth}; --aim: ${aim}rad`;
  figure.classList.toggle("striking", !!victim);
  figure.classList.toggle("down", !agent);
}

function rowOf({ label, score, verdict }: ExplainedCandidate): HTMLElement {
  const row = document.createElement("li");
  row.className = verdict;
  row.style.setProperty("--score", String(Math.min(score, 1)));
  row.dataset.score = score.toFixed(2);
  row.textContent = label;
  return row;
}

function draw(): void {
  find("#clock").textContent = `${seconds.toFixed(1)} s`;
  for (const fighter of fighters) {
    drawFigure(fighter);
    const candidates = fighter.agent?.explain().candidates ?? [];
    find(`#scores .${fighter.name} ol`).replaceChildren(...candidates.map(rowOf));
  }
}

function play(ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) {
    advance(ai, TICK);
    seconds += TICK;
  }
  draw();
}

/** While the text has faults, the last good model plays on. */
function loadModel(): void {
  try {
    ai.load(editor.value, "model.json");
    find("#faults").textContent = "";
    draw();
  } catch (error) {
    if (!(error instanceof DeemError)) {
      throw error;
    }
    find("#faults").textContent = error.message;
  }
}

/** Ticks have a fixed length, so that the fight is the same at any frame rate. */
function animate(playedUntil: number): void {
  requestAnimationFrame((now) => {
    const ticks = Math.floor((now - playedUntil) / (1000 * TICK));
    animate(playedUntil + 1000 * TICK * ticks);
    if (playing.checked && ticks > 0) {
      play(Math.min(ticks, 10));
    }
  });
}

editor.value = await (await fetch("model.json")).text();
editor.addEventListener("input", loadModel);
find("#step").addEventListener("click", () => play(1 / TICK));
playing.checked = !matchMedia("(prefers-reduced-motion)").matches;
loadModel();
play(1);
animate(performance.now());
