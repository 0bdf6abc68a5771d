// The game's values: JSON that keeps the order of keys and every digit, and words for commands.
"use strict";

class Decimal {
    /** @param {string} text */
    constructor(text) {
        this.text = text;
    }

    toString() {
        return this.text;
    }
}

/** @param {string} text @returns {Value} */
function parseValue(text) {
    // A letter in front of each string tells it from a number, and keeps "10" from sorting as a key.
    const marked = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g,
        (token) => token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`);
    return JSON.parse(marked, (_, value) => {
        if (typeof value === "string")
            return value[0] === "n" ? new Decimal(value.slice(1)) : value.slice(1);
        if (value?.constructor === Object)
            return new Map(Object.entries(value).map(([key, item]) => [key.slice(1), item]));
        return value;
    });
}

/** @param {string} letter */
function escapeLetter(letter) {
    return `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line with no control character, so it is safe in a command. @param {Value | undefined} value @returns {string} */
function printValue(value) {
    if (value instanceof Map)
        return `{${[...value].map(([key, item]) => `${printValue(key)}:${printValue(item)}`).join(",")}}`;
    if (Array.isArray(value))
        return `[${value.map(printValue).join(",")}]`;
    return typeof value === "string" ? JSON.stringify(value).replace(/\p{Cc}/gu, escapeLetter) : String(value ?? null);
}

/** @param {Value | undefined} value @param {Step[]} steps @returns {Value | undefined} */
function valueAt(value, steps) {
    for (const step of steps)
        value = value instanceof Map ? value.get(String(step)) : Array.isArray(value) ? value[Number(step)] : undefined;
    return value;
}

/** A copy of `value` with one part replaced. @param {Value | undefined} value @param {Step[]} steps @param {Value} part @returns {Value} */
function withValueAt(value, steps, part) {
    if (steps.length === 0)
        return part;
    const [step, ...rest] = steps;
    const inner = withValueAt(valueAt(value, [step]), rest, part);
    if (typeof step === "string")
        return new Map(value instanceof Map ? value : []).set(step, inner);
    return Object.assign(Array.isArray(value) ? [...value] : [], { [step]: inner });
}

/** A name as one word of a command. @param {string} text */
function quoteWord(text) {
    if (/^[\w:/.+*=-]+$/.test(text))
        return text;
    return `"${text.replace(/["\\]/g, "\\$&").replace(/\p{Cc}/gu, escapeLetter)}"`;
}

/** The words of a line that the console printed. @param {string} line @returns {string[]} */
function splitWords(line) {
    return (line.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? []).map((word) => /^".*"$/.test(word) ? JSON.parse(word) : word);
}

/** @param {string} path @param {Step} step */
function joinPath(path, step) {
    if (typeof step === "number" || !/^[A-Za-z_][\w-]*$/.test(step))
        return `${path}[${typeof step === "number" ? step : printValue(step)}]`;
    return path ? `${path}.${step}` : step;
}
