// Joins the views, keeps the connection up, and polls for whatever is on show.
"use strict";

const POLL_GAP = 150;
const SLOW_POLL_GAP = 1500;
const LIST_POLL_GAP = 8000;
/** Polls keep off the line for this long after an edit, so that a slider has it to itself. */
const QUIET_AFTER_EDIT = 250;

class Inspector {
    link = new Link();
    game = new Game(this.link);
    changes = new Changes(this.game);
    views = new Tabs("views", () => void this.enterView());
    dock = new Tabs("dock", () => {});
    plots = new Plots(this.game, () => this.dock.select("plots"));
    /** @param {Entry} entry */
    open = (entry) => {
        this.select(entry);
        this.views.select("edit");
    };
    browser = new Browser(this.game, this.changes, (entry) => this.select(entry));
    editor = new Editor(this.game, this.changes, this.plots, this.open);
    comparison = new Comparison(this.game, this.changes, this.open);
    machines = new Machines(this.game);
    review = new Review(this.game, this.changes);
    terminal = new Terminal(this.game, () => this.changes.reconcile("command"), () => this.dock.select("console"));
    isReady = false;
    /** A page that has just loaded cannot know, so it assumes so. */
    hasRestarted = true;
    lacksGroup = false;
    packVersions = "";
    listState = "";
    slowPollAt = 0;

    constructor() {
        const { link, changes } = this;
        link.onLine = (line) => this.takeLine(line);
        link.onRestart = () => this.hasRestarted = true;
        link.onSilence = () => this.isReady = false;
        changes.onChange = () => this.drawChanges();
        byId("undo").onclick = () => changes.undo();
        byId("redo").onclick = () => changes.redo();
        byId("keep").onclick = () => this.review.open();
        byId("replay").onclick = () => changes.setAll(changes.lost, "after");
        byId("lost-file").onclick = () => offerFile("changes.txt", asCommands(changes.lost));
        byId("discard").onclick = () => {
            changes.lost = [];
            changes.publish();
        };
        byId("dismiss").onclick = () => byId("problem").hidden = true;
        onkeydown = (event) => this.takeKey(event);
        onbeforeunload = (event) => void (changes.isAtRisk && event.preventDefault());
        onunhandledrejection = (event) => {
            if (event.reason instanceof LineFault || event.reason instanceof Refusal)
                event.preventDefault();
            this.report(event.reason);
        };
        this.drawChanges();
    }

    /** The status already tells of a line that is down. @param {unknown} error */
    report(error) {
        if (error instanceof LineFault)
            return;
        byId("problem-text").textContent = causeOf(error);
        byId("problem").hidden = false;
    }

    /** @param {string} line */
    takeLine(line) {
        this.lacksGroup ||= line.includes('no command "@"');
        if (!this.plots.take(line) && /[^>\s]/.test(line))
            this.terminal.print(line, "logged");
    }

    /** @param {KeyboardEvent} event */
    takeKey(event) {
        const target = /** @type {HTMLElement} */ (event.target);
        const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
        const key = (event.ctrlKey || event.metaKey ? "^" : "") + event.key.toLowerCase();
        /** @type {Record<string, string>} */
        const outsideText = { "^z": event.shiftKey ? "redo" : "undo", "^y": "redo", "/": "search", "`": "line" };
        const id = key === "^s" ? "keep" : isTyping ? undefined : outsideText[key];
        if (!id || document.querySelector("dialog[open]"))
            return;
        event.preventDefault();
        if (id === "line")
            this.dock.select("console");
        if (id === "line" || id === "search")
            byId(id).focus();
        else
            byId(id).click();
    }

    /** @param {Entry} entry */
    select(entry) {
        this.browser.selected = entry;
        this.browser.draw();
        this.editor.select(entry);
        if (entry.type === "dp_machine")
            this.machines.entry = entry;
        if (this.views.current !== "compare" || entry.type !== this.comparison.type)
            void this.enterView();
    }

    async enterView() {
        if (!this.isReady)
            return;
        if (this.views.current === "compare")
            await this.comparison.start(this.editor.entry);
        else if (this.views.current === "edit")
            await this.editor.refresh();
        await this.pollViewSlowly();
    }

    async pollView() {
        if (this.views.current === "edit")
            await this.editor.refresh();
        else if (this.views.current === "machines")
            await this.machines.refreshInstances();
    }

    async pollViewSlowly() {
        if (this.views.current === "edit")
            await this.editor.refreshHolders();
        else if (this.views.current === "machines")
            await this.machines.refreshAll();
        else if (this.views.current === "memory")
            await refreshMemory(this.game);
    }

