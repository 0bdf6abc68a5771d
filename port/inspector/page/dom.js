// Making and finding elements. Text from the game only ever goes in as text nodes.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties or just a class
 * @param {...(Node | string)} children
 */
function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
    element.append(...children);
    return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function makeSvg(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

const ICONS = {
    plot: "M1.5 11l3.5-6 3.5 7 2.5-5 1.5 2h2",
    revert: "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 010 8h-3",
    remove: "M4 4l8 8M12 4l-8 8",
    up: "M8 13V3M4 7l4-4 4 4",
    open: "M3 8h10M9 4l4 4-4 4",
};

/** @param {keyof typeof ICONS} icon @param {string} label @param {() => void} onclick */
function iconButton(icon, label, onclick) {
    const picture = makeSvg("svg", { viewBox: "0 0 16 16" }, makeSvg("path", { d: ICONS[icon] }));
    return make("button", { className: `icon ${icon}`, title: label, ariaLabel: label, onclick }, picture);
}

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** For the controls that have `value` or `disabled`. @param {string} id */
function inputById(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Builds the children only when `signature` is new, so that polling keeps focus and selection.
 * @param {HTMLElement} parent @param {unknown} signature @param {() => (Node | string)[]} build
 */
function fill(parent, signature, build) {
    const text = JSON.stringify(signature);
    if (fill.last.get(parent) !== text)
        parent.replaceChildren(...build());
    fill.last.set(parent, text);
}
/** @type {WeakMap<HTMLElement, string>} */
fill.last = new WeakMap();

/** @param {string} text */
function emptyNote(text) {
    return make("p", "empty", text);
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
function causeOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {number} milliseconds */
function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {string} name @param {string} text */
function offerFile(name, text) {
    const href = URL.createObjectURL(new Blob([text]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Tabs that the arrow keys move between. */
class Tabs {
    /** @param {string} id @param {() => void} onChange */
    constructor(id, onChange) {
        this.tabs = [...byId(id).querySelectorAll("button")];
        this.panels = this.tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");
        this.current = "";
        this.onChange = () => {};
        this.tabs.forEach((tab, index) => {
            tab.onclick = () => this.select(this.panels[index]);
            tab.onkeydown = ({ key }) => {
                const move = { ArrowLeft: this.tabs.length - 1, ArrowRight: 1 }[key];
                if (!move)
                    return;
                const next = this.tabs[(index + move) % this.tabs.length];
                next.focus();
                next.click();
            };
        });
        this.select(this.panels[0]);
        this.onChange = onChange;
    }

    /** @param {string} panel */
    select(panel) {
        this.current = panel;
        this.tabs.forEach((tab, index) => {
            const isChosen = this.panels[index] === panel;
            tab.ariaSelected = String(isChosen);
            tab.tabIndex = isChosen ? 0 : -1;
            byId(this.panels[index]).hidden = !isChosen;
        });
        this.onChange();
    }
}
