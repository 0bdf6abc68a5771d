// What the page may ask of a game: its dataports, their types and their values.
"use strict";

const PROTOCOL = 1;
/** In the order of dp_kind. */
const KINDS = ["opaque", "bool", "integer", "fixed", "enum", "flags", "float", "string", "reference",
    "accessor", "any", "object", "array", "list", "dict", "optional"];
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
        const [[protocol, lineSize], ...packs] = await this.ask("?hello");
        if (protocol !== PROTOCOL)
            throw new Refusal(`The game speaks protocol ${protocol}, and this page ${PROTOCOL}`);
        this.link.lineSize = lineSize;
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

    /** Gives each struct's type one object, so that its fields are fetched once. @param {Value | undefined} sent @returns {Type} */
    adopt(sent) {
        const facts = /** @type {Map<string, Value>} */ (sent);
        const { kind, id, of, low, ...rest } = JSON.parse(printValue(facts));
        /** @type {Type} */
        const type = Object.assign(this.known.get(id) ?? {}, rest, { kind: KINDS[kind] ?? "other", start: facts.get("start") });
        if (low !== undefined)
            Object.assign(type, { low: String(facts.get("low")), high: String(facts.get("high")) });
        if (id)
            this.known.set(id, type);
        if (of)
            type.of = this.adopt(facts.get("of"));
        return type;
    }

    /** The fields that come with it are those of what it holds, if it is a collection. @param {string} route */
    async fetchType(route) {
        const [first, ...lines] = await this.link.request(`?type ${route}`);
        const type = this.adopt(parseValue(first));
        innermost(type).fields ??= lines.map((line) => ({ ...JSON.parse(line), type: this.adopt(valueAt(parseValue(line), ["type"])) }));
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
        const choice = type.choices?.find((each) => each[0] === name);
        if (choice) {
            route += ` v${choice[1]}`;
            type.variants ??= new Map();
            if (!type.variants.has(name))
                type.variants.set(name, await this.fetchType(route));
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
        return this.fetchValue(entry, "?loaded");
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
