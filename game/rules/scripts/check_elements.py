"""Compares assets/atoms/elements.csv with three published tables that it was not taken from.

Needs `pip install periodictable pymatgen-core` and Debian's `bodr`. The one optional argument is
the path of bodr's elements.xml. Prints each difference, and fails on any that is not listed here.
"""

import csv
import gzip
import json
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import periodictable

IUPAC_SPELLING = {"aluminum": "aluminium", "cesium": "caesium"}
MASS_TOLERANCE = 0.0001
EXPLAINED = {
    **{(symbol, "mass"): "another isotope" for symbol in "Rf Db Sg Bh Hs Mt Rg Mc".split()},
    **{(symbol, "oxidation"): "the state in its rare compounds" for symbol in ("Kr", "Xe")},
}

table = Path(__file__).parents[3] / "assets/atoms/elements.csv"
rows = list(csv.DictReader(line for line in table.open() if not line.startswith("#")))

bodr_path = sys.argv[1] if len(sys.argv) > 1 else "/usr/share/bodr/elements.xml"
bodr = {}
for atom in ElementTree.parse(bodr_path).findall("{*}atom"):
    facts = {fact.get("dictRef"): fact.text for fact in atom}
    bodr[int(facts["bo:atomicNumber"])] = facts

pymatgen_root = Path(next(iter(find_spec("pymatgen").submodule_search_locations)))
pymatgen = json.load(gzip.open(pymatgen_root / "core/periodic_table.json.gz"))


def comparisons(row):
    """Yields (column, the other source's value, whether ours agrees)."""
    number = int(row["number"])
    other, facts = periodictable.elements[number], bodr[number]
    yield "symbol", other.symbol, row["symbol"] == other.symbol
    yield "name", other.name, row["name"].lower() == IUPAC_SPELLING.get(other.name, other.name)
    yield "mass", other.mass, abs(int(row["mass"]) / 1000 / other.mass - 1) <= MASS_TOLERANCE
    radius = str(round(other.covalent_radius * 100)) if other.covalent_radius else ""
    yield "radius", radius, row["radius"] == radius
    yield "period", facts["bo:period"], row["period"] == facts["bo:period"]
    if row["group"] and "bo:group" in facts:
        # bodr numbers most groups in the old way, from I to VIII.
        group = int(row["group"])
        old = group - 10 if group > 10 else min(group, 8)
        yield "group", facts["bo:group"], int(facts["bo:group"]) in (group, old)
    if row["oxidation"]:
        # Everything outside the noble-gas core, except a filled d subshell.
        subshells = re.findall(r"\d([spd])(\d+)", facts["bo:electronicConfiguration"])
        valence = sum(int(count) for kind, count in subshells if (kind, count) != ("d", "10"))
        yield "valence", valence, int(row["valence"]) == valence
        states = pymatgen[row["symbol"]].get("Common oxidation states", [0])
        yield "oxidation", states, int(row["oxidation"]) in states


compared = unexplained = 0
for row in rows:
    for column, theirs, agrees in comparisons(row):
        compared += 1
        if not agrees:
            why = EXPLAINED.get((row["symbol"], column))
            unexplained += why is None
            print(f"{row['symbol']} {column}: {row[column]} here, {theirs} there: {why or 'UNEXPLAINED'}")
print(f"{len(rows)} elements, {compared} values compared, {unexplained} unexplained differences")
sys.exit(unexplained > 0)
