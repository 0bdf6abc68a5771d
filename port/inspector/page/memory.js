// The use and peak of each table, pool and arena, from the `memory` command.
"use strict";

/** @param {Game} game */
async function refreshMemory(game) {
    const panel = byId("memory");
    if (!game.has("memory")) {
        fill(panel, null, () => [emptyNote("Add dp_inspect_commands to the game's console to see its memory.")]);
        return;
    }
    const lines = await game.link.request("memory");
    fill(panel, lines, () => {
        const rows = lines.flatMap((line) => {
            const [, kind, name, ...numbers] = /^(\S+) (.*): (\d+) used, (\d+) at most, room for (\d+)$/.exec(line) ?? [];
            if (!kind)
                return [];
            const [used, peak, room] = numbers.map(Number);
            const gauge = make("div", { className: peak / room > 0.9 ? "gauge tight" : "gauge", role: "img", ariaLabel: `${Math.round(peak / room * 100)}% at its peak` });
            gauge.style.setProperty("--used", `${used / room * 100}%`);
            gauge.style.setProperty("--peak", `${peak / room * 100}%`);
            return [make("tr", {}, make("th", { scope: "row" }, name, " ", make("span", "tag", kind)), make("td", "fill", gauge),
                ...[used, peak, room].map((number) => make("td", "figure", number.toLocaleString("en"))))];
        });
        const headings = ["", "", "Used", "Peak", "Room"].map((label) => make("th", { scope: "col", className: "figure" }, label));
        return [make("table", {}, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows))];
    });
}