    drawChanges() {
        const { unsaved, lost, done, undone } = this.changes;
        inputById("undo").disabled = !this.isReady || done.length === 0;
        inputById("redo").disabled = !this.isReady || undone.length === 0;
        inputById("replay").disabled = inputById("fields").disabled = !this.isReady;
        inputById("keep").disabled = unsaved.length === 0;
        byId("keep").textContent = unsaved.length ? `Keep ${counted(unsaved.length, "change")}` : "No changes";
        byId("lost").hidden = lost.length === 0;
        byId("lost-text").textContent = `The game has restarted or reloaded, and lost ${counted(lost.length, "change")} of yours.`;
        byId("lost-text").title = asCommands(lost);
        if (this.browser.total)
            this.browser.draw();
        this.editor.draw();
    }

    /** @param {"ready" | "waiting" | "down"} state @param {string} text */
    showStatus(state, text) {
        this.isReady = state === "ready";
        document.body.dataset.state = state;
        fill(byId("status"), text, () => [text]);
        this.drawChanges();
    }

    /** @param {Transport} transport */
    async synchronise(transport) {
        this.showStatus("waiting", this.lacksGroup ? "The game's console needs dp_remote_commands" : "Waiting for the game");
        this.link.write("\n");
        await this.game.greet();
        const { hasRestarted } = this;
        this.hasRestarted = this.lacksGroup = false;
        try {
            if (hasRestarted)
                await this.game.learnAfresh();
            // A change that an earlier page left open would hold back every `set`.
            if (this.game.has("begin"))
                await this.link.request("cancel").catch(() => {});
            await this.changes.reconcile(hasRestarted ? "restart" : "reload");
            await this.browser.refresh();
        } catch (error) {
            this.hasRestarted ||= hasRestarted;
            throw error;
        }
        this.packVersions = this.game.packVersions;
        this.showStatus("ready", `Connected to ${transport.name}`);
        this.terminal.showCommands();
        const entry = this.editor.entry ?? this.browser.entryAt(0);
        if (entry && (hasRestarted || !this.editor.entry))
            this.select(entry);
        await this.plots.sync();
    }

    async poll() {
        if (performance.now() - this.changes.lastEditAt < QUIET_AFTER_EDIT || document.hidden)
            return;
        await this.pollView();
        if (performance.now() < this.slowPollAt)
            return;
        this.slowPollAt = performance.now() + SLOW_POLL_GAP;
        for (const step of [() => this.checkPacks(), () => this.checkList(), () => this.pollViewSlowly()]) {
            if (performance.now() - this.changes.lastEditAt >= QUIET_AFTER_EDIT)
                await step();
        }
    }

    /** Listing costs the game a pass over its dataports, so only link counts wait for a timer. */
    async checkList() {
        const state = [this.game.dataports, this.game.packVersions, this.changes.unsaved.length, Math.floor(performance.now() / LIST_POLL_GAP)].join();
        if (state !== this.listState)
            await this.browser.refresh();
        this.listState = state;
    }

    async checkPacks() {
        await this.game.greet();
        if (this.packVersions === this.game.packVersions || this.hasRestarted)
            return;
        await this.changes.reconcile("reload");
        this.packVersions = this.game.packVersions;
        await this.enterView();
    }

    async tend() {
        for (;; await pause(POLL_GAP)) {
            const { transport } = this.link;
            if (transport)
                await (this.isReady && !this.hasRestarted ? this.poll() : this.synchronise(transport)).catch((error) => this.report(error));
        }
    }

    /** @param {Transport} transport */
    async connect(transport) {
        let isTended = false;
        const onOpen = () => {
            this.link.use(transport);
            if (!isTended)
                void this.tend();
            isTended = true;
        };
        for (this.showStatus("waiting", "Connecting"); ;) {
            const reason = await transport.run(onOpen, (bytes) => this.link.receive(bytes));
            this.link.use(undefined);
            this.showStatus("down", reason);
            if (transport instanceof BridgeTransport && transport.needsAsking) {
                const button = Object.assign(byId("reconnect"), { hidden: false, textContent: "Start again" });
                await new Promise((resolve) => button.onclick = resolve);
                button.hidden = true;
                await transport.post("start", {}).catch((error) => this.report(error));
            } else {
                await pause(500);
            }
        }
    }

    offerSerial() {
        const dialog = /** @type {HTMLDialogElement} */ (byId("welcome"));
        this.showStatus("down", "Not connected");
        Object.assign(byId("reconnect"), { hidden: false, textContent: "Choose a port", onclick: () => dialog.showModal() });
        byId("serial").onsubmit = async (event) => {
            event.preventDefault();
            try {
                if (!navigator.serial)
                    throw new Error("This browser has no Web Serial. Use the bridge, or Chrome or Edge.");
                const port = await navigator.serial.requestPort();
                dialog.close();
                byId("reconnect").hidden = true;
                void this.connect(new SerialTransport(port, inputById("baud").valueAsNumber));
            } catch (error) {
                byId("welcome-problem").textContent = causeOf(error);
            }
        };
        dialog.showModal();
    }
}

const inspector = new Inspector();
// The bridge serves the page under its token, and names the page "bridge".
if (location.pathname.endsWith("/bridge"))
    void inspector.connect(inspector.review.bridge = new BridgeTransport());
else
    inspector.offerSerial();
