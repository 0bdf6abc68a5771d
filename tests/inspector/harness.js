// Starting Chromium and the bridge, and the few moves on the page that every test makes.
"use strict";
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { deepStrictEqual } = require("node:assert");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Page */

const PATIENCE = 30000;

function launchBrowser() {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
        args: ["--disable-gpu", "--disable-quic"],
    });
}

/** @param {string[]} words @param {NodeJS.ProcessEnv} env */
async function startBridge(words, env = {}) {
    const bridge = spawn("python3", ["port/inspector/bridge.py", ...words], { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(bridge, "exit");
    const [line] = await Promise.race([once(createInterface(bridge.stdout), "line"), ended]);
    return { address: String(line).replace("Open ", ""), stop: () => (bridge.kill(), ended) };
}

/** Polls until `read` gives what is expected. @param {() => unknown} read @param {unknown} expected */
async function eventually(read, expected) {
    for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
        const found = await read();
        try {
            return deepStrictEqual(found, expected);
        } catch (error) {
            if (Date.now() > end)
                throw error;
        }
    }
}

/** The page, as a designer uses it. */
class Designer {
    /** @param {Page} page */
    constructor(page) {
        this.page = page;
        /** @type {string[]} */
        this.faults = [];
        page.setDefaultTimeout(PATIENCE);
        page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    }

    /** @param {string} state */
    waitForState(state = "ready") {
        return this.page.waitForSelector(`body[data-state=${state}]`);
    }

    /** @param {string} selector @param {string | RegExp} text */
    see(selector, text) {
        return this.page.locator(selector, { hasText: text }).first().waitFor();
    }

    /** @param {string} name */
    press(name) {
        return this.page.getByRole("button", { name, exact: true }).first().click();
    }

    /** @param {string} name */
    view(name) {
        return this.page.getByRole("tab", { name }).click();
    }

    /** @param {string} name */
    async choose(name) {
        await this.page.fill("#search", name.split("\n")[0]);
        await this.page.locator("#list").getByTitle(name, { exact: true }).click();
        await this.page.locator("#fields .row").first().waitFor({ state: "attached" });
    }

    /** @param {string} path */
    line(path) {
        return this.page.locator(`.row[data-path=${JSON.stringify(path)}] > .line`);
    }

    /** @param {string} path */
    box(path) {
        return this.line(path).locator("textarea, input:not([type=range], [type=checkbox])");
    }

    /** @param {string} path @param {string} text */
    async type(path, text) {
        await this.box(path).fill(text);
        await this.box(path).press("Enter");
    }

    /** @param {string} path */
    async expand(path) {
        const twist = this.line(path).locator(".twist");
        if (await twist.getAttribute("aria-expanded") !== "true")
            await twist.click();
    }

    /** Asks the game itself, past all that the page shows. @param {string} command @returns {Promise<string>} */
    ask(command) {
        return this.page.evaluate(`inspector.link.request(${JSON.stringify(command)}).then((lines) => lines.join("\\n"), causeOf)`);
    }

    /** @param {string} target @param {string} json */
    expectInGame(target, json) {
        return eventually(() => this.ask(`get ${target}`), json);
    }

    /** @param {string} command */
    async run(command) {
        await this.view("Console");
        await this.page.fill("#line", command);
        await this.page.press("#line", "Enter");
    }
}

module.exports = { Designer, eventually, launchBrowser, sleep, startBridge };
