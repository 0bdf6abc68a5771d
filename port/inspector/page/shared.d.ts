// The shapes of data that the page's scripts share, for tsc alone.

/** Objects are Maps and numbers are text, so that order and every digit survive. */
type Value = null | boolean | string | Decimal | Value[] | Map<string, Value>;
type Step = string | number;

/** A dataport or a definition. */
interface Entry {
    name: string;
    type: string;
    word: string; // as commands take it
    links: number;
    pack: string | null;
    locked: string; // why it cannot be changed, or ""
}

/** As `?type` gives it; see docs/inspector.md. */
interface Type {
    kind: string;
    name?: string;
    form?: string;
    low?: string;
    high?: string;
    start?: Value;
    names?: string[];
    max?: number;
    of?: Type;
    tag?: string;
    choiceSteps?: string; // from it to the type that has its choices
    fields?: Field[];
    variants?: Map<string, Type>;
}

interface Field {
    key: string;
    step: number;
    flags: number;
    doc?: string;
    unit?: string;
    type: Type;
}

/** A part of a dataport's value. */
interface Place {
    type: Type;
    label: string;
    path: string; // as commands take it
    steps: Step[]; // into its JSON
    field?: Field;
}

/** `before` and `after` are JSON. */
interface Change {
    entry: Entry;
    path: string;
    steps: Step[];
    before: string;
    after: string;
}

/** What has been done to one dataport. The three values are JSON. */
interface Edits {
    entry: Entry;
    loaded: string; // as the game loaded it
    base: string; // as the files have it
    wanted: string;
    changes: Change[];
}

interface Filter {
    scope?: string;
    prefix?: string;
    text?: string;
    type?: string;
}

interface Command {
    name: string;
    usage: string;
    help: string;
}

interface Control {
    element: HTMLElement;
    show(value: Value): void;
}

/** What a control may ask of its row. */
interface Editing {
    place: Place;
    game: Game;
    set(value: Value, isDragging?: boolean): void;
    refuse(cause: string): void;
    open(entry: Entry): void;
}

/** A line to a game. `run` lasts until the line ends, and gives the reason. */
interface Transport {
    name: string;
    run(onOpen: () => void, onBytes: (bytes: Uint8Array) => void): Promise<string>;
    send(bytes: Uint8Array<ArrayBuffer>): Promise<unknown>;
}

interface SerialPort {
    readable: ReadableStream<Uint8Array> | null;
    writable: WritableStream<Uint8Array> | null;
    open(options: { baudRate: number; bufferSize: number }): Promise<void>;
    close(): Promise<void>;
    getInfo(): { usbVendorId?: number; usbProductId?: number };
}

interface Navigator {
    serial?: { requestPort(): Promise<SerialPort>; getPorts(): Promise<SerialPort[]> };
}
