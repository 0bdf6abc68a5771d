// One row of the editor: a label, a control, its tools, and the rows of its parts.
"use strict";

const PARTS_AT_A_TIME = 50;

/** What a folded row shows of its parts. @param {Value | undefined} value */
function glimpse(value) {
    const parts = value instanceof Map ? [...value].map(([key, part]) => `${key}: ${printValue(part)}`) : Array.isArray(value) ? value.map(printValue) : [];
    return parts.join(", ").slice(0, 200);
}

class Row {
    /** @type {Row[]} */
    rows = [];
    /** @type {Control | undefined} */
    control = undefined;
    /** @type {Value | undefined} */
    value = undefined;
    limit = PARTS_AT_A_TIME;
    pending = 0;
    error = make("p", { className: "error", role: "alert" });
    parts = make("div", "parts");
    summary = make("span", "summary");

    /** @param {Editor} editor @param {Place} place @param {Row} [parent] */
    constructor(editor, place, parent) {
        this.editor = editor;
        this.place = place;
        this.type = unwrapped(place.type);
        const flags = place.field?.flags ?? 0;
        this.isSecret = Boolean(flags & FIELD.secret);
        /** @type {boolean} */
        this.isLocked = Boolean(parent?.isLocked || editor.lock || flags & FIELD.readOnly);
        /** Items go by their collection's unit. @type {string | undefined} */
        this.unit = place.field ? place.field.unit : parent?.unit;
        this.isBranch = hasParts(place.type) && !this.isSecret;
        /** @type {boolean | undefined} */
        this.isOpen = parent ? undefined : true;

        this.label = this.isBranch ? make("button", { className: "label twist", onclick: () => this.toggle() }, place.label) : make("span", "label", place.label);
        this.label.title = place.path;
        this.body = make("fieldset", { className: "body", disabled: this.isLocked }, ...this.makeControls());
        this.revert = iconButton("revert", `Revert ${place.path}`, () => this.set(parseValue(editor.changeAt(place)?.before ?? "null")));
        const notes = [place.field?.doc, flags & FIELD.readOnly ? "Read-only: its field is not editable." : "", flags & FIELD.notSaved ? "Not saved." : ""];
        this.line = make("div", "line", this.label, this.body, make("div", "tools", ...this.makeTools(parent), this.revert),
            make("p", "doc", notes.filter(Boolean).join(" · ")), this.error);
        this.line.hidden = !parent && this.isBranch && this.type.kind === "object" && !this.type.tag;
        this.element = make("div", "row", this.line, this.parts);
        this.element.dataset.path = place.path;
    }

    /** @returns {HTMLElement[]} */
    makeControls() {
        const { place, type } = this;
        /** @type {HTMLElement[]} */
        const controls = [];
        if (place.type.kind === "optional" && !this.isSecret) {
            const box = this.presence = make("input", { type: "checkbox", ariaLabel: `${place.path} is present`, title: "Present" });
            box.onchange = () => this.set(box.checked ? newValue(type) : null);
            controls.push(make("label", "presence", box));
        }
        if (!this.isBranch) {
            const field = /** @type {Field} */ ({ ...place.field, unit: this.unit });
            this.control = controlFor({
                place: { ...place, type, field }, game: this.editor.game, open: this.editor.open,
                set: (value, isDragging) => this.set(value, isDragging), refuse: (cause) => this.error.textContent = cause,
            });
            return [...controls, this.control.element];
        }
        const { tag } = type;
        if (tag !== undefined) {
            const names = [...type.kind === "any" ? [""] : [], ...(type.names ?? []).filter(Boolean)];
            const menu = this.variant = make("select", { ariaLabel: `${place.path} ${tag}` }, ...names.map((name) => new Option(name || "(none)", name)));
            menu.onchange = () => this.set(menu.value ? new Map([[tag, menu.value]]) : null);
            controls.push(menu);
        }
        return [...controls, this.summary, ...this.makeAdder()];
    }

    /** Setting a collection sets all of it, and the page does not know its secrets. */
    get mayResize() {
        return (this.type.kind === "list" || this.type.kind === "dict") && !this.isLocked && !holdsSecret(this.type);
    }

    /** @returns {HTMLElement[]} */
    makeAdder() {
        const item = this.type.of;
        if (!item || !this.mayResize)
            return [];
        const key = make("input", { className: "key", placeholder: "New key", ariaLabel: `New key in ${this.place.path}` });
        const add = this.add = make("button", { ariaLabel: `Add to ${this.place.path}` }, "Add");
        add.onclick = () => {
            const { value } = this;
            this.isOpen = true;
            if (!(value instanceof Map))
                this.set([...Array.isArray(value) ? value : [], newValue(item)]);
            else if (!key.value || value.has(key.value))
                this.error.textContent = key.value ? "That key is there already" : "Type a key first";
            else
                this.set(new Map(value).set(key.value, newValue(item)));
            key.value = "";
        };
        key.onkeydown = (event) => void (event.key === "Enter" && add.click());
        return this.type.kind === "dict" ? [key, add] : [add];
    }

