"""Files for the sample types, each with what `dump` must print or the error that it must report."""
from dataclasses import dataclass, field
from typing import Any

Text = str | bytes


@dataclass
class Good:
    """`values` is matched against the dump in part; a pack is first keyed by name."""

    files: list[Text]
    values: dict[str, Any]
    options: list[str] = field(default_factory=list)


@dataclass
class Bad:
    """The error is in the last file."""

    files: list[Text]
    line: int
    mentions: list[str]
    options: list[str] = field(default_factory=list)


def nested(levels: int) -> str:
    return '{"children":[' * levels + "]}" * levels


VALUES: list[Good | Bad] = [
    Good(["{ }"], {"percent": 50, "label": "", "text": "", "small": [], "hull": "corvette"}),
    Good(['{"i64": 9223372036854775807, "u64": 18446744073709551614, "u32": 4294967295}'],
         {"i64": 2**63 - 1, "u64": 2**64 - 2, "u32": 2**32 - 1}),
    Good(['{"f64": 5e-324, "reals": [-1.7976931348623157e308], "f32": 0.3, "floats": [33554433]}'],
         {"f64": 5e-324, "reals": [-1.7976931348623157e308], "f32": 0.3, "floats": [33554432]}),
    Good(['{"fix": 0.7, "children": [{"fix": -32768}]}'], {"fix": 0.7}),
    Good(['\ufeff{\r\n  "i8": -3\r\n}'], {"i8": -3}),
    Good(['\ufeff{"text": "Å 🏁"}'.encode("utf-16-be")], {"text": "Å 🏁"}),
    Good(['/* a */ {"triple": [7, 8, 9,], // b\n}'], {"triple": [7, 8, 9]}),
    Good(['{"HULL": "Battleship", "Top_Speed": 9}'], {"hull": "battleship", "max-speed": 9}),
    Good(['{"u16": "010", "i8": -4.0, "u32": 2e2, "flag": 1}'],
         {"u16": 10, "i8": -4, "u32": 200, "flag": True}),
    Good(['{"reals": 2.5, "roles": "escort", "percent": null}'],
         {"reals": [2.5], "roles": ["escort"], "percent": 50}),
    Good(['{"colour": "#00ff7f", "label": "fifteen letters"}'],
         {"colour": "#00ff7f", "label": "fifteen letters"}),
    Good([r'{"text": "\ud83c\udfc1\t<&>\"\\\r", "scores": {"a b.c": 1, "_name": 2}}'],
         {"text": '🏁\t<&>"\\\r', "scores": {"a b.c": 1, "_name": 2}}),
    Good(['{"children": [{"floats": [1], "children": [{"floats": [2, 3]}]}], "floats": [4]}'],
         {"children": [{"floats": [1], "children": [{"floats": [2, 3]}]}], "floats": [4]}),
    Good(['{"old": [{"x": "]"}], "i8": 1}'], {"i8": 1}, ["--skip-unknown"]),
    Good([nested(15)], {"percent": 50}),
    Bad(['{"points": [{},\n{"z": 1}]}'], 2, ["points[1]", "z"]),
    Bad(['{"lable": "a"}'], 1, ["lable", "label"]),
    Bad(['{"max-speed": 1,\n\n"top_speed": 1}'], 3, ["speed"]),
    Bad(['{"i8": -129}'], 1, ["i8"]),
    Bad(['{"percent": 200}'], 1, ["percent", "100"]),
    Bad(['{"u64": 0.5}'], 1, ["u64"]),
    Bad(['{"f64": "2,5"}'], 1, ["f64"]),
    Bad(['{"label": "sixteen letters!"}'], 1, ["label"]),
    Bad(['{"small": [0, 0, 0, 0, 0]}'], 1, ["small", "4"]),
    Bad(['{"triple": [1]}'], 1, ["triple", "3"]),
    Bad(['{"hull": "corvete"}'], 1, ["hull", "corvette"]),
    Bad(['{"colour": "#12345"}'], 1, ["colour"]),
    Bad(['{"small": [1\n2]}'], 2, []),
    Bad(['{"pos": {"x": 1'], 1, []),
    Bad([""], 1, ["empty"]),
    Bad([b'{"text": "na\xefve"}'], 1, ["UTF-8"]),
    Bad(['{"u8": 1,}'], 1, [], ["--strict"]),
    Bad([nested(17)], 1, ["32"]),
    Good(["<any><points><p><y>4</y></p><p><y>5</y></p></points></any>"],
         {"points": [{"x": 0, "y": 4}, {"x": 0, "y": 5}]}),
    Good(["<s flag='TRUE' roles='missile|escort'><pos y='0.5'/></s>"],
         {"flag": True, "roles": ["missile", "escort"], "pos": {"x": 0, "y": 0.5}}),
    Good(["<s><points y='1'/><i8>2</i8><points y='3'/></s>"], {"points": [{"y": 1}, {"y": 3}]}),
    Good(["<s small='4,5'><floats> 1 2\n3 </floats><scores><Gold>6</Gold></scores></s>"],
         {"small": [4, 5], "floats": [1, 2, 3], "scores": {"Gold": 6}}),
    Good(["<!DOCTYPE s><s><text>&lt;<![CDATA[&]]><!---->&#66; </text><i8> 1 </i8></s>"],
         {"text": "<&B ", "i8": 1}),
    Good([b"<?xml version='1.0' encoding='iso-8859-1'?><s text='\xfc'/>"], {"text": "ü"}),
    Bad(["<s>\n\n<pos></s>"], 3, ["pos"]),
    Bad(["<s i8='1'>\n<i8>1</i8></s>"], 2, ["i8"]),
    Bad(["<!DOCTYPE s [<!ENTITY team 'a'>]><s text='&team;'/>"], 1, ["team"]),
    Bad(["<s floats='0,5 1,5'/>"], 1, ["floats"]),
]

