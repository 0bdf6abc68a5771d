// The console: typed commands, their help, and the game's own log.
"use strict";

const LOG_LINES = 1000;
/** The library's commands. Any other that needs no words gets a button. */
const LIBRARY_COMMANDS = new Set(["@", "help", "quit", "get", "list", "set", "tweaks", "types", "holders", "graph", "memory",
    "watch", "unwatch", "diff", "begin", "commit", "cancel", "save", "load", "machines", "instances"]);

class Terminal {
    /** @type {string[]} */
    history = [];
    recalled = 0;
    line = inputById("line");
    isScrollDue = false;

    /** @param {Game} game @param {() => Promise<void>} afterCommand @param {() => void} reveal */
    constructor(game, afterCommand, reveal) {
        this.game = game;
        this.afterCommand = afterCommand;
        this.reveal = reveal;
        byId("prompt").onsubmit = (event) => {
            event.preventDefault();
            const text = this.line.value.replaceAll("\t", " ").trim();
            this.line.value = "";
            this.showCommands();
            if (text)
                void this.run(text);
        };
        this.line.oninput = () => this.showCommands();
        this.line.onkeydown = (event) => {
            const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
            if (!move)
                return;
            event.preventDefault();
            this.recalled = Math.max(0, Math.min(this.recalled + move, this.history.length));
            this.line.value = this.history[this.recalled] ?? "";
        };
    }

    /** @param {string} text @param {"typed" | "reply" | "error" | "logged"} kind */
    print(text, kind) {
        const log = byId("log");
        const line = make("div", kind, text.slice(0, 20000).replace(/[^\P{Cc}\t\n]/gu, "·"));
        log.append(line);
        if (log.childElementCount > LOG_LINES)
            log.firstElementChild?.remove();
        // Once a frame, since a game may log far faster than that.
        if (!this.isScrollDue) {
            requestAnimationFrame(() => {
                this.isScrollDue = false;
                if (document.activeElement !== log)
                    log.scrollTop = log.scrollHeight;
            });
        }
        this.isScrollDue = true;
        return line;
    }

    /** A `set` is remembered only if what it set may be shown. @param {string} text */
    async withoutSecret(text) {
        const [, start, target] = /^(set\s+((?:"(?:[^"\\]|\\.)*"|\S)+\s+(?:"(?:[^"\\]|\\.)*"|\S)+))\s+(?:.+)$/i.exec(text) ?? [];
        if (!start)
            return text;
        const isShown = await this.game.link.request(`get ${target}`).then(([value]) => !/^[{[]/.test(value), () => false);
        return isShown ? text : `${start} `;
    }

    /** @param {string} text */
    async run(text) {
        const shown = await this.withoutSecret(text);
        this.print(shown === text ? text : `${shown}…`, "typed");
        this.recalled = this.history.push(shown);
        try {
            if (/^(mount|reload)\s/i.test(text))
                throw new Refusal("A pack's text cannot be typed here. Send it from a terminal.");
            for (const line of await this.game.link.request(text, { isUrgent: true, runsOnce: true }))
                this.print(line, "reply");
        } catch (error) {
            this.print(causeOf(error), "error");
            this.reveal();
        }
        await this.afterCommand();
    }

    showCommands() {
        const [word, ...rest] = this.line.value.trimStart().toLowerCase().split(" ");
        const all = this.game.commands.filter(({ name }) => name !== "@");
        const isOwn = (/** @type {Command} */ { name }) => !LIBRARY_COMMANDS.has(name);
        const matching = all.filter(({ name }) => rest.length ? name === word : name.startsWith(word));
        fill(byId("commands"), matching, () => matching.map(({ name, usage, help }) => {
            const onclick = () => {
                this.line.value = `${name} `;
                this.line.focus();
                this.showCommands();
            };
            return make("button", { onclick, tabIndex: -1 }, make("code", {}, make("b", {}, name), ` ${usage}`), make("small", {}, help));
        }));
        const actions = all.filter((command) => isOwn(command) && /^(\[|$)/.test(command.usage));
        fill(byId("actions"), actions, () => actions.map(({ name, help }) => make("button", { className: "chip", title: help, onclick: () => this.run(name) }, name)));
    }
}
