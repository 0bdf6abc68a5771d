// Usage: node page_test.js BUILD BOARD_COMMAND...
// Drives the page against real games. The board's command runs the racer on an emulator.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { tmpdir } = require("node:os");
const { join, resolve } = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { Designer, eventually, launchBrowser, startBridge } = require("./harness.js");
const { Wire } = require("./stand_in_port.js");

const [build, ...boardCommand] = process.argv.slice(2);
/** @type {import("playwright-core").Browser} */
let browser;
before(async () => void (browser = await launchBrowser()));
after(() => browser.close());

/** @typedef {import("node:test").TestContext} Context */

/** @param {string} name @param {(designer: Designer, context: Context) => Promise<void>} steps */
function session(name, steps) {
    test(name, async (context) => {
        const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
        const designer = new Designer(page);
        try {
            await steps(designer, context);
            assert.deepEqual(designer.faults, []);
            assert.equal(await page.textContent("#problem-text"), "");
        } catch (error) {
            await page.screenshot({ path: join(build, `inspector-${name.replace(/\W+/g, "-")}.png`) });
            throw error;
        } finally {
            await page.close();
        }
    });
}

/** @param {Designer} designer @param {Context} context @param {string[]} words @param {NodeJS.ProcessEnv} [env] */
async function openBridge(designer, context, words, env) {
    const bridge = await startBridge(words, env);
    context.after(bridge.stop);
    await designer.page.goto(bridge.address);
    await designer.waitForState();
}

/** Runs the racer on a copy of its data, and gives a way to read all of that. @param {Designer} designer @param {Context} context @param {string[]} command */
async function openRacer(designer, context, command) {
    const folder = fs.mkdtempSync(join(tmpdir(), "racer-"));
    context.after(() => fs.rmSync(folder, { recursive: true }));
    fs.cpSync("examples/racer/data", join(folder, "data"), { recursive: true });
    const files = String(process.env.RACER_DATA).split(" ").map((file) => file.replace("examples/racer", folder));
    await openBridge(designer, context, ["--apply", `${build}/racer-tool apply`, "--pack", "base", ...files, "--", ...command], { RACER_FOLDER: folder });
    return () => files.map((file) => fs.readFileSync(file, "utf8")).join("");
}

/** @param {Designer} designer @param {() => string} readData */
async function tuneAndKeep(designer, readData) {
    const before = readData();
    await designer.choose("auricom");
    await designer.line("handling.thrust").getByRole("slider").fill("1.25");
    await designer.expectInGame("auricom handling.thrust", "1.25");
    await designer.press("Keep 1 change");
    await designer.see(".diff .added", "1.25");
    assert.equal(readData(), before);
    await designer.press("Write the files");
    await designer.see("#keep", "No changes");
    assert.equal(readData(), before.replace("1.05", "1.25"));
}

/** @param {Designer} designer */
async function watchTheRace(designer) {
    await designer.choose("ship/feisar");
    await designer.see(".doc", "Read-only");
    assert.equal(await designer.box("distance").isDisabled(), true);
    await designer.press("Plot speed");
    await designer.see(".legend", "Waiting for a frame");
    await designer.press("go");
    await designer.see(".legend output", /^0\.\d/);
    await designer.press("go");
    await designer.view("Machines");
    await designer.page.waitForSelector(".state.active[data-state=racing]");
    const shown = () => designer.page.locator(".state.active").evaluateAll((all) => all.map((each) => each.getAttribute("data-state")));
    await designer.page.locator("#instances button", { hasText: "qirex" }).click();
    await eventually(shown, JSON.parse(await designer.ask("machines ship/qirex")).state);
    await designer.view("Memory");
    await designer.see("#memory tr", /ship pool\s*([34])\s*\1\s*8/);
}

