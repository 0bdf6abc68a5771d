// What the person has changed: undo, what is not yet in the files, and what the game has lost.
"use strict";

/** @typedef {Change & {isOpen?: boolean}} Move a drag stays open, and is one step of undo */

class Changes {
    /** @type {Map<string, Edits>} */
    edits = new Map();
    /** @type {Change[]} */
    lost = [];
    /** @type {Move[]} */
    done = [];
    /** @type {Move[]} */
    undone = [];
    underWay = 0;
    lastEditAt = -Infinity;
    onChange = () => {};

    /** @param {Game} game */
    constructor(game) {
        this.game = game;
        const { edits = [], lost = [] } = JSON.parse(sessionStorage.getItem("changes") ?? "{}");
        this.edits = new Map(edits);
        this.lost = lost;
    }

    /** @returns {Change[]} */
    get unsaved() {
        return [...this.edits.values()].flatMap((edits) => edits.changes);
    }

    get isAtRisk() {
        return this.underWay > 0 || this.lost.length > 0 || this.unsaved.length > 0;
    }

    publish() {
        this.onChange();
        sessionStorage.setItem("changes", JSON.stringify({ edits: [...this.edits], lost: this.lost }));
    }

    /** @param {Entry} entry @param {string} loaded @param {Value} base @param {Value} wanted @param {Type} type */
    record(entry, loaded, base, wanted, type) {
        const changes = differences(rootPlace(type), base, wanted).map((change) => ({ ...change, entry }));
        this.edits.set(entry.word, { entry, loaded, base: printValue(base), wanted: printValue(wanted), changes });
    }

    /** The value that a part would go back to, if it is changed. @param {Entry} entry @param {string} path */
    changeAt(entry, path) {
        return this.edits.get(entry.word)?.changes.find((change) => change.path === path);
    }

    /** @param {Entry} entry @param {Step[]} steps */
    hasChangeWithin(entry, steps) {
        return this.edits.get(entry.word)?.changes.some((change) => steps.every((step, at) => step === change.steps[at])) ?? false;
    }

    /** @param {Entry} entry @param {Step[]} steps @param {Value} whole the dataport's value before @param {Value} after */
    async note(entry, steps, whole, after) {
        const type = await this.game.typeOf(entry);
        const old = this.edits.get(entry.word);
        let base = old ? parseValue(old.base) : whole;
        let wanted = old ? parseValue(old.wanted) : whole;
        // The game moves a live object's fields itself, so each starts from where it was when touched.
        const top = steps.slice(0, 1);
        if (entry.pack === null && !this.hasChangeWithin(entry, top)) {
            base = withValueAt(base, top, valueAt(whole, top) ?? null);
            wanted = withValueAt(wanted, top, valueAt(whole, top) ?? null);
        }
        this.record(entry, old?.loaded ?? printValue(whole), base, withValueAt(wanted, steps, after), type);
        this.lost = this.lost.filter((change) => change.entry.word !== entry.word || JSON.stringify(change.steps) !== JSON.stringify(steps));
    }

    /** Takes the value as the game stored it: rounded, or with its defaults. @param {Entry} entry @param {Step[]} steps @param {Value} whole */
    async settle(entry, steps, whole) {
        const now = await this.game.get(entry);
        await this.note(entry, entry.pack === null ? steps : [], whole, entry.pack === null ? valueAt(now, steps) ?? null : now);
    }

    /** @param {Pick<Change, "entry" | "path" | "steps">} where @param {string} json @param {Value} whole @param {boolean} isDragging */
    async write({ entry, path, steps }, json, whole, isDragging) {
        this.underWay++;
        this.lastEditAt = performance.now();
        try {
            await this.game.set(entry, path, json);
            await this.note(entry, steps, whole, parseValue(json));
            // The change is made and noted, whether or not it can be read back.
            if (!isDragging)
                await this.settle(entry, steps, whole).catch(() => {});
        } finally {
            this.underWay--;
            this.publish();
        }
    }

    /** @param {Entry} entry @param {Place} place @param {Value} whole @param {Value} value @param {boolean} isDragging */
    async edit(entry, { path, steps }, whole, value, isDragging) {
        const after = printValue(value);
        await this.write({ entry, path, steps }, after, whole, isDragging);
        const last = this.done.at(-1);
        if (last?.isOpen && last.entry.word === entry.word && last.path === path)
            Object.assign(last, { after, isOpen: isDragging });
        else
            this.done.push({ entry, path, steps, before: printValue(valueAt(whole, steps)), after, isOpen: isDragging });
        this.undone = [];
        this.publish();
    }