    /** @param {Row} [parent] */
    makeTools(parent) {
        const { place } = this;
        const tools = [];
        const step = place.steps.at(-1) ?? 0;
        if (parent?.mayResize && typeof step === "number" && step > 0)
            tools.push(iconButton("up", `Move ${place.path} up`, () => parent.rearrange(step, true)));
        if (parent?.mayResize)
            tools.push(iconButton("remove", `Remove ${place.path}`, () => parent.rearrange(step, false)));
        if (["integer", "fixed", "float", "bool", "enum"].includes(this.type.kind) && !this.isSecret)
            tools.push(iconButton("plot", `Plot ${place.path || "value"}`, () => this.editor.plot({ ...place, type: this.type }, this.unit)));
        return tools;
    }

    /** Takes an item out, and may put it back one place earlier. @param {Step} step @param {boolean} movesUp */
    rearrange(step, movesUp) {
        const { value } = this;
        if (value instanceof Map)
            this.set(new Map([...value].filter(([key]) => key !== step)));
        else if (Array.isArray(value) && typeof step === "number")
            this.set(movesUp ? value.toSpliced(step - 1, 2, value[step], value[step - 1]) : value.toSpliced(step, 1));
    }

    /** @param {Value} value */
    async set(value, isDragging = false) {
        this.pending++;
        try {
            await this.editor.set(this.place, value, isDragging, this.isSecret);
            this.error.textContent = "";
        } catch (error) {
            const cause = causeOf(error);
            this.error.textContent = cause.startsWith(`${this.place.path}: `) ? cause.slice(this.place.path.length + 2) : cause;
            this.error.scrollIntoView({ block: "nearest" });
        }
        this.pending--;
        this.editor.draw();
    }

    toggle() {
        this.isOpen = !this.isOpen;
        this.editor.draw();
    }

    /** @param {Value | undefined} value */
    show(value) {
        this.value = value;
        const change = this.editor.changeAt(this.place);
        this.line.classList.toggle("changed", this.editor.hasChangeWithin(this.place));
        this.revert.hidden = !change;
        this.revert.title = `Revert to ${change?.before}`;
        if (this.pending)
            return;
        const isAbsent = this.presence !== undefined && (value ?? null) === null;
        if (this.presence)
            this.presence.checked = !isAbsent;
        if (this.control)
            this.control.element.hidden = isAbsent;
        if (!isAbsent)
            this.control?.show(value ?? null);
        if (this.isBranch)
            this.showParts(value);
    }

    /** @param {Value | undefined} value */
    showParts(value) {
        const places = partsOf(this.place, value);
        const name = variantName(this.type, value);
        if (this.variant && this.variant.value !== name)
            this.variant.value = name;
        if (this.add)
            this.add.disabled = places.length >= (this.type.max ?? Infinity);
        if (places.length)
            this.isOpen ??= this.place.steps.length < 2 && places.length <= (this.type.of ? 4 : 12);
        this.label.ariaExpanded = String(Boolean(this.isOpen));
        const size = this.type.kind === "list" || this.type.kind === "dict" ? counted(places.length, "item") : "";
        this.summary.textContent = this.isOpen || !places.length ? size : [size, glimpse(value)].filter(Boolean).join(" · ");
        const shown = this.isOpen ? places.slice(0, this.limit) : [];
        const hidden = this.isOpen ? places.length - shown.length : 0;
        fill(this.parts, [name, shown.map((place) => place.path), hidden], () => {
            const isPlain = (/** @type {Place} */ { type, field }) => ["integer", "fixed", "float"].includes(type.kind) && !type.low && !field?.doc;
            const isShort = !this.line.hidden && this.type.kind !== "list" && this.type.kind !== "dict" && shown.length <= 4;
            this.element.classList.toggle("across", isShort && shown.length > 1 && shown.every(isPlain));
            this.rows = shown.map((place) => new Row(this.editor, place, this));
            const more = make("button", { className: "quiet", onclick: () => (this.limit += 4 * PARTS_AT_A_TIME, this.editor.draw()) }, `Show more (${hidden} left)`);
            return [...this.rows.map((row) => row.element), ...hidden ? [more] : []];
        });
        for (const row of this.rows)
            row.show(valueAt(value, row.place.steps.slice(-1)));
    }
}