session("the racer on the host", async (designer, context) => {
    const { page } = designer;
    const readData = await openRacer(designer, context, [`${build}/racer-tune`]);

    // By keyboard alone: search, choose, and nudge a slider.
    await page.keyboard.press("/");
    await page.keyboard.type("QIR");
    await designer.see("#list-count", "3 dataports");
    await page.keyboard.press("Enter");
    await designer.see("#holders", "physics.c");
    await designer.line("handling.grip").getByRole("slider").press("ArrowRight");
    await designer.expectInGame("qirex handling.grip", "0.46");
    await designer.see(".line.changed", "grip");
    await page.keyboard.press("Control+z");
    await designer.expectInGame("qirex handling.grip", "0.45");
    await designer.see("#keep", "No changes");

    // Fifty moves in one go are merged, and are one step of undo.
    const served = () => page.evaluate("inspector.link.served");
    const servedBefore = await served();
    await designer.line("handling.thrust").getByRole("slider").evaluate((/** @type {HTMLInputElement} */ slider) => {
        for (let move = 1; move <= 50; move++) {
            slider.value = String(2 + move / 100);
            slider.dispatchEvent(new Event("input"));
        }
        slider.dispatchEvent(new Event("change"));
    });
    await designer.see("#keep", "Keep 1 change");
    assert.ok(Number(await served()) - Number(servedBefore) < 40);
    await designer.expectInGame("qirex handling.thrust", "2.5");
    await designer.press("Undo");
    await designer.expectInGame("qirex handling.thrust", "1.1");
    await designer.press("Redo");
    await designer.expectInGame("qirex handling.thrust", "2.5");

    await designer.type("handling.drag", "7");
    await designer.line("handling.drag").getByText("7 is out of range").waitFor();
    await designer.view("Compare");
    await page.getByRole("button", { name: "grip" }).click();
    await eventually(() => page.locator("#compare tbody th").allTextContents(), ["qirex", "auricom", "feisar"]);
    await designer.view("Edit");

    // A typed change counts too, and a page that is loaded again asks first and then remembers.
    await designer.run("set feisar hull cruiser");
    await designer.see("#keep", "Keep 2 changes");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
    await page.reload();
    assert.equal(await asked, "beforeunload");
    await designer.waitForState();
    await designer.run("help go");
    await designer.see("#log", "runs the race");
    await designer.run("quit");
    await designer.press("Start again");
    await designer.see("#lost", "lost 2 changes");
    await designer.press("Replay");
    await designer.expectInGame("feisar hull", '"cruiser"');
    await designer.choose("qirex");
    await designer.press("Revert handling.thrust");
    await designer.choose("feisar");
    await designer.press("Revert 1 change");
    await designer.see("#keep", "No changes");
    assert.equal(await designer.ask("tweaks base"), "{}");

    await tuneAndKeep(designer, readData);
    await watchTheRace(designer);
    // Running has made the game load the edited files, and that loses nothing.
    assert.equal(await page.isVisible("#lost"), false);
    await designer.expectInGame("auricom handling.thrust", "1.25");
});

session("the racer on a board", async (designer, context) => {
    await tuneAndKeep(designer, await openRacer(designer, context, boardCommand));
    await watchTheRace(designer);
});

session("the greenhouse from disk, by Web Serial on a noisy wire", async (designer) => {
    const { page } = designer;
    const wire = new Wire(page, [`${build}/greenhouse`]);
    await wire.install();
    try {
        await page.goto(pathToFileURL(resolve("port/inspector/page/index.html")).href);
        await page.locator("#welcome").getByRole("button").click();
        await designer.waitForState();
        await designer.see("#edit-head", "baked into ROM");

        wire.noise = 6;
        await designer.choose("settings/vents");
        await designer.see(".unit", "C");
        await designer.type("shut_at", "35.5");
        await designer.line("shut_at").getByText("must be below open_at").waitFor();
        await designer.type("open_at", "41.25");
        await designer.type("shut_at", "35.5");
        await designer.see("#keep", "Keep 2 changes");
        for (let reads = 0; reads < 10 || wire.damaged < 6; reads++)
            assert.equal(await designer.ask("get settings/vents"), '{"shut_at":35.5,"open_at":41.25,"sensor_offset":0}');
        wire.noise = 0;
        await designer.choose("outputs");
        await designer.press("Plot loops");
        await designer.see(".legend output", /\d/);

        // One at a time, the check across fields would refuse the first of the two.
        await wire.unplug();
        await designer.waitForState("down");
        wire.isPlugged = true;
        await designer.see("#lost", "lost 2 changes");
        await designer.press("Replay");
        await designer.expectInGame("settings/vents shut_at", "35.5");
        await eventually(() => designer.ask("watch"), "outputs loops");

        await designer.run("set settings/radio password sesame");
        await designer.see(".typed", "password …");
        await designer.see(".logged", "log:");
        assert.doesNotMatch(await page.content(), /sesame/);
        await page.click("#keep");
        const [download] = await Promise.all([page.waitForEvent("download"), designer.press("Download changes.txt")]);
        assert.match(fs.readFileSync(await download.path(), "utf8"), /^set vents:settings\/vents shut_at 35.5$/m);
        await designer.press("Mark as kept");
        await designer.see("#keep", "No changes");
    } finally {
        wire.board?.kill();
    }
});

