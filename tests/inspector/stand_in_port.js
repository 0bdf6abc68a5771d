// Stands in for Web Serial, with a program at the far end and a wire that can misbehave.
"use strict";
const { spawn } = require("node:child_process");

/** Runs in the page. */
function installPort() {
    const page = /** @type {any} */ (window);
    const port = {
        /** @type {ReadableStream | null} */
        readable: null,
        /** @type {WritableStream | null} */
        writable: null,
        getInfo: () => ({ usbVendorId: 1 }),
        async close() {},
        async open() {
            port.readable = new ReadableStream({
                start(stream) {
                    page.fromWire = (/** @type {number[]} */ bytes) => port.readable && stream.enqueue(new Uint8Array(bytes));
                    page.unplug = () => {
                        port.readable = null;
                        stream.error(new DOMException("The device has been lost.", "NetworkError"));
                    };
                },
            });
            port.writable = new WritableStream({ write: (bytes) => page.toWire([...bytes]) });
            await page.openWire();
        },
    };
    Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port, getPorts: async () => [port] } });
}

class Wire {
    /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
    board = undefined;
    isPlugged = true;
    /** One in so many writes is damaged, each way; 0 for none. */
    noise = 0;
    damaged = 0;
    seed = 1;

    /** @param {import("playwright-core").Page} page @param {string[]} command */
    constructor(page, command) {
        this.page = page;
        this.command = command;
    }

    /** @param {number} limit */
    random(limit) {
        this.seed = this.seed * 48271 % 2147483647;
        return this.seed % limit;
    }

    /** Changes or drops a digit, which nothing but a checksum would notice. @param {number[]} bytes */
    damage(bytes) {
        const at = bytes.findLastIndex((byte, index) => byte >= 48 && byte <= 57 && index > 12);
        if (!this.noise || at < 0 || this.random(this.noise) > 0)
            return bytes;
        this.damaged++;
        return bytes.toSpliced(at, 1, ...this.random(2) ? [bytes[at] ^ 1] : []);
    }

    /** @param {Buffer} data */
    deliver(data) {
        const log = this.noise && data.at(-1) === 10 ? Buffer.from("log: \xff\x00 error: 7 [\x1b[2J\r\n", "latin1") : [];
        this.page.evaluate(`fromWire(${JSON.stringify([...this.damage([...data]), ...log])})`).catch(() => {});
    }

    /** Opening the port resets the board, as it does on many. */
    async install() {
        await this.page.exposeFunction("openWire", () => {
            if (!this.isPlugged)
                throw new Error("No such device");
            this.board = spawn(this.command[0], this.command.slice(1));
            this.board.stdout.on("data", (data) => this.deliver(data));
            this.board.stdin.on("error", () => {});
        });
        await this.page.exposeFunction("toWire", (/** @type {number[]} */ bytes) => void this.board?.stdin.write(Buffer.from(this.damage(bytes))));
        await this.page.addInitScript(installPort);
    }

    async unplug() {
        this.isPlugged = false;
        this.board?.kill();
        await this.page.evaluate("unplug()");
    }
}

module.exports = { Wire };
