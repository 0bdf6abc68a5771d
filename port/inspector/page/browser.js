// The list of dataports. The game filters it, and only the rows in view are fetched and drawn.
"use strict";

const ROW_HEIGHT = 40;
/** Few enough that a slider never waits long behind them. */
const PAGE_ROWS = 10;

class Browser {
    /** @type {Filter} */
    filter = {};
    /** @type {Map<number, Entry[]>} */
    pages = new Map();
    total = 0;
    /** @type {Entry | undefined} */
    selected = undefined;
    cursor = -1;
    isFetching = false;
    list = byId("list");

    /** @param {Game} game @param {Changes} changes @param {(entry: Entry) => void} onSelect */
    constructor(game, changes, onSelect) {
        this.game = game;
        this.changes = changes;
        this.onSelect = onSelect;
        const search = inputById("search");
        search.oninput = () => this.narrow({ text: search.value.trim() });
        search.onkeydown = (event) => {
            if (event.key !== "ArrowDown" && event.key !== "Enter")
                return;
            event.preventDefault();
            this.list.focus();
            void this.moveTo(0);
        };
        byId("scope").onchange = () => this.narrow({ scope: inputById("scope").value, prefix: "" });
        this.list.onscroll = () => void this.catchUp();
        new ResizeObserver(() => this.total && this.catchUp()).observe(this.list);
        this.list.onkeydown = (event) => {
            const page = Math.floor(this.list.clientHeight / ROW_HEIGHT);
            const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -this.total, End: this.total }[event.key];
            if (move === undefined)
                return;
            event.preventDefault();
            void this.moveTo(this.cursor + move);
        };
    }

    /** @param {Filter} part */
    narrow(part) {
        this.filter = { ...this.filter, ...part };
        this.pages = new Map();
        this.cursor = -1;
        this.list.scrollTop = 0;
        void this.catchUp().then(() => this.fetchFolders());
    }

    /** @param {number} index */
    entryAt(index) {
        return this.pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];
    }

    /** @param {number} index */
    async moveTo(index) {
        const cursor = this.cursor = Math.max(0, Math.min(index, this.total - 1));
        const top = cursor * ROW_HEIGHT;
        this.list.scrollTop = Math.min(top, Math.max(this.list.scrollTop, top + ROW_HEIGHT - this.list.clientHeight));
        if (!this.entryAt(cursor))
            await this.fetchPage(Math.floor(cursor / PAGE_ROWS));
        const entry = this.entryAt(cursor);
        if (entry && cursor === this.cursor)
            this.onSelect(entry);
    }

    visibleRange() {
        const first = Math.floor(this.list.scrollTop / ROW_HEIGHT);
        return { first, last: Math.max(first, Math.min(this.total - 1, first + Math.ceil(this.list.clientHeight / ROW_HEIGHT))) };
    }

    visiblePages() {
        const { first, last } = this.visibleRange();
        const page = Math.floor(first / PAGE_ROWS);
        return Array.from({ length: Math.floor(last / PAGE_ROWS) - page + 1 }, (_, at) => page + at);
    }

    /** @param {number} page */
    async fetchPage(page) {
        const { filter } = this;
        const { entries, total } = await this.game.list(filter, page * PAGE_ROWS, PAGE_ROWS);
        if (filter !== this.filter)
            return;
        this.total = total;
        this.pages.set(page, entries);
        this.draw();
    }

    /** One page at a time, so that what was scrolled or typed past is never asked for. */
    async catchUp() {
        if (this.pages.size)
            this.draw();
        if (this.isFetching)
            return;
        this.isFetching = true;
        try {
            for (let page; (page = this.visiblePages().find((each) => !this.pages.has(each))) !== undefined;)
                await this.fetchPage(page);
        } finally {
            this.isFetching = false;
        }
    }

    async fetchFolders() {
        const { filter } = this;
        const prefix = filter.prefix ?? "";
        const folders = await this.game.folders({ scope: filter.scope, prefix });
        if (filter !== this.filter)
            return;
        /** @param {string} label @param {string} next @param {boolean} isOn */
        const chip = (label, next, isOn) =>
            make("button", { className: "chip", ariaPressed: String(isOn), onclick: () => this.narrow({ prefix: next }) }, label);
        fill(byId("folders"), [prefix, folders], () => [
            ...prefix ? [chip(`‹ ${prefix}`, prefix.replace(/[^/]*\/$/, ""), true)] : [],
            ...folders.sort().map((folder) => chip(folder, prefix + folder, false)),
        ]);
    }

    async refresh() {
        const scopes = [["*", "Everything"], ["-", "Live objects"], ["+", "Tweaked definitions"],
            ...this.game.packs.map((pack) => [`=${pack}`, `Pack: ${pack}`])];
        fill(byId("scope"), scopes, () => scopes.map(([value, label]) => new Option(label, value, false, value === this.filter.scope)));
        if (inputById("scope").value !== (this.filter.scope ?? "*"))
            this.filter = { ...this.filter, scope: "*" };
        const visible = this.visiblePages();
        this.pages = new Map([...this.pages].filter(([page]) => visible.includes(page)));
        for (const page of visible)
            await this.fetchPage(page);
        await this.catchUp();
        await this.fetchFolders();
    }

    /** @param {number} index @param {Entry | undefined} entry */
    makeRow(index, entry) {
        const row = make("div", { id: `entry-${index}`, className: "entry", role: "option", ariaPosInSet: String(index + 1), ariaSetSize: String(this.total) });
        row.style.top = `${index * ROW_HEIGHT}px`;
        if (!entry)
            return row;
        row.title = entry.name;
        row.onclick = () => this.moveTo(index);
        row.ariaSelected = String(entry.word === this.selected?.word);
        row.classList.toggle("changed", this.changes.hasChangeWithin(entry, []));
        row.append(make("b", {}, entry.name || "(no name)"), make("small", {}, entry.pack === null ? entry.type : `${entry.type} · ${entry.pack}`),
            make("i", { hidden: entry.links === 0, title: counted(entry.links, "link") }, String(entry.links)));
        return row;
    }

    draw() {
        const holder = byId("list-rows");
        holder.style.height = `${this.total * ROW_HEIGHT}px`;
        const { first, last } = this.visibleRange();
        const rows = Array.from({ length: this.total ? last - first + 1 : 0 }, (_, at) => this.entryAt(first + at));
        const marks = rows.map((entry) => entry && this.changes.hasChangeWithin(entry, []));
        fill(holder, [first, rows, marks, this.selected?.word], () => rows.map((entry, at) => this.makeRow(first + at, entry)));
        const at = rows.findIndex((entry) => entry && entry.word === this.selected?.word);
        if (at >= 0 && this.cursor < 0)
            this.cursor = first + at;
        this.list.setAttribute("aria-activedescendant", at < 0 ? "" : `entry-${first + at}`);
        byId("list-count").textContent = this.total ? counted(this.total, "dataport") : "Nothing matches";
    }
}
