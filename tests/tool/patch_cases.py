"""Directives on the sample types, each with what `dump` must print or the error that it must report."""
import json
import random
from fractions import Fraction
from typing import Any

from loader_cases import Bad, Good

BASE = """{
  "laser": {"_type": "weapon", "damage": 55, "mass": 4}, "mine": {"_type": "weapon", "damage": 5},
  "ram": {"_type": "weapon"},
  "hull": {"_type": "ship", "mass": 10, "pos": {"x": 1, "y": 2}, "scores": {"won": 3, "lost": 1},
           "guns": ["laser"]},
  "dart": {"_extends": "hull"},
  "rope": {"_type": "item", "price": 5, "weight": 0.1, "tags": ["a", "b", "a"], "durability": 10,
           "tier": 3, "resist": {"ice": 4}, "cell": [2, 3], "route": [[0, 0], [4, -2], [4, 1]],
           "needs": ["hemp", ["wax", 2], ["hemp", 3]], "effect": {"kind": "heal"}, "tiles": [1, 2]}
}"""


def patch(name: str, **keys: Any) -> str:
    return json.dumps({name: {"_patch": True, **keys}}, indent=1)


def in_xml(name: str, body: str) -> str:
    return f"<pack><item_ _type='part' _name='{name}' _patch='true'>{body}</item_></pack>"


def rope(files: list[str], **values: Any) -> Good:
    return Good([BASE, *files], {"rope": values})


