// Every dataport of the chosen one's type, side by side.
"use strict";

const COMPARED_AT_A_TIME = 50;

/** Numbers by size and before text. @param {Value | undefined} left @param {Value | undefined} right */
function compareValues(left, right) {
    if (left instanceof Decimal && right instanceof Decimal)
        return Number(left) - Number(right);
    return Number(right instanceof Decimal) - Number(left instanceof Decimal) || cellText(left).localeCompare(cellText(right), "en", { numeric: true });
}

/** @param {Value | undefined} value */
function cellText(value) {
    return typeof value === "string" ? value : value === undefined ? "" : printValue(value);
}

class Comparison {
    type = "";
    /** @type {{entry: Entry, value: Value}[]} */
    rows = [];
    /** @type {Place[]} */
    columns = [];
    total = 0;
    /** The column, where 0 is the names, and 1 or -1 for the direction. */
    order = { column: -1, direction: 1 };
    turn = 0;

    /** @param {Game} game @param {Changes} changes @param {(entry: Entry) => void} open */
    constructor(game, changes, open) {
        this.game = game;
        this.changes = changes;
        this.open = open;
    }

    /** @param {Entry | undefined} entry */
    async start(entry) {
        if (entry?.type !== this.type)
            this.order = { column: -1, direction: 1 };
        this.type = entry?.type ?? "";
        this.rows = [];
        this.columns = [];
        const turn = ++this.turn;
        if (!entry) {
            byId("compare").replaceChildren(emptyNote("Choose a dataport to compare with others of its type."));
            return;
        }
        const value = await this.game.get(entry);
        const leaves = leavesOf(rootPlace(await this.game.typeOf(entry)), value);
        if (turn !== this.turn)
            return;
        this.columns = leaves.filter((place) => !((place.field?.flags ?? 0) & FIELD.secret));
        await this.fetchMore(COMPARED_AT_A_TIME);
    }

    /** It stops when the table is put away. @param {number} count */
    async fetchMore(count) {
        const turn = ++this.turn;
        const { entries, total } = await this.game.list({ type: this.type }, this.rows.length, count);
        let drawnAt = performance.now();
        for (const entry of entries) {
            const value = await this.game.get(entry);
            if (turn !== this.turn || byId("compare").hidden)
                return;
            this.total = total;
            this.rows.push({ entry, value });
            if (performance.now() - drawnAt > 500) {
                this.draw();
                drawnAt = performance.now();
            }
        }
        this.draw();
    }

    /** @param {string} label @param {number} column @param {string} doc */
    makeHeading(label, column, doc) {
        const { order } = this;
        const onclick = () => {
            this.order = { column, direction: order.column === column ? -order.direction : 1 };
            this.draw();
            byId("compare").querySelectorAll("thead th")[column].querySelector("button")?.focus();
        };
        const ariaSort = order.column !== column ? "none" : order.direction > 0 ? "ascending" : "descending";
        const cut = label.lastIndexOf(".") + 1;
        return make("th", { scope: "col", ariaSort }, make("button", { onclick, title: doc }, make("small", {}, label.slice(0, cut)), label.slice(cut)));
    }

    draw() {
        const { column, direction } = this.order;
        /** @param {{entry: Entry, value: Value}} row */
        const keyOf = (row) => column === 0 ? row.entry.name : valueAt(row.value, this.columns[column - 1].steps);
        const rows = column < 0 ? this.rows : this.rows.toSorted((a, b) => direction * compareValues(keyOf(a), keyOf(b)));
        const peaks = this.columns.map((place) => Math.max(0, ...rows.map((row) => Math.abs(Number(valueAt(row.value, place.steps))) || 0)));
        const body = rows.map(({ entry, value }) => make("tr", {},
            make("th", { scope: "row" }, make("button", { onclick: () => this.open(entry) }, entry.name)),
            ...this.columns.map((place, at) => {
                const part = valueAt(value, place.steps);
                const cell = make("td", { title: cellText(part) }, cellText(part));
                cell.classList.toggle("changed", this.changes.hasChangeWithin(entry, place.steps));
                cell.classList.toggle("amount", part instanceof Decimal);
                cell.style.setProperty("--part", `${Math.abs(Number(part)) / peaks[at] * 100 || 0}%`);
                return cell;
            })));
        const left = this.total - rows.length;
        byId("compare").replaceChildren(
            make("div", "head", make("h2", {}, this.type), make("span", "dim grow", left > 0 ? `${rows.length} of ${this.total}; sorting covers these` : counted(rows.length, "dataport")),
                make("button", { hidden: left <= 0, onclick: () => this.fetchMore(left) }, "Fetch the rest")),
            make("div", "scroller", make("table", {},
                make("thead", {}, make("tr", {}, this.makeHeading("name", 0, ""),
                    ...this.columns.map((place, at) => this.makeHeading(place.path || "value", at + 1, place.field?.doc ?? "")))),
                make("tbody", {}, ...body))));
    }
}
