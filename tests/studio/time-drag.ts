// Drags a range in the page at the address that it is given, for tests/bench/dragging.py, and prints
// what each step took as JSON. A step lasts from the pointer's event until the new count is drawn.

import type {Page} from "playwright-core";
import {launch} from "./browser";

const STEP_PIXELS = 8;

/** Runs in the page. It gives the milliseconds of the next move of the pointer. */
function timeNextMove(): {time: Promise<number>} {
    const bar = document.querySelector(".effect-bar")!;
    const count = (): string | null | undefined => bar.querySelector(".headline")?.textContent;
    const before = count();
    const time = new Promise<number>((resolve) => addEventListener("pointermove", ({timeStamp}) => {
        new MutationObserver((_, observer) => {
            if (count() !== before || bar.ariaBusy === "false") {
                observer.disconnect();
                requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
            }
        }).observe(bar, {subtree: true, childList: true, characterData: true, attributes: true});
    }, {once: true, capture: true}));
    return {time};
}

async function takeGrip(page: Page): Promise<{x: number; y: number}> {
    // The plot's scale settles once it has the inputs that were met.
    await page.locator(".plot-key").waitFor();
    await page.locator(".effect-bar[aria-busy=false] .headline").waitFor();
    const box = await page.getByRole("slider", {name: "Range from"}).locator("rect, .grip-dot").boundingBox();
    const grip = {x: box!.x + box!.width / 2, y: box!.y + box!.height / 2};
    await page.mouse.move(grip.x, grip.y);
    await page.mouse.down();
    return grip;
}

async function main(address: string, steps: number): Promise<void> {
    const context = await launch();
    try {
        const page = await context.newPage();
        await page.goto(address);
        const {x, y} = await takeGrip(page);
        const profiler = await context.newCDPSession(page);
        await profiler.send("Performance.enable", {timeDomain: "threadTicks"});
        const busySeconds = async (): Promise<number> =>
            (await profiler.send("Performance.getMetrics")).metrics.find(({name}) => name === "TaskDuration")!.value;
        const start = await busySeconds();
        const times = [];
        for (let step = 1; step <= steps; step++) {
            const move = await page.evaluateHandle(timeNextMove);
            await page.mouse.move(x + step * STEP_PIXELS, y);
            times.push(await move.evaluate(({time}) => time));
        }
        console.log(JSON.stringify({times, busy: 1000 * (await busySeconds() - start) / steps}));
    } finally {
        await context.browser()?.close();
    }
}

void main(process.argv[2], Number(process.argv[3]));
