// A state machine as SVG: boxes inside their parents, and an arrow for each pair of states.
"use strict";

/**
 * @typedef {{name: string, parent?: string, initial?: string, history?: string, final?: boolean}} State
 * @typedef {{from: string, to?: string, event?: string, after?: number, guard?: string}} Transition
 * @typedef {{initial?: string, states: State[], transitions: Transition[]}} Machine
 * @typedef {{state: State, inner: Box[], notes: string[], x: number, y: number, width: number, height: number}} Box
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Area
 */

const DIAGRAM = { letter: 7.4, gapX: 160, gapY: 84, padding: 22, title: 34, note: 15 };

/** @param {Transition} transition */
function transitionLabel({ event, after, guard }) {
    return `${event || `after ${after}`}${guard ? ` [${guard}]` : ""}`;
}

/** Puts boxes on a grid, relative to their parent, and gives its size. @param {Box[]} boxes */
function arrangeBoxes(boxes) {
    const columns = Math.ceil(Math.sqrt(boxes.length));
    const widths = Array.from({ length: columns }, (_, column) => Math.max(...boxes.filter((_box, at) => at % columns === column).map((box) => box.width)));
    let y = 0;
    for (let first = 0; first < boxes.length; first += columns) {
        const row = boxes.slice(first, first + columns);
        const height = Math.max(...row.map((box) => box.height));
        // A short last row is centred, so that its arrows miss the boxes above.
        let x = widths.slice(row.length).reduce((sum, width) => sum + width + DIAGRAM.gapX, 0) / 2;
        row.forEach((box, column) => {
            Object.assign(box, { x: x + (widths[column] - box.width) / 2, y: y + (height - box.height) / 2 });
            x += widths[column] + DIAGRAM.gapX;
        });
        y += height + DIAGRAM.gapY;
    }
    return { width: widths.reduce((sum, width) => sum + width + DIAGRAM.gapX, -DIAGRAM.gapX), height: y - DIAGRAM.gapY };
}

/** @param {Machine} machine @param {string} parent @returns {Box[]} */
function measureBoxes(machine, parent) {
    return machine.states.filter((state) => (state.parent ?? "") === parent).map((state) => {
        const inner = measureBoxes(machine, state.name);
        const own = machine.transitions.filter(({ from, to }) => from === state.name && (!to || to === from));
        const history = state.history && state.history !== "none" ? [`${state.history} history`] : [];
        const notes = [...history, ...own.map((each) => `${each.to ? "↻ " : ""}${transitionLabel(each)}`)];
        const head = DIAGRAM.title + notes.length * DIAGRAM.note;
        const size = inner.length ? arrangeBoxes(inner) : { width: 0, height: -DIAGRAM.padding };
        for (const box of inner)
            Object.assign(box, { x: box.x + DIAGRAM.padding, y: box.y + head + 8 });
        const text = Math.max(7, ...[state.name, ...notes].map((line) => line.length)) * DIAGRAM.letter;
        return { state, inner, notes, x: 0, y: 0, width: Math.max(size.width, text) + 2 * DIAGRAM.padding,
            height: head + size.height + DIAGRAM.padding + (inner.length ? 8 : 0) };
    });
}

/** Parents come before their children, and places become absolute. @param {Box[]} boxes @param {Point} origin @returns {Box[]} */
function flattenBoxes(boxes, origin) {
    return boxes.flatMap((box) => {
        const placed = { ...box, x: box.x + origin.x, y: box.y + origin.y };
        return [placed, ...flattenBoxes(box.inner, placed)];
    });
}

/** @param {Box} box */
const centreOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** Where a line from the centre to `point` leaves the box. @param {Box} box @param {Point} point */
function edgeTowards(box, point) {
    const { x, y } = centreOf(box);
    const scale = 1 / Math.max(Math.abs(point.x - x) / (box.width / 2 + 2), Math.abs(point.y - y) / (box.height / 2 + 2));
    return { x: x + (point.x - x) * scale, y: y + (point.y - y) * scale };
}

/** @param {Box} outer @param {Box} inner */
const encloses = (outer, inner) => outer.x < inner.x && outer.y < inner.y && outer.x + outer.width > inner.x && outer.y + outer.height > inner.y;

/** @param {Area} a @param {Area} b */
function overlapOf(a, b) {
    return Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) * Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
}

