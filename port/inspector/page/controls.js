// A control for each kind of value that has no parts.
"use strict";

/**
 * A box that sends its text on Enter or on leaving, and that polling leaves alone meanwhile.
 * @param {Editing} editing @param {(text: string) => Value} parse @param {(value: Value) => string} print
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function textBox(editing, parse, print, box = make("input")) {
    let shown = "";
    let isTyping = false;
    Object.assign(box, { ariaLabel: editing.place.path || "value", spellcheck: false, autocomplete: "off" });
    box.oninput = () => isTyping = true;
    box.onblur = () => isTyping = false;
    box.onchange = () => {
        isTyping = false;
        try {
            editing.set(parse(box.value));
        } catch (error) {
            editing.refuse(causeOf(error));
        }
    };
    box.addEventListener("keydown", (event) => {
        if (/** @type {KeyboardEvent} */ (event).key !== "Escape")
            return;
        isTyping = false;
        box.value = shown;
    });
    /** @param {Value} value */
    const show = (value) => {
        shown = print(value);
        if (!isTyping && box.value !== shown)
            box.value = shown;
    };
    return { element: box, show };
}

/** What is no JSON number goes as a string, which the game forgives or explains. @param {string} text */
function typedNumber(text) {
    return /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(text.trim()) ? new Decimal(text.trim()) : text;
}

/** @param {Editing} editing @returns {Control} */
function numberControl(editing) {
    const { type, field, path } = editing.place;
    const box = textBox(editing, typedNumber, (value) => String(value ?? "not a number"));
    box.element.className = "number";
    const span = Number(type.high) - Number(type.low);
    const isWhole = type.kind === "integer";
    const step = isWhole ? 1 : span > 0 ? Number(`1e${Math.floor(Math.log10(span / 100))}`) : 0.1;
    box.element.onkeydown = (event) => {
        const move = ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0) * (event.shiftKey ? 10 : 1);
        const text = box.element.value;
        if (!move || !(typedNumber(text) instanceof Decimal))
            return;
        event.preventDefault();
        box.element.value = String(/^-?\d+$/.test(text) && isWhole ? BigInt(text) + BigInt(move) : Number((Number(text) + move * step).toPrecision(12)));
        box.element.dispatchEvent(new Event("change"));
    };
    const unit = make("span", "unit", field?.unit ?? "");
    if (!(span > 0 && Number.isFinite(span)) || isWhole && !Number.isSafeInteger(Math.abs(Number(type.low)) + span))
        return { element: make("div", "control", box.element, unit), show: box.show };

    const slider = make("input", { type: "range", min: type.low, max: type.high, step: String(step), ariaLabel: `${path || "value"} slider` });
    let isDragging = false;
    const paint = () => slider.style.setProperty("--part", `${(slider.valueAsNumber - Number(type.low)) / span * 100}%`);
    slider.oninput = slider.onchange = (event) => {
        isDragging = event.type === "input";
        // The steps count from the low end, and may stop short of the high one.
        const isAtEnd = slider.valueAsNumber + step * 0.999 > Number(type.high);
        const value = typedNumber(isAtEnd ? type.high ?? "" : slider.value);
        editing.set(value, isDragging);
        box.show(value);
        paint();
    };
    slider.onblur = slider.onpointerup = () => isDragging = false;
    return {
        element: make("div", "control", make("div", "slider", slider, make("small", {}, type.low ?? ""), make("small", {}, type.high ?? "")), box.element, unit),
        show(value) {
            if (isDragging)
                return;
            box.show(value);
            slider.value = String(value);
            paint();
        },
    };
}

/** @param {Editing} editing @returns {Control} */
function boolControl(editing) {
    const box = make("input", { type: "checkbox", role: "switch", ariaLabel: editing.place.path || "value", onchange: () => editing.set(box.checked) });
    return { element: box, show: (value) => box.checked = value === true };
}