ITEMS: list[Good | Bad] = [
    Good(["{}"], {"durability": None, "spawn": None, "effect": {"kind": "none"}, "cell": [0, 0],
                  "resist": {"fire": 0, "ice": 0, "shock": 0}, "tint": [1, 1, 1, 0.5],
                  "extra": None, "tiles": ""}),
    Good(['{"durability": 0, "spawn": {}}'], {"durability": 0, "spawn": {"x": 0, "y": 0}}),
    Good(['{"tier": 7, "bias": -8}'], {"tier": 7, "bias": -8}),
    Good(['{"resist": {"shock": -5, "fire": 2}}'], {"resist": {"fire": 2, "ice": 0, "shock": -5}}),
    Good(['{"cell": [4, -2], "needs": [["rope", 2], "twig", {"what": "nail", "amount": 12}]}'],
         {"cell": [4, -2], "needs": [["rope", 2], ["twig", 1], ["nail", 12]]}),
    Good(['<item route="0,0 4,-2 9,3"/>'], {"route": [[0, 0], [4, -2], [9, 3]]}),
    Good(['{"effect": {"seconds": 2.5, "kind": "burn"}}'],
         {"effect": {"kind": "burn", "seconds": 2.5, "heat": 0}}),
    Good(['{"tiles": [1, 2, 3, 2147483898]}'], {"tiles": "AQAAAAIAAAADAAAA+gAAgA=="}),
    Good(['{"extra": {"a": [3, true, "red"]}}'], {"extra": {"a": [3, True, "red"]}}),
    Bad(['{"tier": 8}'], 1, ["tier"]),
    Bad(['{"element": 99}'], 1, ["element"]),
    Bad(['{"effect": {"kind": "heal",\n"seconds": 1}}'], 2, ["seconds"]),
    Bad(['<item><effect>\n<kind>hael</kind></effect></item>'], 2, ["effect.kind", "heal"]),
]

FLEET = """{
  "mine": {"_type": "weapon", "damage": 40},
  "frame": {"_type": "ship", "_abstract": true, "mass": 7, "pos": {"x": 3, "y": 4},
            "scores": {"won": 1}, "guns": ["mine"]},
  "dart": {"_extends": "frame", "pos": {"x": 6}, "scores": {"lost": 2}},
  "dart 2": {"_extends": "dart", "text": "second", "mass": 8}
}"""

PACKS: list[Good | Bad] = [
    Good(["<p><Part _name='a' damage='0x10' xsi:type='g:weapon'/><item _name='b'><durability>1</durability>"
          "<effect xsi:type='heal'/></item><item _name='c' _extends='b'><durability xsi:nil='true'/></item></p>"],
         {"a": {"_type": "weapon", "damage": 16}, "b": {"effect": {"kind": "heal"}}, "c": {"durability": None}}),
    Bad(["<p>\n<part _name='a' xsi:type='wepon'/></p>"], 2, ["wepon", "weapon"]),
    Good([FLEET], {"dart": {"_type": "ship", "mass": 7, "pos": {"x": 6, "y": 4}, "guns": ["mine"],
                            "scores": {"won": 1, "lost": 2}, "wingman": None}}),
    Good(['[{"mass": 2, "_type": "weapon", "_name": "a.b c"}]'], {"a.b c": {"mass": 2}}),
    Good(['{"$schema": "x", "son": {"_extends": "sire", "wingman": "sire"},'
          ' "sire": {"_type": "ship", "mass": 1, "wingman": "son"}}'],
         {"son": {"mass": 1, "wingman": "sire"}, "sire": {"wingman": "son"}}),
    Good([FLEET, '{"frame": {"_patch": true, "pos": {"y": 9}}}'], {"dart 2": {"pos": {"y": 9}}}),
    Good([FLEET, "<pack><ship _name='kite' _extends='dart' mass='1'><guns/></ship></pack>"],
         {"kite": {"mass": 1, "guns": [], "pos": {"x": 6}}}),
    Good(['{"a": {"_type": "item", "durability": 5, "resist": {"fire": 1},'
          ' "effect": {"kind": "burn", "heat": 3}}, "b": {"_extends": "a", "durability": null,'
          ' "resist": {"ice": 2}, "effect": {"kind": "heal"}}}'],
         {"a": {"effect": {"heat": 3}}, "b": {"durability": None, "resist": {"fire": 1, "ice": 2},
                                              "effect": {"kind": "heal", "amount": 10}}}),
    Bad([FLEET, '{\n\n"mine": {"_type": "weapon"}}'], 3, ["mine"]),
    Bad([FLEET, '{"a": {"_type": "ship",\n"wingman": "drat"}}'], 2, ["drat"]),
    Bad([FLEET, '{"a": {"_type": "ship", "wingman": "mine"}}'], 1, ["ship"]),
    Bad(['{"hen": {"_extends": "egg"}, "egg": {"_extends": "hen"}}'], 1, ["hen", "egg"]),
    Bad(['{"bit": {"_type": "part"}}'], 1, ["part"]),
    Bad([FLEET, '{"nobody": {"_patch": true}}'], 1, ["nobody"]),
]
