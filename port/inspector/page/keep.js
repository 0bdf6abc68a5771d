// Reviewing changes, and getting them into the data files or into a file of their own.
"use strict";

/** Lines that any console takes. @param {Change[]} changes */
function asCommands(changes) {
    return changes.map(({ entry, path, after }) => `set ${entry.word} ${path || "."} ${after}\n`).join("");
}

/** @param {string} text */
function drawDiff(text) {
    /** @param {string} line */
    const kindOf = (line) => /^(\+\+\+|---) /.test(line) ? "file" : { "+": "added", "-": "removed", "@": "dim" }[line[0]] ?? "";
    return make("pre", { className: "diff", tabIndex: 0 }, ...text.split("\n").map((line) => make("div", kindOf(line), line)));
}

class Review {
    /** What "Write the files" will do. @type {(() => Promise<void>)[]} */
    writes = [];
    dialog = /** @type {HTMLDialogElement} */ (byId("review"));
    /** @type {BridgeTransport | undefined} */
    bridge = undefined;

    /** @param {Game} game @param {Changes} changes */
    constructor(game, changes) {
        this.game = game;
        this.changes = changes;
        byId("write").onclick = () => this.finish(async () => {
            for (const write of this.writes)
                await write();
        });
        byId("revert-all").onclick = () => {
            if (confirm(`Revert ${counted(changes.unsaved.length, "change")}?`))
                void this.finish(() => changes.setAll(changes.unsaved, "before"));
        };
    }

    /** Stays open for whatever is still not kept. @param {() => Promise<void>} action */
    async finish(action) {
        inputById("write").disabled = true;
        const cause = await action().then(() => "", causeOf);
        if (this.changes.unsaved.length === 0 && !cause) {
            this.dialog.close();
            return;
        }
        await this.open();
        byId("review-body").prepend(make("p", { className: "error", role: "alert" }, cause));
    }

    async open() {
        inputById("write").disabled = true;
        byId("review-body").replaceChildren(emptyNote("Asking the game…"));
        if (!this.dialog.open)
            this.dialog.showModal();
        this.writes = [];
        const sections = [];
        for (const [pack, changes] of Map.groupBy(this.changes.unsaved, (change) => change.entry.pack))
            sections.push(await this.makeSection(pack, changes));
        byId("review-body").replaceChildren(...sections);
        byId("write").hidden = !this.bridge?.packs.length;
        inputById("write").disabled = this.writes.length === 0;
    }

    /** The page cannot know that a download was saved, or what `save` covers, so the person says so. @param {string} name @param {string} text @param {Change[]} changes */
    offer(name, text, changes) {
        const done = make("button", { hidden: true, onclick: () => this.finish(async () => this.changes.markKept(changes)) }, "Mark as kept");
        return make("p", "offer", make("button", { onclick: () => (offerFile(name, text), done.hidden = false) }, `Download ${name}`), done);
    }

    /** @param {string | null} pack @param {Change[]} changes */
    async makeSection(pack, changes) {
        const rows = changes.map((change) => make("tr", {}, make("th", { scope: "row" }, change.entry.name), make("td", {}, change.path),
            make("td", {}, make("del", {}, change.before), " → ", make("ins", {}, change.after))));
        const section = make("section", {}, make("h3", {}, pack === null ? "Live objects" : `Pack ${pack}`), make("table", {}, make("tbody", {}, ...rows)));
        const asScript = () => this.offer("changes.txt", asCommands(changes), changes);
        if (pack === null) {
            const offer = asScript();
            const save = async () => {
                await this.game.link.request("save", { isUrgent: true, runsOnce: true });
                offer.querySelector("[hidden]")?.removeAttribute("hidden");
            };
            if (this.game.has("save"))
                offer.prepend(make("button", { onclick: () => save().catch((error) => section.append(make("p", "error", causeOf(error)))) }, "Run the game's save"));
            section.append(make("p", "dim", "These come from no data file. Keep them as console commands, or with the game's own way to save."), offer);
            return section;
        }
        if (changes.some((change) => this.changes.isBeyondPatch(change)))
            section.append(make("p", "error", "A value is back at what this build of the game loaded, which no patch says. Restart the game with the new files, and replay it."));
        let patch = "";
        try {
            const lines = await this.game.link.request(`tweaks ${quoteWord(pack)}`);
            const left = lines.filter((line) => line.startsWith("error: "));
            if (left.length)
                throw new Refusal(left.join("\n"));
            patch = `${lines.join("\n")}\n`;
            const { bridge } = this;
            if (bridge?.packs.includes(pack)) {
                const { diff, digest } = await bridge.post("preview", { pack, patch });
                section.append(diff ? drawDiff(diff) : make("p", "dim", "The files already have these values."));
                this.writes.push(async () => {
                    await bridge.post("apply", { pack, patch, digest });
                    this.changes.markKept(changes);
                });
                return section;
            }
            section.append(make("p", "dim", "The page cannot reach this pack's files. Give the patch to the tool's apply command."));
        } catch (error) {
            section.append(make("p", "error", causeOf(error)));
        }
        section.append(patch ? this.offer("tweaks.json", patch, changes) : asScript());
        return section;
    }
}
