// The chosen dataport: its heading, its fields, and who holds it.
"use strict";

class Editor {
    /** @type {Entry | undefined} */
    entry = undefined;
    /** @type {Row | undefined} */
    root = undefined;
    /** @type {Value} */
    value = null;
    /** Counts edits, so that a poll which an edit overtook is dropped. */
    version = 0;
    problem = "";

    /** @param {Game} game @param {Changes} changes @param {Plots} plots @param {(entry: Entry) => void} open */
    constructor(game, changes, plots, open) {
        this.game = game;
        this.changes = changes;
        this.plots = plots;
        this.open = open;
    }

    /** Why nothing here can be changed, or "". */
    get lock() {
        return this.entry?.locked || (this.game.has("set") ? "" : "The game's console has no set command.");
    }

    /** @param {Entry | undefined} entry */
    select(entry) {
        this.entry = entry;
        this.root = undefined;
        this.problem = "";
        this.version++;
        byId("fields").replaceChildren();
        fill(byId("holders"), null, () => []);
        this.draw();
    }

    /** @param {Place} place */
    changeAt(place) {
        return this.entry && this.changes.changeAt(this.entry, place.path);
    }

    /** @param {Place} place */
    hasChangeWithin(place) {
        return this.entry !== undefined && this.changes.hasChangeWithin(this.entry, place.steps);
    }

    /** @param {Place} place @param {string} [unit] */
    plot(place, unit) {
        if (this.entry)
            void this.plots.add(this.entry, place, unit ?? "");
    }

    /** @param {Place} place @param {Value} value @param {boolean} isDragging @param {boolean} isSecret */
    async set(place, value, isDragging, isSecret) {
        const { entry } = this;
        if (!entry)
            return;
        this.version++;
        // A secret is in no record: not in undo, and not in the browser's storage.
        if (isSecret) {
            await this.game.set(entry, place.path, printValue(value));
            return;
        }
        await this.changes.edit(entry, place, this.value, value, isDragging);
        const wanted = valueAt(parseValue(this.changes.edits.get(entry.word)?.wanted ?? "null"), place.steps);
        if (entry === this.entry)
            this.value = withValueAt(this.value, place.steps, wanted ?? null);
        this.version++;
    }

    async refresh() {
        const { entry, version } = this;
        if (!entry)
            return;
        try {
            const value = await this.game.get(entry);
            const type = await this.game.typeOf(entry);
            if (version !== this.version)
                return;
            this.value = value;
            this.problem = "";
            if (!this.root) {
                this.root = new Row(this, rootPlace(type));
                byId("fields").replaceChildren(this.root.element);
            }
        } catch (error) {
            if (!(error instanceof Refusal))
                throw error;
            if (entry === this.entry)
                this.problem = error.message;
        }
        this.draw();
    }

    async refreshHolders() {
        const { entry } = this;
        if (!entry || !this.game.has("holders"))
            return;
        // Each dataport with this prefix has a line, and under it an indented one for each holder.
        const blocks = (await this.game.link.request(`holders ${quoteWord(entry.name)}`)).join("\n").split(/\n(?! )/);
        const [heading, ...sites] = blocks.map((block) => block.split("\n")).find(([line]) => {
            const [name, type] = splitWords(line);
            return name === (entry.name || `${type}:`) && type === entry.type;
        }) ?? [];
        if (entry === this.entry) {
            fill(byId("holders"), [heading, sites], () => !heading ? []
                : [make("h3", {}, `Held by ${heading.split("  ").at(-1)}`), make("ul", {}, ...sites.map((site) => make("li", {}, site.trim())))]);
        }
    }

    draw() {
        const { entry, lock, problem } = this;
        const own = this.changes.unsaved.filter((change) => change.entry.word === entry?.word);
        fill(byId("edit-head"), [entry?.word, entry?.pack, lock, problem, own.length], () => !entry ? [emptyNote("Choose a dataport on the left.")] : [
            make("h2", {}, entry.name || "(no name)"),
            make("span", "tag", entry.type),
            make("span", "tag", entry.pack === null ? "live object" : `pack ${entry.pack}`),
            make("span", "grow"),
            make("button", {
                hidden: own.length === 0,
                onclick: () => this.changes.setAll(this.changes.edits.get(entry.word)?.changes ?? [], "before"),
            }, `Revert ${counted(own.length, "change")}`),
            make("p", { className: "wide dim", hidden: !lock }, `Read-only. ${lock}`),
            make("p", { className: "wide error", role: "alert" }, problem),
        ]);
        this.root?.show(this.value);
    }
}