/** @param {Editing} editing @returns {Control} */
function enumControl(editing) {
    const names = editing.place.type.names ?? [];
    const unnamed = make("option", { hidden: true });
    const menu = make("select", { ariaLabel: editing.place.path || "value", onchange: () => editing.set(names[menu.selectedIndex]) },
        ...names.map((name) => new Option(name)), unnamed);
    return {
        element: menu,
        show(value) {
            const index = typeof value === "string" ? names.indexOf(value) : -1;
            unnamed.textContent = index < 0 ? `${value} (no name)` : "";
            if (menu.selectedIndex !== (index < 0 ? names.length : index))
                menu.selectedIndex = index < 0 ? names.length : index;
        },
    };
}

/** @param {Editing} editing @returns {Control} */
function flagsControl(editing) {
    const names = editing.place.type.names ?? [];
    /** Bits that have no name stay as they are. @type {Value[]} */
    let unnamed = [];
    const onchange = () => editing.set([...names.filter((_, at) => boxes[at].checked), ...unnamed]);
    const boxes = names.map(() => make("input", { type: "checkbox", onchange }));
    return {
        element: make("div", { className: "flags", role: "group", ariaLabel: editing.place.path },
            ...names.map((name, at) => make("label", {}, boxes[at], name))),
        show(value) {
            const set = Array.isArray(value) ? value : [];
            unnamed = set.filter((item) => typeof item !== "string");
            names.forEach((name, at) => boxes[at].checked = set.includes(name));
        },
    };
}

/** A text area, since a one-line box would drop line ends. @param {Editing} editing @returns {Control} */
function stringControl(editing) {
    const area = make("textarea", { rows: 1 });
    const { max } = editing.place.type;
    if (max)
        area.title = `Up to ${counted(max - 1, "byte")}. Shift+Enter adds a line.`;
    area.onkeydown = (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing)
            return;
        event.preventDefault();
        area.blur();
        area.focus();
    };
    return textBox(editing, (text) => text, String, area);
}

/** @param {Editing} editing @returns {Control} */
function jsonControl(editing) {
    const box = textBox(editing, (text) => (JSON.parse(text), parseValue(text)), printValue);
    Object.assign(box.element, { className: "code", title: "Any JSON" });
    return box;
}

let choiceLists = 0;

/** @param {Editing} editing @returns {Control} */
function referenceControl(editing) {
    const type = editing.place.type.name;
    const box = textBox(editing, (text) => text || null, (value) => String(value ?? ""));
    const choices = make("datalist", { id: `choices-${choiceLists++}` });
    box.element.setAttribute("list", choices.id);
    box.element.placeholder = `No ${type}`;
    /** @param {string} text */
    const offer = async (text) => {
        const { entries } = await editing.game.list({ type, text }, 0, 30);
        choices.replaceChildren(...entries.filter((entry) => entry.pack !== null).map((entry) => new Option(entry.type, entry.name)));
    };
    box.element.onfocus = () => offer("");
    box.element.addEventListener("input", () => offer(box.element.value));
    // A link, because a disabled fieldset would take a button with it.
    const go = make("a", { href: "#", className: "open" }, "Open");
    go.onclick = async (event) => {
        event.preventDefault();
        const { entries } = await editing.game.list({ type, prefix: box.element.value }, 0, 200);
        const target = entries.find((entry) => entry.name === box.element.value);
        if (target)
            editing.open(target);
    };
    return {
        element: make("div", "control", box.element, choices, go),
        show(value) {
            box.show(value);
            go.hidden = value === null;
        },
    };
}

/** @param {Editing} editing @returns {Control} */
function secretControl(editing) {
    const box = make("input", { type: "password", placeholder: "Secret: type a new value", autocomplete: "off", ariaLabel: editing.place.path });
    box.onchange = () => {
        editing.set(box.value);
        box.value = "";
    };
    return { element: box, show() {} };
}

/** @param {Editing} editing @returns {Control} */
function controlFor(editing) {
    const { type, field } = editing.place;
    if ((field?.flags ?? 0) & FIELD.secret)
        return secretControl(editing);
    /** @type {Record<string, (editing: Editing) => Control>} */
    const makers = {
        integer: numberControl, fixed: numberControl, float: numberControl, bool: boolControl, enum: enumControl,
        flags: flagsControl, string: stringControl, reference: referenceControl,
        opaque: () => ({ element: make("span", "dim", "Its type describes nothing to show or change."), show() {} }),
    };
    return ((type.form === "raw" ? undefined : makers[type.kind]) ?? jsonControl)(editing);
}
