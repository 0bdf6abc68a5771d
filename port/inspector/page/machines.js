// The Machines view: a machine's diagram, lit by one of its running instances.
"use strict";

/** @typedef {{id: string, object?: string, machine?: string, state: string[], ticks?: number, queue: string[], done?: boolean}} Instance */

class Machines {
    /** @type {Entry[]} */
    entries = [];
    /** @type {Entry | undefined} */
    entry = undefined;
    /** @type {Machine | undefined} */
    machine = undefined;
    /** @type {Instance[]} */
    instances = [];
    chosenId = "";

    /** @param {Game} game */
    constructor(game) {
        this.game = game;
        const menu = inputById("machine");
        menu.onchange = async () => {
            this.entry = this.entries[Number(menu.value)];
            await this.refreshAll();
        };
    }

    async refreshAll() {
        const { entries } = await this.game.list({ type: "dp_machine" }, 0, 200);
        this.entries = entries;
        const entry = this.entry = entries.find((each) => each.word === this.entry?.word) ?? entries.at(0);
        fill(byId("machine"), [entries.map((each) => each.name), entry?.word],
            () => entries.map((each, at) => new Option(each.name, String(at), false, each === entry)));
        byId("machine").hidden = !entry;
        const [machine] = entry ? await this.game.ask(`?get ${entry.word}`) : [];
        this.machine = machine?.states ? machine : undefined;
        fill(byId("diagram"), [entry?.word, machine], () => [this.machine ? drawMachine(this.machine)
            : emptyNote(entry ? "This build leaves out the fields of machines." : "The game has no state machine.")]);
        await this.refreshInstances();
    }

    async refreshInstances() {
        const canList = this.game.has("machines");
        /** @type {Instance[]} */
        const all = this.machine && canList ? await this.game.ask("machines") : [];
        this.instances = all.filter((each) => each.machine === this.entry?.name).reverse();
        this.draw(canList ? "No instance is running." : "Add dp_machine_commands to the console to see it run.");
    }

    /** @param {string} whyNone */
    draw(whyNone) {
        const chosen = this.instances.find((each) => each.id === this.chosenId) ?? this.instances.at(0);
        const holder = byId("instances");
        fill(holder, this.instances.map((each) => each.id), () => this.instances.map(({ id }) =>
            make("button", { className: "chip", onclick: () => (this.chosenId = id, this.draw(whyNone)) })));
        this.instances.forEach((each, at) => {
            const label = `${each.object ?? each.id} · ${each.state.at(-1) ?? "not started"}`;
            const chip = /** @type {HTMLElement} */ (holder.children[at]);
            fill(chip, label, () => [label]);
            chip.ariaPressed = String(each === chosen);
        });
        const notes = chosen && [chosen.state.join(" › "), chosen.done ? "done" : "", chosen.ticks === undefined ? "" : counted(chosen.ticks, "tick"),
            chosen.queue.length ? `queued: ${chosen.queue.join(", ")}` : ""];
        byId("machine-note").textContent = notes ? notes.filter(Boolean).join(" · ") : this.machine ? whyNone : "";
        for (const part of byId("diagram").querySelectorAll("[data-state]"))
            part.classList.toggle("active", chosen?.state.includes(part.getAttribute("data-state") ?? "") ?? false);
        const events = chosen ? [...new Set(this.machine?.transitions.flatMap(({ event }) => event || []))] : [];
        fill(byId("events"), [chosen?.id, events], () => [events.length ? make("span", "dim", "Send") : "", ...events.map((event) => make("button", {
            className: "chip",
            onclick: () => this.game.link.request(`send ${quoteWord(chosen?.id ?? "")} ${quoteWord(event)}`, { isUrgent: true, runsOnce: true }),
        }, event))]);
    }
}