session("every shape, awkward text and a crowd", async (designer, context) => {
    const { page } = designer;
    await openBridge(designer, context, ["--", `${build}/tests/inspector/zoo`]);
    await designer.see("#list-count", "2,005 dataports");
    await page.press("#list", "End");
    await designer.see("#edit-head h2", "<b>x</b>");
    assert.ok(await page.locator(".entry").count() < 20);
    assert.ok(Number(await page.evaluate("inspector.browser.pages.size")) <= 6);

    const crate = String.raw`"<b>x</b> \"y\"\nquit @1=0"`;
    const odd = String.raw`["a \"b\".<i>"]`;
    await designer.see(".doc", "<img src=x");
    assert.equal(await page.locator("main :is(img, u, i), main h2 b").count(), 0);
    assert.equal(await designer.box("broken").inputValue(), "not a number");
    await designer.type(odd, "9");
    await designer.expectInGame(`${crate} ${odd}`, "9");
    await designer.line("cargo").getByRole("combobox").selectOption("weapon");
    await designer.type("cargo.damage", "12");
    await designer.expectInGame(`${crate} cargo`, '{"_type":"weapon","mass":0,"damage":12}');
    await designer.type("pin", "swordfish");
    await designer.line("pin").locator(".error", { hasText: /./ }).waitFor();
    await designer.type("pin", "sesame");
    await designer.line("pin").locator(".error").waitFor({ state: "hidden" });
    assert.doesNotMatch(await page.content() + await page.evaluate("JSON.stringify([sessionStorage, [...inspector.game.known]])"), /hunter2|swordfish|sesame/);

    await designer.press("arms/");
    await designer.press("2/");
    await designer.see("#list-count", "500 dataports");
    await designer.press("‹ arms/2/");
    await designer.press("‹ arms/");

    await designer.choose("all");
    const long = `"é\\😀 ${"long ".repeat(40)}\nquit\n\t\x7f\x1b[A `;
    await designer.type("text", long);
    await eventually(async () => JSON.parse(await designer.ask("get all text")), long);
    await designer.type("u64", "18446744073709551614");
    await designer.box("u64").press("ArrowUp");
    await designer.expectInGame("all u64", "18446744073709551615");
    await designer.line("flag").getByRole("switch").check();
    await designer.line("roles").getByLabel("escort").check();
    await designer.type("colour", "#102030");
    for (const key of ["10", "__proto__", "2"]) {
        await designer.type("scores", key);
        await designer.see(".label", key);
    }
    await designer.type('scores["2"]', "5");
    await designer.expectInGame("all scores", '{"10":0,"__proto__":0,"2":5}');
    await designer.press('Remove scores["10"]');
    await designer.expectInGame("all scores", '{"__proto__":0,"2":5}');
    await designer.press("Add to children");
    await designer.expand("children[0]");
    await designer.line("children[0].hull").getByRole("combobox").selectOption("cruiser");
    await designer.expectInGame("all children[0].hull", '"cruiser"');
    assert.match(await designer.ask("get all"), /^\{"flag":true.*"roles":\["escort"\],"colour":"#102030"/);

    await designer.choose("dart");
    await designer.press("Add to guns");
    await designer.type("guns[0]", "laser");
    await designer.expectInGame("dart guns", '["laser"]');
    await designer.line("guns[0]").getByRole("link").click();
    await designer.see("#edit-head h2", "laser");

    await designer.choose("rope");
    const plain = await designer.ask("get rope");
    await designer.line("durability").getByRole("checkbox").check();
    await designer.type("durability", "3");
    await designer.line("spawn").getByRole("checkbox").check();
    await designer.type("spawn.y", "1.5");
    await designer.line("bias").getByRole("slider").fill("-8");
    await designer.type("resist.ice", "-4");
    await designer.type("cell.y", "6");
    await designer.line("effect").getByRole("combobox").selectOption("burn");
    await designer.type("effect.heat", "2.5");
    await designer.press("Add to tiles");
    await designer.type("tiles[0]", "1");
    await designer.press("Add to tiles");
    await designer.press("Move tiles[1] up");
    await designer.type("extra", '{"a": [1.50]}');
    await designer.expectInGame("rope extra", '{"a":[1.50]}');
    assert.deepEqual(JSON.parse(await designer.ask("get rope")), {
        ...JSON.parse(plain), durability: 3, spawn: { x: 0, y: 1.5 }, bias: -8, resist: { fire: 0, ice: -4, shock: 0 },
        cell: [0, 6], effect: { kind: "burn", seconds: 0, heat: 2.5 }, tiles: "AAAAAAEAAAA=", extra: { a: [1.5] },
    });

    // The bridge has no files for this pack, so the patch is offered as one.
    await page.click("#keep");
    const [download] = await Promise.all([page.waitForEvent("download"), designer.press("Download tweaks.json")]);
    assert.equal(JSON.parse(fs.readFileSync(await download.path(), "utf8")).rope.bias, -8);
    page.once("dialog", (dialog) => dialog.accept());
    await designer.press("Revert all");
    await designer.see("#keep", "No changes");
    assert.equal(await designer.ask("get rope"), plain);
});