DIRECTIVES: list[Good | Bad] = [
    Good([BASE, patch("laser", _add={"damage": 1, "mass": -2}, _multiply={"damage": 1.5})],
         {"laser": {"damage": 83, "mass": 2}}),
    Good([BASE, patch("laser", _multiply={"damage": 2}, damage=7, _replace={"damage": 9})],
         {"laser": {"damage": 18}}),
    Good([BASE, '{"barge": {"_extends": "hull", "_multiply": {"mass": 0.5, "pos": {"y": 0.25}}}}'],
         {"barge": {"mass": 5, "pos": {"x": 1, "y": 0.5}}, "hull": {"mass": 10}}),
    Good([BASE, patch("hull", _append={"guns": ["mine"]}), patch("hull", _append={"guns": "ram"})],
         {"dart": {"guns": ["laser", "mine", "ram"]}}),
    Good([BASE, patch("dart", _remove={"guns": ["laser", "unheard of"], "scores": ["lost", "no"]})],
         {"dart": {"guns": [], "scores": {"won": 3}}, "hull": {"guns": ["laser"], "scores": {"lost": 1}}}),
    Good([BASE, patch("dart", _replace={"scores": {"new": 9}, "pos": {"y": 7}, "guns": None})],
         {"dart": {"scores": {"new": 9}, "pos": {"x": 0, "y": 7}, "guns": []}}),
    Good([BASE, patch("dart", _add={"scores": {"won": 2}})],
         {"dart": {"scores": {"won": 5}}, "hull": {"scores": {"won": 3}}}),
    Good([BASE, patch("yacht", _optional=True, mass=1), patch("mine", _optional=True, damage=6)],
         {"mine": {"damage": 6}}),
    Good([BASE, "<pack><ship _name='hull' _patch='true'><_add mass='5'><scores><item _key='won'>1</item>"
          "</scores></_add><_append><guns><item>mine</item></guns><guns>ram</guns></_append>"
          "<_remove><scores><item>lost</item></scores></_remove></ship>"
          "<ship _name='yacht' _patch='true' _optional='true'/></pack>"],
         {"dart": {"mass": 15, "guns": ["laser", "mine", "ram"], "scores": {"won": 4}}}),
    Good([BASE, patch("laser", _add="a note", _remove={"mass": 1}, _multiply={"mass": "x", "damage": 2},
                      _optional=[], _replace={"mass": []})],
         {"laser": {"mass": 4, "damage": 110}}, ["--skip-unknown"]),
    Good([BASE, patch("laser", _add={"mass": 1})], {"laser": {"mass": 5}}, ["--strict"]),
    rope([patch("rope", _add={"weight": 0.2, "durability": 1, "tier": 4, "resist": {"ice": -6},
                              "cell": [1, 1], "effect": {"kind": "heal", "amount": 5}})],
         weight=0.3, durability=11, tier=7, resist={"ice": -2}, cell=[3, 4], effect={"amount": 15}),
    rope([patch("rope", _remove={"tags": ["a"], "route": [{"x": 4}], "needs": ["hemp"], "tiles": [1]},
                _append={"tags": ["a"], "route": [[7, 7]], "tiles": "AwAAAA=="})],
         tags=["b", "a"], route=[[0, 0], [7, 7]], needs=[["wax", 2]], tiles="AgAAAAMAAAA="),
    rope([patch("rope", _replace={"durability": None, "tier": None, "effect": {}, "resist": {"fire": 1}})],
         durability=None, tier=0, price=5, effect={"kind": "none"}, resist={"fire": 1, "ice": 0}),
    rope([in_xml("rope", "<_remove route='4,-2 0,0'><needs><item what='wax'/></needs></_remove>"
                 "<_multiply><cell x='2'/><price> 1.5 </price></_multiply>"
                 "<_replace><tags>x</tags><tags>y</tags></_replace>")],
         route=[[4, 1]], needs=[["hemp", 1], ["hemp", 3]], cell=[4, 3], price=8, tags=["x", "y"]),
    Bad([BASE, patch("laser", _multiply={"damage": 100})], 5, ["damage", "1000"]),
    Bad([BASE, patch("laser", _multiply={"damage": 1e30})], 5, ["damage", "1000"]),
    Bad([BASE, patch("laser", _add={"mass": -5})], 5, ["mass"]),
    Bad([BASE, patch("laser", _add={"damgae": 1})], 5, ['"damage"']),
    Bad([BASE, patch("laser", _add={"mass": "lots"})], 5, ["mass", "lots"]),
    Bad([BASE, patch("laser", _append={"mass": [1]})], 5, ["mass", "list"]),
    Bad([BASE, patch("laser", _add=3)], 4, ["_add", "object"]),
    Bad([BASE, patch("laser", _mutliply={})], 4, ['"_multiply"']),
    Bad([BASE, patch("laser", _optional="maybe")], 4, ["_optional"]),
    Bad([BASE, patch("hull", _add={"text": 1})], 5, ["text", "number"]),
    Bad([BASE, patch("hull", _add={"scores": {"wno": 1}})], 6, ["scores", "wno"]),
    Bad([BASE, patch("hull", _append={"guns": ["ram"] * 9})], 5, ["guns", "too many"]),
    Bad([BASE, patch("hull", _append={"guns": ["unheard of"]})], 6, ["unheard of"]),
    Bad([BASE, patch("rope", _add={"tier": 5})], 5, ["tier"]),
    Bad([BASE, patch("rope", _add={"spawn": {"x": 1}})], 5, ["spawn", "not set"]),
    Bad([BASE, patch("rope", _add={"effect": {"kind": "burn"}})], 6, ["effect", "burn"]),
    Bad([BASE, patch("yacht", _optional=False)], 2, ["yacht"]),
    Bad([BASE, '{"ram": {"_patch": true, "_add": {},\n"_add": {}}}'], 2, ["twice"]),
    Bad([BASE, '{"ram": {"_patch": true, "_add": {"mass": 1,\n"mass": 1}}}'], 2, ["twice"]),
]


def arithmetic() -> Good:
    """Long decimals and ties, against exact fractions."""
    chance = random.Random(13)
    base: dict[str, Any] = {}
    patches: list[str] = []
    values: dict[str, Any] = {}
    while len(values) < 300:
        start = chance.randrange(10 ** chance.randint(1, 4))
        factor, addend = (f"{chance.choice(['', '-'])}{chance.randrange(4)}." + chance.choice(
            ["5", "25", "5" + "0" * 30 + "1", "4" + "9" * 30, str(chance.getrandbits(90))])
            + chance.choice(["", "e1", "e-1"]) for _ in range(2))
        product = round(start * Fraction(factor))
        if product < 0 or product + Fraction(addend) < 0 or product > 60000:
            continue
        name = f"n{len(values)}"
        base[name] = {"_type": "item", "price": start}
        patches.append(f'"{name}": {{"_patch": true, "_multiply": {{"price": {factor}}},'
                       f' "_add": {{"price": {addend}}}}}')
        values[name] = {"price": round(product + Fraction(addend))}
    return Good([json.dumps(base), "{" + ",".join(patches) + "}"], values)
