"""The gdb command `dataports`, which lists a halted program's dataports with their values.

    (gdb) source port/gdb/dataport.py
    (gdb) dataports ports

It only reads memory, so it works on a core file and on a board that has faulted. The program needs
debug information for the file that defines the manager.
"""

import json
import struct
from decimal import Decimal
from fractions import Fraction
from typing import Any, Iterator

import gdb

# From dp_slot_, dp_type and dp_kind, since a program's debug information may lack the names.
NAME_LENGTH = 0x3FF
READ_ONLY = 0xC00
LINKS_SHIFT = 16
SIGNED = 0x01
IN_ARENA = 0x02
TYPE_NAME = 0x40
SECRET = 0x80
KINDS = (
    "opaque bool integer fixed enum flags float string reference accessor polymorphic object "
    "array list dict optional"
).split()

FORMS = "plain alias union tag optional bits indexed closed tuple shorthand base64 raw".split()

MAX_DEPTH = 8


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def address_of(pointer: Any) -> int:
    """As memory holds it. On MIPS, gdb extends a pointer's sign."""
    return int(pointer) % (1 << 8 * int(pointer.type.sizeof))


def text(pointer: Any) -> str:
    return str(pointer.string("utf-8", "replace")) if pointer else ""


def quote(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def kind_of(described: Any) -> str:
    kind = int(described["kind"])
    return KINDS[kind] if kind < len(KINDS) else "opaque"


def form_of(described: Any) -> str:
    form = FORMS[int(described["shaping"]["form"])] if described["shaping"] else "plain"
    return form_of(described["parent"]) if form == "alias" else form


def type_name(described: Any) -> str:
    if kind_of(described) == "object":
        first = described["as"]["object"]["fields"][0]
        if int(first["flags"]) == TYPE_NAME:
            return text(first["key"])
    return text(described["name"])


def fields_of(described: Any) -> Iterator[Any]:
    if described["parent"] and kind_of(described["parent"]) == "object":
        yield from fields_of(described["parent"])
    info = described["as"]["object"]
    for at in range(int(info["field_count"])):
        if info["fields"][at]["type"]:
            yield info["fields"][at]


def names_of(described: Any) -> Iterator[tuple[str, int]]:
    """An enum's or flags' names, each with its bits cut to the type's width."""
    entry = described["as"]["scalar"]["values"]
    while entry["name"]:
        yield text(entry["name"]), int(entry["bits"]) % (1 << 8 * int(described["size"]))
        entry += 1


def slots_of(manager: Any) -> Iterator[Any]:
    for at in range(int(manager["slot_rows"]["peak"])):
        if manager["table"][at]["type"]:
            yield manager["table"][at]


def name_of(slot: Any) -> str:
    return read(int(slot["name"]), int(slot["stamp"]) & NAME_LENGTH).decode("utf-8", "replace")


class Printer:
    """Shows values from their descriptors, much as the console's `get` does."""

    def __init__(self, manager: Any) -> None:
        self.slots = {address_of(slot["object"]): slot for slot in slots_of(manager)}
        self.is_big_endian = "big" in gdb.execute("show endian", to_string=True)
        self.pointer_size = gdb.lookup_type("char").pointer().sizeof
        self.bit_field: int | None = None
        self.most_items = gdb.parameter("print elements") or 1 << 32

    def integer(self, address: int, size: int, signed: bool = False) -> int:
        data = read(address, size)
        return int.from_bytes(data, "big" if self.is_big_endian else "little", signed=signed)

    def pointer(self, address: int) -> int:
        return self.integer(address, self.pointer_size)

    def number(self, described: Any, address: int) -> int:
        """The type may be a bit-field's, which is then in `self.bit_field`."""
        if self.bit_field is not None:
            return self.bit_field
        return self.integer(address, int(described["size"]), bool(int(described["traits"]) & SIGNED))

    def show(self, described: Any, address: int, depth: int = 0) -> str:
        """A bad pointer spoils only the value that holds it."""
        if depth > MAX_DEPTH:
            return "..."
        try:
            kind = kind_of(described)
            if form_of(described) in ("optional", "tag", "bits", "indexed", "tuple", "raw"):
                return str(getattr(self, "show_" + form_of(described))(described, address, depth + 1))
            if kind in ("object", "polymorphic", "array", "list", "dict"):
                return str(getattr(self, "show_" + kind)(described, address, depth + 1))
            return str(getattr(self, "show_" + kind)(described, address))
        except gdb.MemoryError:
            return "<unreadable>"

    def show_opaque(self, described: Any, address: int) -> str:
        return f"<{int(described['size'])} bytes at {address:#x}>"

    def show_bool(self, described: Any, address: int) -> str:
        return "true" if self.number(described, address) else "false"

    def show_integer(self, described: Any, address: int) -> str:
        return str(self.number(described, address))

    def show_fixed(self, described: Any, address: int) -> str:
        scaled, scale = self.number(described, address), 1 << int(described["detail"])
        places = 0
        while True:
            digits = round(Fraction(scaled * 10**places, scale))
            if round(Fraction(digits * scale, 10**places)) == scaled:
                return format(Decimal(digits).scaleb(-places), "f")
            places += 1

    def show_float(self, described: Any, address: int) -> str:
        data = read(address, int(described["size"]))
        layout = (">" if self.is_big_endian else "<") + ("f" if len(data) == 4 else "d")
        (value,) = struct.unpack(layout, data)
        for digits in range(1, 10 if len(data) == 4 else 0):
            short = float(f"{value:.{digits}g}")
            if abs(short) <= 3.4028235e38 and struct.pack(layout, short) == data:
                value = short
                break
        return repr(value).removesuffix(".0")

    def show_enum(self, described: Any, address: int) -> str:
        bits = self.number(described, address) % (1 << 8 * int(described["size"]))
        named = (quote(name) for name, value in names_of(described) if value == bits)
        return next(named, self.show_integer(described, address))

    def show_flags(self, described: Any, address: int) -> str:
        bits = self.number(described, address) % (1 << 8 * int(described["size"]))
        shown = []
        for name, mask in names_of(described):
            if mask and bits & mask == mask:
                shown.append(quote(name))
                bits &= ~mask
        return "[" + ", ".join(shown + [str(bits)] * (bits != 0)) + "]"

    def show_string(self, described: Any, address: int) -> str:
        if int(described["traits"]) & IN_ARENA:
            pointer = gdb.Value(self.pointer(address)).cast(gdb.lookup_type("char").pointer())
            return quote(text(pointer))
        data = read(address, int(described["size"])).partition(b"\0")[0]
        return quote(data.decode("utf-8", "replace"))

    def show_reference(self, described: Any, address: int) -> str:
        target = self.pointer(address)
        if target in self.slots:
            return quote(name_of(self.slots[target]))
        return f"<{type_name(described['item'])} at {target:#x}>" if target else "null"

    def show_accessor(self, described: Any, address: int) -> str:
        """Its getter cannot run, so this shows what is stored."""
        stored = described["as"]["accessor"]["stored"]
        if not stored:
            return self.show_opaque(described, address)
        return f"<stored {self.show(stored, address)}>"

    def bits(self, described: Any, owner: int) -> int:
        """The descriptor points at a copy of the owner that has only the field's bits set."""
        size = int(described["size"])
        mask = self.integer(address_of(described["shaping"]["with"]["bits"]), size)
        lowest = mask & -mask
        value, ones = (self.integer(owner, size) & mask) // lowest, mask // lowest
        is_signed = int(described["item"]["traits"]) & SIGNED
        return value - ones - 1 if is_signed and value > ones // 2 else value

    def show_bits(self, described: Any, owner: int, depth: int) -> str:
        self.bit_field = self.bits(described, owner)
        shown = self.show(described["item"], owner, depth - 1)
        self.bit_field = None
        return shown

    def show_tag(self, described: Any, owner: int, depth: int) -> str:
        return self.show(described["item"], owner + int(described["shaping"]["offset"]), depth - 1)

    def show_optional(self, described: Any, owner: int, depth: int) -> str:
        info, mask = described["as"]["optional"], described["shaping"]["with"]["mask"]
        if info["flag"]["shaping"]:
            flag = self.bits(info["flag"], owner)
        else:
            flag = self.integer(owner + int(info["flag_offset"]), int(info["flag"]["size"]))
        return self.show_tag(described, owner, depth) if flag & (int(mask[0]) if mask else -1) else "null"

    def show_indexed(self, described: Any, address: int, depth: int) -> str:
        names: dict[int, str] = {}
        entry = described["shaping"]["with"]["names"]
        while entry["name"]:
            names.setdefault(int(entry["bits"]), text(entry["name"]))
            entry += 1
        items, more = self.items(described, address)
        shown = [
            f"{quote(names.get(index, str(index)))}: {self.show(described['item'], at, depth)}"
            for index, at in enumerate(items)
        ]
        return "{" + ", ".join(shown + more) + "}"

    def show_tuple(self, described: Any, address: int, depth: int) -> str:
        return "[" + ", ".join(self.field(field, address, depth) for field in fields_of(described)) + "]"

    def show_raw(self, described: Any, address: int, depth: int) -> str:
        """What is not JSON, or would upset a terminal, is shown as a string."""
        quoted = self.show_string(described, address)
        held = str(json.loads(quoted)) or "null"
        try:
            json.loads(held)
        except ValueError:
            return quoted
        return held if held.isprintable() else quoted

    def live(self, described: Any, address: int) -> Any:
        """For a union, the type that adds the fields of its live member."""
        if form_of(described) != "union":
            return described
        tag = next(field["type"] for field in fields_of(described) if form_of(field["type"]) == "tag")
        value = self.number(tag["item"], address + int(tag["shaping"]["offset"])) % (1 << 64)
        case = tag["shaping"]["with"]["cases"]
        while case["type"] and int(case["tag"]) != value:
            case += 1
        return case["type"] if case["type"] else described

    def field(self, field: Any, owner: int, depth: int) -> str:
        if int(field["flags"]) & SECRET:
            return "<secret>"
        return self.show(field["type"], owner + int(field["offset"]), depth)

    def members(self, described: Any, address: int, depth: int) -> list[str]:
        return [
            f"{quote(text(field['key']))}: {self.field(field, address, depth)}"
            for field in fields_of(self.live(described, address))
        ]

    def show_object(self, described: Any, address: int, depth: int) -> str:
        return "{" + ", ".join(self.members(described, address, depth)) + "}"

    def show_polymorphic(self, described: Any, address: int, depth: int) -> str:
        data = self.pointer(address)
        held = gdb.Value(self.pointer(address + self.pointer_size)).cast(described.type)
        if not data or not held:
            return "null"
        tag = f"{quote(text(described['as']['variant']['tag']))}: {quote(type_name(held))}"
        return "{" + ", ".join([tag] + self.members(held, data, depth)) + "}"

    def items(self, described: Any, address: int) -> tuple[range, list[str]]:
        """The addresses to show, and a note if there are more."""
        info = described["as"]["list"]
        first, count = address + int(info["items_offset"]), int(info["capacity"])
        if kind_of(described) != "array":
            held = self.integer(address + int(info["count_offset"]), int(described["detail"]))
            count = min(count, held)
        if int(described["traits"]) & IN_ARENA:
            first = self.pointer(first)
        shown, size = min(count, self.most_items), int(described["item"]["size"])
        return range(first, first + shown * size, size), [f"<{count - shown} more>"] * (shown < count)

    def show_list(self, described: Any, address: int, depth: int) -> str:
        items, more = self.items(described, address)
        return "[" + ", ".join([self.show(described["item"], at, depth) for at in items] + more) + "]"

    show_array = show_list

    def show_dict(self, described: Any, address: int, depth: int) -> str:
        entries, more = self.items(described, address)
        fields = list(fields_of(described["item"]))
        shown = [
            ": ".join(self.show(field["type"], at + int(field["offset"]), depth) for field in fields)
            for at in entries
        ]
        return "{" + ", ".join(shown + more) + "}"


def find_manager(expression: str) -> Any:
    manager = gdb.parse_and_eval(expression)
    if manager.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
        manager = manager.dereference()
    if manager.type.strip_typedefs().tag != "dp_manager":
        raise gdb.GdbError(f"{expression} is not a dp_manager or a pointer to one.")
    return manager


def list_dataports(manager: Any, prefix: str) -> None:
    printer = Printer(manager)
    for slot in sorted(slots_of(manager), key=name_of):
        if not name_of(slot).startswith(prefix):
            continue
        links = int(slot["counts"]) >> LINKS_SHIFT
        constant = "const " if int(slot["stamp"]) & READ_ONLY else ""
        gdb.write(
            f"{quote(name_of(slot))}: {constant}{type_name(slot['type'])} at {address_of(slot['object']):#x}, "
            f"{links} link{'' if links == 1 else 's'} = {printer.show(slot['type'], address_of(slot['object']))}\n"
        )
    rows = manager["slot_rows"]
    gdb.write(f"{int(rows['used'])} of {int(rows['capacity'])} dataports in use, peak {int(rows['peak'])}\n")


class Dataports(gdb.Command):  # type: ignore[misc]
    """List dataports with their types, links and values.

    Usage: dataports MANAGER [PREFIX]
    MANAGER is a dp_manager or a pointer to one. `set print elements` limits long lists."""

    def __init__(self) -> None:
        super().__init__("dataports", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        words = gdb.string_to_argv(argument)
        if not 1 <= len(words) <= 2:
            raise gdb.GdbError("Usage: dataports MANAGER [PREFIX]")
        try:
            list_dataports(find_manager(words[0]), "".join(words[1:]))
        except gdb.error as failure:
            raise gdb.GdbError(str(failure)) from None


Dataports()