    /** @param {Move[]} from @param {Move[]} to @param {"before" | "after"} side */
    async travel(from, to, side) {
        const move = from.pop();
        if (!move)
            return;
        to.push(Object.assign(move, { isOpen: false }));
        try {
            await this.write(move, move[side], await this.game.get(move.entry), false);
        } catch (error) {
            from.push(...to.splice(to.indexOf(move), 1));
            this.publish();
            throw error;
        }
    }

    undo() {
        return this.travel(this.done, this.undone, "before");
    }

    redo() {
        return this.travel(this.undone, this.done, "after");
    }

    /** Sets parts of one dataport as one change, which a check across its fields may need. @param {Change[]} changes @param {"before" | "after"} side */
    async setTogether(changes, side) {
        const { entry } = changes[0];
        const whole = await this.game.get(entry);
        const type = await this.game.typeOf(entry);
        const wanted = changes.reduce((value, change) => withValueAt(value, change.steps, parseValue(change[side])), whole);
        const keys = new Set(changes.map((change) => String(change.steps[0])));
        if (changes.length > 1 && entry.pack === null && this.game.has("begin"))
            await this.game.setAsOne(entry, changes.map((change) => [change.path, change[side]]));
        else if (changes.length > 1 && entry.pack !== null && type.kind === "object" && wanted instanceof Map && !holdsSecret(type))
            await this.game.set(entry, "", printValue(new Map([...wanted].filter(([key]) => keys.has(key)))));
        else
            await Promise.all(changes.map((change) => this.game.set(entry, change.path, change[side])));
        for (const change of changes) {
            await this.note(entry, change.steps, whole, parseValue(change[side]));
            this.done.push({ ...change, before: printValue(valueAt(whole, change.steps)), after: change[side] });
        }
        this.undone = [];
    }

    /** Goes on past a dataport that refuses. @param {Change[]} changes @param {"before" | "after"} side */
    async setAll(changes, side) {
        /** @type {string[]} */
        const causes = [];
        for (const group of Map.groupBy(changes, (change) => change.entry.word).values())
            await this.setTogether(group, side).catch((error) => causes.push(`${group[0].entry.name}: ${causeOf(error)}`));
        this.publish();
        if (causes.length)
            throw new Refusal(causes.join("\n"));
    }

    /** @param {Entry} entry @param {boolean} mayHaveLost @param {boolean} hasRestarted */
    async reconcileOne(entry, mayHaveLost, hasRestarted) {
        const old = this.edits.get(entry.word);
        const now = await this.game.get(entry).catch((error) => {
            if (error instanceof Refusal)
                return undefined;
            throw error;
        });
        const held = (old?.changes ?? []).filter((change) => printValue(valueAt(now, change.steps)) === change.after);
        const loaded = now === undefined || entry.pack === null ? now : await this.game.loaded(entry) ?? now;
        if (mayHaveLost || now === undefined)
            this.lost.push(...old?.changes.filter((change) => !held.includes(change)) ?? []);
        if (now === undefined || loaded === undefined) {
            this.edits.delete(entry.word);
            return;
        }
        let base = old?.loaded === printValue(loaded) && !hasRestarted ? parseValue(old.base) : loaded;
        if (entry.pack === null)
            base = held.reduce((value, change) => withValueAt(value, change.steps, parseValue(change.before)), now);
        this.record(entry, printValue(loaded), base, now, await this.game.typeOf(entry));
    }

    /**
     * Catches up with the game. After a typed command, what the game holds is what was meant; at
     * other times, a change that it no longer has is lost, and the person is asked.
     * @param {"restart" | "reload" | "command"} cause
     */
    async reconcile(cause) {
        const { entries } = await this.game.list({ scope: "+" }, 0, 65535);
        const own = [...this.edits.values()].map((edits) => edits.entry).filter((entry) => entry.pack !== null || cause === "restart");
        try {
            for (const entry of new Map([...own, ...entries].map((each) => [each.word, each])).values())
                await this.reconcileOne(entry, cause !== "command", cause === "restart");
        } finally {
            if (cause === "restart")
                this.done = [], this.undone = [];
            this.publish();
        }
    }

    /** A change back to what the game loaded is in no patch, though the files may differ by now. @param {Change} change */
    isBeyondPatch(change) {
        const edits = this.edits.get(change.entry.word);
        return change.entry.pack !== null && printValue(valueAt(parseValue(edits?.loaded ?? "null"), change.steps)) === change.after;
    }

    /** @param {Change[]} kept */
    markKept(kept) {
        for (const change of kept) {
            const edits = this.edits.get(change.entry.word);
            if (!edits || this.isBeyondPatch(change))
                continue;
            edits.base = printValue(withValueAt(parseValue(edits.base), change.steps, parseValue(change.after)));
            edits.changes = edits.changes.filter((other) => other.path !== change.path || other.after !== change.after);
        }
        this.publish();
    }
}
