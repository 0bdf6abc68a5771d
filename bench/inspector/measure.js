// Usage: node measure.js RACER_TUNE
// Times the page against the racer behind a line of 115,200 baud.
"use strict";
const { Designer, launchBrowser, sleep, startBridge } = require("../../tests/inspector/harness.js");

const FRAME = 1000 / 60;

/** @param {string} name @param {string} unit @param {number[]} samples */
function report(name, unit, samples) {
    const sorted = samples.toSorted((a, b) => a - b);
    const at = (/** @type {number} */ part) => sorted[Math.ceil(part * sorted.length) - 1].toFixed(2);
    console.log(`${name}, in ${unit}: median ${at(0.5)}, 95% within ${at(0.95)}, worst ${at(1)} of ${sorted.length}`);
}

/** Runs in the page: notes when the list and the first dataport's sliders have been drawn. */
function noteFirstScreen() {
    const check = () => document.querySelector(".entry b") && document.querySelector("#fields [type=range]")
        ? Object.assign(window, { firstScreen: performance.now() }) : requestAnimationFrame(check);
    check();
}

/**
 * Runs in the page. Each delay is from a move until the game has confirmed that value or a later
 * one, so it includes the way back.
 * @param {HTMLInputElement} slider @param {{moves: number, gap: number}} plan
 */
async function moveSlider(slider, { moves, gap }) {
    const { link } = eval("inspector");
    const { exchange } = link;
    /** @type {{text: string, at: number}[]} */
    const waiting = [];
    /** @type {number[]} */
    const delays = [];
    link.exchange = async (/** @type {string} */ line, /** @type {number} */ patience) => {
        const covered = waiting.findLast(({ text }) => line.endsWith(`thrust ${text}`));
        const reply = await exchange.call(link, line, patience);
        if (covered && reply.status === "done")
            delays.push(...waiting.splice(0, waiting.indexOf(covered) + 1).map(({ at }) => performance.now() - at));
        return reply;
    };
    for (let move = 0; move < moves; move++) {
        slider.value = String(0.5 + move % 100 / 100);
        waiting.push({ text: slider.value, at: performance.now() });
        slider.dispatchEvent(new Event("input"));
        await new Promise((resolve) => setTimeout(resolve, gap));
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
    if (waiting.length)
        throw new Error(`${waiting.length} moves were never confirmed. On a busy machine the race may end first.`);
    link.exchange = exchange;
    return delays;
}

/** @param {Designer} designer */
async function measureSlider(designer) {
    await designer.choose("ship/feisar");
    await designer.press("Plot speed");
    await designer.choose("feisar");
    await designer.page.fill("#search", "");
    await designer.press("go");
    await sleep(500);
    const slider = designer.line("handling.thrust").getByRole("slider");
    const inFrames = (/** @type {number[]} */ delays) => delays.map((delay) => delay / FRAME);
    report("A move in a drag", "frames", inFrames(await slider.evaluate(moveSlider, { moves: 200, gap: FRAME })));
    report("A first move, among the polls", "frames", inFrames(await slider.evaluate(moveSlider, { moves: 20, gap: 437 })));
}

async function main() {
    const browser = await launchBrowser();
    const firstScreens = [];
    for (let run = 1; run <= 5; run++) {
        const bridge = await startBridge(["--", "python3", "bench/inspector/slow_line.py", process.argv[2]]);
        try {
            const page = await browser.newPage({ bypassCSP: true });
            await page.addInitScript(noteFirstScreen);
            await page.goto(bridge.address);
            firstScreens.push(Number(await (await page.waitForFunction("window.firstScreen")).jsonValue()) / 1000);
            if (run === 5) {
                report("The first screen", "seconds", firstScreens);
                await measureSlider(new Designer(page));
            }
            await page.close();
        } finally {
            await bridge.stop();
        }
    }
    await browser.close();
}

void main();
