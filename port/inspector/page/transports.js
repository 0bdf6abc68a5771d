// The two ways to a game's console: the bridge that served this page, and Web Serial.
"use strict";

/** @implements {Transport} */
class BridgeTransport {
    name = "";
    /** The packs whose files it may write. @type {string[]} */
    packs = [];
    /** Whether the line comes back by itself, or only when the person asks. */
    needsAsking = false;
    ticket = "";

    /** @param {string} call @param {object} request */
    async post(call, request) {
        const reply = await fetch(call, { method: "POST", body: JSON.stringify(request) });
        if (!reply.ok)
            throw new Error(await reply.text());
        return reply.json();
    }

    /** @param {() => void} onOpen @param {(bytes: Uint8Array) => void} onBytes @returns {Promise<string>} */
    run(onOpen, onBytes) {
        return new Promise((resolve) => {
            const events = new EventSource("events");
            /** @param {string} reason @param {boolean} needsAsking */
            const end = (reason, needsAsking) => {
                events.close();
                this.needsAsking = needsAsking;
                resolve(reason);
            };
            events.onerror = () => end("The bridge is not running", false);
            events.onmessage = ({ data }) => {
                const message = JSON.parse(data);
                if (message.closed) {
                    end(message.closed, message.needsAsking);
                } else if (message.bytes) {
                    onBytes(Uint8Array.from(message.bytes, (/** @type {string} */ byte) => byte.charCodeAt(0)));
                } else {
                    ({ name: this.name, packs: this.packs, ticket: this.ticket } = message);
                    onOpen();
                }
            };
        });
    }

    /** @param {Uint8Array<ArrayBuffer>} bytes */
    send(bytes) {
        return fetch(`send?${this.ticket}`, { method: "POST", body: bytes });
    }
}

/** @implements {Transport} */
class SerialTransport {
    name = "Serial port";

    /** @param {SerialPort} port @param {number} baudRate */
    constructor(port, baudRate) {
        this.port = port;
        this.baudRate = baudRate;
        /** @type {WritableStreamDefaultWriter<Uint8Array> | undefined} */
        this.writer = undefined;
    }

    /** A USB adapter that is plugged in again comes back as another port. */
    async findPort() {
        const ports = await navigator.serial?.getPorts() ?? [];
        const model = JSON.stringify(this.port.getInfo());
        const alike = ports.filter((port) => JSON.stringify(port.getInfo()) === model);
        if (alike.length === 1)
            this.port = alike[0];
    }

    /** @param {() => void} onOpen @param {(bytes: Uint8Array) => void} onBytes */
    async run(onOpen, onBytes) {
        await this.findPort();
        try {
            await this.port.open({ baudRate: this.baudRate, bufferSize: 65536 });
        } catch (error) {
            return `The port does not open: ${causeOf(error)}`;
        }
        this.writer = this.port.writable?.getWriter();
        onOpen();
        // After a framing error or an overrun the port has a new stream; once it is lost, none.
        for (let isDone = false; this.port.readable && !isDone;) {
            const reader = this.port.readable.getReader();
            try {
                for (let part; !(part = await reader.read()).done;)
                    onBytes(part.value);
                isDone = true;
            } catch {
                // The checksums catch whatever was lost.
            }
            reader.releaseLock();
        }
        this.writer?.releaseLock();
        await this.port.close().catch(() => {});
        return "The port is unplugged";
    }

    /** @param {Uint8Array} bytes */
    async send(bytes) {
        await this.writer?.write(bytes);
    }
}