/** An arrow with a twin bends to its own left, which parts them. @param {Box} from @param {Box} to @param {boolean} isBent */
function routeArrow(from, to, isBent) {
    let start = edgeTowards(from, centreOf(to));
    let end = edgeTowards(to, centreOf(from));
    const isNested = encloses(from, to) || encloses(to, from);
    if (isNested) {
        const [outer, inner] = encloses(from, to) ? [from, to] : [to, from];
        const x = inner.x + inner.width * (outer === from ? 0.55 : 0.85);
        const ends = [{ x, y: outer.y }, { x, y: inner.y }];
        [start, end] = outer === from ? ends : ends.reverse();
    }
    const length = Math.hypot(end.x - start.x, end.y - start.y) || 1;
    const left = { x: (end.y - start.y) / length, y: (start.x - end.x) / length };
    // A long one would otherwise run through the boxes between.
    const bend = isNested ? 0 : length > 2 * DIAGRAM.gapX ? length / 4 : isBent ? 20 : 0;
    const control = { x: (start.x + end.x) / 2 + left.x * bend, y: (start.y + end.y) / 2 + left.y * bend };
    if (!isNested)
        [start, end] = [edgeTowards(from, control), edgeTowards(to, control)];
    /** @param {number} t @param {"x" | "y"} axis */
    const along = (t, axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
    return { left, path: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`,
        at: (/** @type {number} */ t) => ({ x: along(t, "x"), y: along(t, "y") }) };
}

/** Labels take the place beside their arrow that covers least. @param {ReturnType<typeof routeArrow>} route @param {string[]} labels @param {Area[]} taken */
function drawLabels({ left, at }, labels, taken) {
    const size = { width: Math.max(...labels.map((label) => label.length)) * 5.8, height: labels.length * 13 };
    const reach = 3 + Math.abs(left.x) * size.width / 2 + Math.abs(left.y) * size.height / 2;
    const places = [0.5, 0.35, 0.65].flatMap((t) => [reach, -reach].map((away) =>
        ({ ...size, x: at(t).x + left.x * away - size.width / 2, y: at(t).y + left.y * away - size.height / 2 })));
    const costs = places.map((place) => taken.reduce((sum, other) => sum + overlapOf(place, other), 0));
    const best = places[costs.indexOf(Math.min(...costs))];
    taken.push(best);
    return labels.map((label, line) => makeSvg("text", { "x": best.x + size.width / 2, "y": best.y + 10 + line * 13, "text-anchor": "middle" }, label));
}

/** @param {Machine} machine @param {Map<string, Box>} boxes */
function drawArrows(machine, boxes) {
    const pairs = Map.groupBy(machine.transitions, ({ from, to }) => JSON.stringify([from, to]));
    const arrows = [...pairs.values()].flatMap((group) => {
        const from = boxes.get(group[0].from);
        const to = boxes.get(group[0].to ?? "");
        return from && to && from !== to ? [{ group, route: routeArrow(from, to, pairs.has(JSON.stringify([group[0].to, group[0].from]))) }] : [];
    });
    /** @type {Area[]} */
    const taken = [...boxes.values()].filter((box) => !box.inner.length);
    for (const { route } of arrows)
        taken.push(...Array.from({ length: 15 }, (_, step) => route.at(step / 14)).map(({ x, y }) => ({ x: x - 2, y: y - 2, width: 4, height: 4 })));
    return arrows.map(({ group, route }) => makeSvg("g", { "class": "arrow", "data-state": group[0].from },
        makeSvg("path", { "d": route.path, "marker-end": "url(#tip)" }), ...drawLabels(route, group.map(transitionLabel), taken)));
}

/** @param {Box} box @param {boolean} isInitial */
function drawState({ state, inner, notes, x, y, width, height }, isInitial) {
    const text = inner.length ? { "x": x + 14, "text-anchor": "start" } : { x: x + width / 2, "text-anchor": "middle" };
    return makeSvg("g", { "class": `state ${inner.length ? "parent" : "leaf"}`, "data-state": state.name },
        makeSvg("rect", { x, y, width, height, rx: 9 }),
        ...state.final ? [makeSvg("rect", { x: x + 3, y: y + 3, width: width - 6, height: height - 6, rx: 6 })] : [],
        ...isInitial ? [makeSvg("circle", { cx: x, cy: y + DIAGRAM.title / 2, r: 4.5 }, makeSvg("title", {}, "Entered first"))] : [],
        makeSvg("text", { ...text, y: y + 21.5, "class": "name" }, state.name),
        ...notes.map((note, at) => makeSvg("text", { ...text, y: y + DIAGRAM.title + 4 + at * DIAGRAM.note }, note)));
}

/** Each state and arrow has its state's name in `data-state`. @param {Machine} machine */
function drawMachine(machine) {
    const tops = measureBoxes(machine, "");
    const { width, height } = arrangeBoxes(tops);
    const boxes = new Map(flattenBoxes(tops, { x: 0, y: 0 }).map((box) => [box.state.name, box]));
    const initials = new Set([machine.initial, ...machine.states.map((state) => state.initial)]);
    const size = { width: Math.max(width, 0) + 80, height: Math.max(height, 0) + 100 };
    return makeSvg("svg", { ...size, viewBox: `-40 -50 ${size.width} ${size.height}`, role: "img", "aria-label": "The machine's states and transitions" },
        makeSvg("marker", { id: "tip", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", orient: "auto" },
            makeSvg("path", { d: "M0 0l8 4-8 4z" })),
        ...[...boxes.values()].map((box) => drawState(box, initials.has(box.state.name))), ...drawArrows(machine, boxes));
}
