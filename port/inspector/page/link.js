// Requests and replies over a slow, noisy line: one in flight, numbered, and checked both ways.
"use strict";

/** The game understood the request, and said no. */
class Refusal extends Error {}
/** The request or its reply did not get through. */
class LineFault extends Error {}

const PATIENCE = 1200;
/** "@ 99 65535 " and a piece's "?put 99999 99999 |". */
const REQUEST_HEAD = 11;
const PIECE_HEAD = 18;

/** CRC-16/CCITT-FALSE. @param {string} bytes a byte in each letter */
function checksum(bytes) {
    let sum = 0xffff;
    for (const letter of bytes) {
        sum ^= letter.charCodeAt(0) << 8;
        for (let bit = 0; bit < 8; bit++)
            sum = (sum << 1 ^ (sum >> 15) * 0x1021) & 0xffff;
    }
    return sum;
}

/** @param {Uint8Array} bytes */
const bytesAsLetters = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
/** @param {string} letters */
const lettersAsBytes = (letters) => Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
/** @param {string} letters */
const decodeLetters = (letters) => new TextDecoder().decode(lettersAsBytes(letters));

/**
 * @typedef {object} RequestOptions
 * @property {boolean} [isUrgent] a person is waiting, so it goes before the polls
 * @property {string} [mergeKey] it replaces a waiting request that has the same key
 * @property {boolean} [runsOnce] it may not be repeated, and may take long
 * @typedef {RequestOptions & {line: string, done: PromiseWithResolvers<string[]>}} Job
 */

class Link {
    /** @type {Job[]} */
    queue = [];
    /** @type {{id: number, body: string, touch: () => void, end: (status: string) => void} | undefined} */
    flight = undefined;
    /** @type {Transport | undefined} */
    transport = undefined;
    isBusy = false;
    lineSize = 64;
    // A page that is loaded again must not take the last one's reply for its own.
    lastId = Math.floor(Math.random() * 99);
    served = 0;
    unfinished = "";
    /** A line that is no reply: the game's log, or a sample. @type {(line: string) => void} */
    onLine = () => {};
    onRestart = () => {};
    onSilence = () => {};

    /** @param {Transport | undefined} transport */
    use(transport) {
        this.transport = transport;
        this.unfinished = "";
        this.flight?.end("silent");
    }

    /** @param {Uint8Array} bytes */
    receive(bytes) {
        const lines = (this.unfinished + bytesAsLetters(bytes)).split("\n");
        this.unfinished = lines.pop()?.slice(-(1 << 24)) ?? "";
        for (const line of lines)
            this.takeLine(line.replace(/\r+$/, ""));
        if (this.flight && this.unfinished.includes(`@${this.flight.id} `))
            this.flight.touch();
    }

    /** @param {string} line */
    takeLine(line) {
        const flight = this.flight;
        // The first mark on a line counts: a prompt or noise may come before it, and any text after.
        const mark = /@(\d\d?)([ =])|@ \d+ \d+ /.exec(line);
        const isRecent = !mark?.[1] || (this.lastId - Number(mark[1]) + 99) % 99 < 6;
        if (!mark || !isRecent) {
            this.onLine(decodeLetters(line));
            return;
        }
        if (!flight || Number(mark[1]) !== flight.id)
            return;
        const rest = line.slice(mark.index + mark[0].length);
        flight.touch();
        if (mark[2] === " ") {
            flight.body += `${rest}\n`;
            return;
        }
        const [status, served, sum] = rest.split(" ");
        if (Number(sum) !== checksum(`${flight.body}${status} ${served} `)) {
            flight.end("garbled");
            return;
        }
        if (Number(served) <= this.served)
            this.onRestart();
        this.served = Number(served);
        flight.end(["done", "refused", "unread"][Number(status)]);
    }

    /** @param {string} letters */
    write(letters) {
        this.transport?.send(lettersAsBytes(letters)).catch(() => this.flight?.end("silent"));
    }

    /** @param {string} letters @param {number} patience @returns {Promise<{status: string, body: string}>} */
    exchange(letters, patience) {
        const id = this.lastId = this.lastId % 99 + 1;
        return new Promise((resolve) => {
            let timer = 0;
            const flight = this.flight = {
                id,
                body: "",
                touch() {
                    clearTimeout(timer);
                    timer = window.setTimeout(flight.end, patience, "silent");
                },
                end: (/** @type {string} */ status) => {
                    clearTimeout(timer);
                    this.flight = undefined;
                    resolve({ status, body: decodeLetters(flight.body) });
                },
            };
            flight.touch();
            this.write(`@ ${id} ${checksum(letters)} ${letters}\n`);
        });
    }

    /** A line that is too long for the console goes in pieces. @param {Job} job */
    async attempt(job) {
        const letters = bytesAsLetters(new TextEncoder().encode(job.line));
        const patience = job.runsOnce ? 10 * PATIENCE : PATIENCE;
        if (letters.length <= this.lineSize - REQUEST_HEAD)
            return this.exchange(letters, patience);
        const room = Math.max(this.lineSize - REQUEST_HEAD - PIECE_HEAD, 1);
        for (let at = 0; ; at += room) {
            const reply = await this.exchange(`?put ${letters.length} ${at} |${letters.slice(at, at + room)}`, patience);
            if (reply.status !== "done" || at + room >= letters.length)
                return reply;
        }
    }

    /** @param {Job} job */
    async perform(job) {
        for (let silences = 0, tries = 0; this.transport && silences < 2 && tries < 6; tries++) {
            const { status, body } = await this.attempt(job);
            const lines = body.split("\n").slice(0, -1);
            if (status === "done")
                return lines;
            if (status === "refused")
                throw new Refusal(lines.filter((line) => line.startsWith("error: ")).map((line) => line.slice(7)).join("\n"));
            // A line feed ends whatever noise has left in the console's line.
            if (status === "silent") {
                silences++;
                this.write("\n");
            }
            if (job.runsOnce && status !== "unread")
                throw new LineFault("The reply was lost, so the command may or may not have run");
        }
        this.onSilence();
        for (const waiting of this.queue.splice(0))
            waiting.done.reject(new LineFault("The game does not answer"));
        throw new LineFault("The game does not answer");
    }

    async drain() {
        this.isBusy = true;
        for (let job; (job = this.queue.shift());)
            await this.perform(job).then(job.done.resolve, job.done.reject);
        this.isBusy = false;
    }

    /** Gives the lines of the reply. @param {string} line @param {RequestOptions} options @returns {Promise<string[]>} */
    request(line, options = {}) {
        if (/\p{Cc}/u.test(line))
            return Promise.reject(new Refusal("A command cannot hold a control character"));
        const same = options.mergeKey && this.queue.find((job) => job.mergeKey === options.mergeKey);
        if (same) {
            same.line = line;
            return same.done.promise;
        }
        /** @type {Job} */
        const job = { ...options, line, done: Promise.withResolvers() };
        const firstPoll = options.isUrgent ? this.queue.findIndex((other) => !other.isUrgent) : -1;
        this.queue.splice(firstPoll < 0 ? this.queue.length : firstPoll, 0, job);
        if (!this.isBusy)
            void this.drain();
        return job.done.promise;
    }
}
