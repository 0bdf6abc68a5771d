// What the page may ask of a game: its dataports, their types and their values.
"use strict";

const PROTOCOL = 1;
/** In the order of dp_kind. */
const KINDS = ["opaque", "bool", "integer", "fixed", "enum", "flags", "float", "string", "reference",
    "accessor", "any", "object", "array", "list", "dict", "optional"];
const FORMS = new Map([[3, "tag"], [11, "raw"]]);
const LOCKS = ["", "The game published it as a constant.", "It is baked into ROM.",
    "This build does not tweak definitions."];

/** @param {Type} type @returns {Type} */
function innermost(type) {
    return type.of ? innermost(type.of) : type;
}

class Game {
    /** @type {Command[]} */
    commands = [];
    /** @type {string[]} */
    packs = [];
    /** It changes when a pack is mounted, reloaded or unmounted. */
    packVersions = "";
    dataports = 0;
    /** Each struct's type, by its id. @type {Map<number, Type>} */
    known = new Map();
    /** @type {Map<string, Promise<Type>>} */
    roots = new Map();

    /** @param {Link} link */
    constructor(link) {
        this.link = link;
    }

    /** @param {string} line @returns {Promise<any[]>} */
    async ask(line) {
        return (await this.link.request(line)).map((text) => JSON.parse(text));
    }

    async greet() {
        const [[protocol, lineSize, dataports], ...packs] = await this.ask("?hello");
        if (protocol !== PROTOCOL)
            throw new Refusal(`The game speaks protocol ${protocol}, and this page ${PROTOCOL}`);
        this.link.lineSize = lineSize;
        this.dataports = dataports;
        this.packs = packs.map(([name]) => name);
        this.packVersions = JSON.stringify(packs);
    }

    /** After a restart the game may be another build. */
    async learnAfresh() {
        this.known.clear();
        this.roots.clear();
        this.commands = (await this.ask("?commands")).map(([name, usage, help]) => ({ name, usage, help }));
    }

    /** @param {string} name */
    has(name) {
        return this.commands.some((command) => command.name === name);
    }

    /** @param {Filter} filter @param {number} first @param {number} count */
    listing({ scope = "*", prefix = "", text = "", type = "" }, first, count) {
        return this.ask(`?list ${first} ${count} ${[scope, prefix, text, type].map(quoteWord).join(" ")}`);
    }

    /** @param {Filter} filter @param {number} first @param {number} count @returns {Promise<{entries: Entry[], total: number}>} */
    async list(filter, first, count) {
        const rows = await this.listing(filter, first, count);
        const total = rows.pop();
        const entries = rows.map(([name, type, links, lock, pack = null]) =>
            ({ name, type, word: quoteWord(`${type}:${name}`), links, pack, locked: LOCKS[lock] }));
        return { entries, total };
    }

    /** What follows the filter's prefix up to a slash. @param {Filter} filter @returns {Promise<string[]>} */
    async folders(filter) {
        return (await this.listing(filter, 0, 0)).slice(0, -1);
    }

    /** Gives each struct's type one object, so that its fields are fetched once. @param {any[][]} chain a type, and then what it holds @returns {Type} */
    adopt([[kind, form, id, most, name, low, high, start, names], ...inner]) {
        /** @type {Type} */
        const type = this.known.get(Number(id)) ?? { kind: KINDS[kind] ?? "other", form: FORMS.get(Number(form)), name, start, names, max: Number(most) };
        if (Number(id))
            this.known.set(Number(id), type);
        if (low !== null)
            Object.assign(type, { low: String(low), high: String(high) });
        if (type.kind === "any")
            Object.assign(type, { tag: name, choiceSteps: "" });
        if (inner.length)
            type.of = this.adopt(inner);
        return type;
    }

    /** The fields that come with it are those of what it holds, if it is a collection. @param {string} route */
    async fetchType(route) {
        const lines = /** @type {any[][]} */ ((await this.link.request(`?type ${route}`)).map(parseValue));
        const [{ type }, ...fields] = lines.map(([[step, flags, key, doc, unit], ...chain]) =>
            ({ step: Number(step), flags: Number(flags), key, doc, unit, type: this.adopt(chain) }));
        const holder = innermost(type);
        if (holder.kind !== "object" || holder.fields)
            return type;
        holder.fields = fields;
        // A union's choices are the names of its tag.
        const tag = fields.find((field) => field.type.form === "tag");
        if (tag)
            Object.assign(holder, { tag: tag.key, names: tag.type.names, choiceSteps: ` ${tag.step}` });
        return type;
    }

    /** @param {Entry} entry */
    typeOf(entry) {
        const type = this.roots.get(entry.type) ?? this.fetchType(entry.word);
        this.roots.set(entry.type, type);
        type.catch(() => this.roots.delete(entry.type));
        return type;
    }

    /**
     * Fetches the types that a value needs and that are not here yet. The routes start from this
     * dataport, since the one where a type was first met may have gone.
     * @param {Place} place @param {Value | undefined} value @param {string} route
     */
    async learn(place, value, route) {
        const type = unwrapped(place.type);
        if (innermost(type).kind === "object" && !innermost(type).fields)
            await this.fetchType(route);
        const name = variantName(type, value);
        if (name && type.names?.includes(name)) {
            const toVariant = `${route}${type.choiceSteps} ${type.names.indexOf(name)}`;
            type.variants ??= new Map();
            const variant = type.variants.get(name) ?? await this.fetchType(toVariant);
            // A case with no member has only the union's own fields.
            type.variants.set(name, variant.fields ? variant : type);
            if (type.variants.get(name) !== type)
                route = toVariant;
        }
        for (const part of partsOf(place, value)) {
            if (hasParts(part.type))
                await this.learn(part, valueAt(value, part.steps.slice(-1)), part.field ? `${route} ${part.field.step}` : route);
        }
    }

    /** @param {Entry} entry @param {string} verb */
    async fetchValue(entry, verb) {
        const type = await this.typeOf(entry);
        const [text] = await this.link.request(`${verb} ${entry.word}`);
        const value = text === undefined ? undefined : parseValue(text);
        await this.learn(rootPlace(type), value, entry.word);
        return value;
    }

    /** @param {Entry} entry */
    async get(entry) {
        return await this.fetchValue(entry, "?get") ?? null;
    }

    /** A definition as it was before any tweak; undefined if it has none. @param {Entry} entry */
    loaded(entry) {
        return this.fetchValue(entry, "?original");
    }

    /** @param {Entry} entry @param {string} path @param {string} json */
    set(entry, path, json) {
        const target = `${entry.word} ${path || "."}`;
        return this.link.request(`set ${target} ${json}`, { isUrgent: true, mergeKey: target });
    }

    /** @param {Entry} entry @param {[string, string][]} parts each one's path and JSON */
    async setAsOne(entry, parts) {
        const options = { isUrgent: true, runsOnce: true };
        await this.link.request("begin", options);
        try {
            for (const [path, json] of parts)
                await this.set(entry, path, json);
            await this.link.request("commit", options);
        } catch (error) {
            // A commit that was refused has already ended the change.
            await this.link.request("cancel", options).catch(() => {});
            throw error;
        }
    }
}
