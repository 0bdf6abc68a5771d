// What a type says of its values: their parts, what a new one is, and how two differ.
"use strict";

const FIELD = { required: 1, readOnly: 2, notSaved: 4, secret: 128 };

/** @param {Type} type @returns {Place} */
function rootPlace(type) {
    return { type, label: "value", path: "", steps: [] };
}

/** Whether it has parts that get rows of their own. @param {Type} type @returns {boolean} */
function hasParts(type) {
    if (type.kind === "optional")
        return type.of !== undefined && hasParts(type.of);
    return ["object", "any", "array", "list", "dict"].includes(type.kind);
}

/** @param {Type} type */
function unwrapped(type) {
    return type.kind === "optional" && type.of ? type.of : type;
}

/** The name of the variant that a union or a polymorphic value holds. @param {Type} type @param {Value | undefined} value */
function variantName(type, value) {
    return type.tag === undefined ? "" : String(valueAt(value, [type.tag]) ?? "");
}

/** @param {Place} place @param {Value | undefined} value @returns {Place[]} */
function partsOf(place, value) {
    const type = unwrapped(place.type);
    if (!hasParts(type) || value === null || value === undefined)
        return [];
    /** @param {Type} of @param {Step} step @param {Field} [field] */
    const part = (of, step, field) =>
        ({ type: of, label: String(step), path: joinPath(place.path, step), steps: [...place.steps, step], field });
    const item = type.of;
    if (item && (value instanceof Map || Array.isArray(value)))
        return [...value.keys()].map((key) => part(item, key));
    const fields = (type.variants?.get(variantName(type, value)) ?? type).fields ?? [];
    const tag = type.tag;
    return fields.filter(({ key }) => key !== tag).map((field) => part(field.type, field.key, field));
}

/** @param {Type} type @param {Set<Type>} seen @returns {boolean} */
function holdsSecret(type, seen = new Set()) {
    if (seen.has(type))
        return false;
    seen.add(type);
    const inner = [...type.variants?.values() ?? [], ...type.of ? [type.of] : []];
    return (type.fields ?? []).some((field) => field.flags & FIELD.secret || holdsSecret(field.type, seen)) ||
        inner.some((each) => holdsSecret(each, seen));
}

/** The least that the game will take as a new value; it fills in the rest. @param {Type} type @returns {Value} */
function newValue(type) {
    const item = type.of;
    if (type.kind === "any")
        return new Map([[type.tag ?? "", type.names?.find(Boolean) ?? null]]);
    if (type.kind === "object" || type.kind === "dict") {
        const required = (type.fields ?? []).filter((field) => field.flags & FIELD.required);
        return new Map(required.map((field) => [field.key, newValue(field.type)]));
    }
    if (type.kind === "array" && item)
        return Array.from({ length: type.max ?? 0 }, () => newValue(item));
    if (type.kind === "list")
        return [];
    if (type.kind === "enum" && typeof type.start !== "string" && !type.low)
        return type.names?.[0] ?? null;
    return type.start ?? (type.kind === "string" && type.form !== "raw" ? "" : null);
}

/**
 * The smallest parts that `set` can take from one value to the other.
 * @param {Place} place @param {Value | undefined} before @param {Value | undefined} after
 * @returns {Omit<Change, "entry">[]}
 */
function differences(place, before, after) {
    const texts = { before: printValue(before), after: printValue(after) };
    if (texts.before === texts.after || (place.field?.flags ?? 0) & FIELD.readOnly)
        return [];
    const type = unwrapped(place.type);
    const parts = partsOf(place, after);
    const paths = (/** @type {Place[]} */ places) => JSON.stringify(places.map((part) => part.path));
    if (parts.length === 0 || variantName(type, before) !== variantName(type, after) ||
        paths(parts) !== paths(partsOf(place, before)))
        return [{ path: place.path, steps: place.steps, ...texts }];
    return parts.flatMap((part) =>
        differences(part, valueAt(before, part.steps.slice(-1)), valueAt(after, part.steps.slice(-1))));
}

/** Each part that has none of its own. @param {Place} place @param {Value | undefined} root @returns {Place[]} */
function leavesOf(place, root) {
    const type = unwrapped(place.type);
    const value = valueAt(root, place.steps);
    const isFixed = type.kind === "object" && !type.tag || type.kind === "array" && value instanceof Map;
    const parts = isFixed ? partsOf(place, value) : [];
    return parts.length ? parts.flatMap((part) => leavesOf(part, root)) : [place];
}
