// Live plots, from the samples that the game's `watch` sends.
"use strict";

const PLOT_FRAMES = 600;
const PLOT_COLOURS = 6;

/** One field's strip. */
class Plot {
    /** @type {{frame: number, value: number}[]} */
    samples = [];
    canvas = make("canvas", { role: "img" });
    reading = make("output", { ariaLive: "off" }, "–");
    note = make("small");

    /** @param {string} target @param {string} label @param {Place} place @param {string} unit @param {() => void} remove */
    constructor(target, label, place, unit, remove) {
        this.target = target;
        this.place = place;
        this.canvas.ariaLabel = `A plot of ${label}`;
        this.element = make("div", "strip",
            make("div", "legend", make("b", { title: label }, label), make("span", {}, this.reading, make("span", "unit", unit)), this.note),
            this.canvas, iconButton("remove", `Stop plotting ${label}`, remove));
    }

    /** @param {number} frame @param {Value} value */
    take(frame, value) {
        if (frame < (this.samples.at(-1)?.frame ?? 0))
            this.samples = [];
        this.reading.textContent = String(value ?? "–");
        const number = typeof value === "string" ? this.place.type.names?.indexOf(value) ?? NaN : Number(value ?? NaN);
        if (Number.isFinite(number))
            this.samples.push({ frame, value: number });
        while (this.samples.length > 0 && this.samples[0].frame < frame - PLOT_FRAMES)
            this.samples.shift();
    }

    draw() {
        const { canvas, samples } = this;
        const { clientWidth: width, clientHeight: height } = canvas;
        const context = canvas.getContext("2d");
        if (!context || !width || !samples.length)
            return;
        Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
        context.scale(devicePixelRatio, devicePixelRatio);
        const values = samples.map((sample) => sample.value);
        const [low, high, last] = [Math.min(...values), Math.max(...values), samples[samples.length - 1].frame];
        const points = samples.map(({ frame, value }) => [
            (width - 2) * (1 - (last - frame) / PLOT_FRAMES), 5 + (height - 10) * (high > low ? (high - value) / (high - low) : 0.5)]);
        context.strokeStyle = context.fillStyle = getComputedStyle(canvas).color;
        Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
        for (const [x, y] of points)
            context.lineTo(x, y);
        context.stroke();
        context.lineTo(width - 2, height);
        context.lineTo(points[0][0], height);
        context.globalAlpha = 0.12;
        context.fill();
        this.note.textContent = `${Number(low.toPrecision(4))} to ${Number(high.toPrecision(4))} · frame ${last}`;
    }
}

class Plots {
    /** @type {Plot[]} */
    plots = [];
    /** Those that the game is sending, in its order. @type {Plot[]} */
    columns = [];
    added = 0;
    isDrawDue = false;
    syncing = Promise.resolve();

    /** @param {Game} game @param {() => void} reveal */
    constructor(game, reveal) {
        this.game = game;
        this.reveal = reveal;
        new ResizeObserver(() => this.drawSoon()).observe(byId("plots"));
        matchMedia("(prefers-color-scheme: dark)").onchange = () => this.drawSoon();
        this.lay();
    }

    lay() {
        byId("plots").replaceChildren(...this.plots.length ? this.plots.map((plot) => plot.element)
            : [emptyNote("Press the wave beside any number to plot it as the game runs.")]);
    }

    /** @param {Entry} entry @param {Place} place @param {string} unit */
    add(entry, place, unit) {
        const target = `${entry.word} ${place.path}`.trim();
        this.reveal();
        if (!this.plots.some((plot) => plot.target === target)) {
            const plot = new Plot(target, `${entry.name} ${place.path}`.trim(), place, unit, () => {
                this.plots = this.plots.filter((other) => other !== plot);
                void this.sync();
            });
            plot.element.style.color = `var(--plot-${this.added++ % PLOT_COLOURS})`;
            this.plots.push(plot);
        }
        return this.sync();
    }

    /** Tells the game the whole list again, which also serves after a restart. */
    sync() {
        this.lay();
        const run = async () => {
            const { link } = this.game;
            this.columns = [];
            if (this.game.has("watch"))
                await link.request("unwatch");
            const columns = [];
            for (const plot of this.plots) {
                try {
                    if (!this.game.has("watch"))
                        throw new Refusal("The console needs dp_watch_commands");
                    await link.request(`watch ${plot.target}`, { runsOnce: true });
                    plot.note.textContent = "Waiting for a frame";
                    columns.push(plot);
                } catch (error) {
                    plot.note.textContent = plot.note.title = causeOf(error);
                    plot.samples = [];
                }
            }
            this.columns = columns;
            this.drawSoon();
        };
        return this.syncing = this.syncing.then(run, run);
    }

    /** Whether the line was a sample. They have no checksum, so one that looks wrong is dropped. @param {string} line */
    take(line) {
        const [, frame, list] = /~(\d+) (\[.*\]|ended .*?)(?: dropped \d+)?$/.exec(line) ?? [];
        if (!frame)
            return false;
        if (list.startsWith("ended")) {
            void this.sync();
            return true;
        }
        try {
            const values = parseValue(list);
            if (Array.isArray(values) && values.length === this.columns.length)
                this.columns.forEach((plot, at) => plot.take(Number(frame), values[at]));
        } catch {
            return true;
        }
        this.drawSoon();
        return true;
    }

    drawSoon() {
        if (this.isDrawDue)
            return;
        this.isDrawDue = true;
        requestAnimationFrame(() => {
            this.isDrawDue = false;
            this.plots.forEach((plot) => plot.draw());
        });
    }
}
