"""How long the readers take over input at or past each limit: `python -m tests.benchmarks.refusals`."""

import base64
import io
import json
import time
import zipfile
import zlib

from openpyxl import Workbook

from rules.plan.plans import Scenario
from scenarios.exchange.code import read_shared
from scenarios.file import BadFile
from scenarios.spreadsheets.sheet_import import read_sheet

START = b'{"format": "everwinter-scenario", "version": 1, '
FULL = 5_000_000
MANY = 499_000  # just under the count of values that is refused unparsed


def scenario(**fields):
    return START + json.dumps(fields).encode()[1:]


def workbook(rows, padding=0, far_corner=False):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["name", *"wcptbg"])
    for number in range(rows):
        book.active.append([f"Enemy {number}", *[3] * 6])
    if far_corner:
        book.active["XFD1048576"] = 1
    book.save(file)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(padding))
    return file.getvalue()


def files():
    enemies = [{"name": f"{'x' * 90}{number}"} for number in range(2000)]
    strangers = [{"enemies": [{"name": f"{'x' * 80}y{n}"} for n in range(200)]}] * 2
    yield "2,000 enemies (accepted)", scenario(enemies=enemies)
    yield "over 5 MB", bytes(6_000_000)
    yield "5 MB of brackets", START + b'"title": ' + b"[" * FULL
    yield "a flood of objects", START + b'"enemies": [' + b"{}," * MANY + b"]}"
    yield "a flood of strings", START + b'"enemies": [' + b'"",' * MANY + b"]}"
    yield "a flood of comments", START + b'"enemies": [' + b"1,/**/" * (MANY // 3) + b"]}"
    yield "a flood of last commas", START + b'"enemies": [' + b"[1,]," * (MANY // 2) + b"]}"
    yield "5 MB of keys", scenario(**{f"k{number}": 0 for number in range(350_000)})
    yield (
        "490,000 names, then 21 dolls",
        scenario(enemies=[{"name": "a", "gear": ["a"] * 2000}] * 245, party=[{}] * 21),
    )
    yield (
        "400 unknown names",
        scenario(enemies=enemies, cycles=[dict(zip(("small", "large"), strangers, strict=True))]),
    )
    names = [f"{'x' * 80}{number}" for number in range(2000)]
    abilities = [{"name": name, "when": "always", "effect": "modify"} for name in names]
    able = [{"name": str(at), "abilities": names[at : at + 8]} for at in range(0, 1600, 8)]
    crowd = {"enemies": [{"name": enemy["name"]} for enemy in able]}
    carriers = [{"name": f"e{number}", "gear": [item["name"] for item in able]} for number in range(2000)]
    yield "2,000 misfits", scenario(abilities=[ability | {"uses": 1} for ability in abilities])
    yield "1,600 abilities on each of 2,000", scenario(abilities=abilities, gear=able, enemies=carriers)
    yield (
        "1,600 conditions in 200 fights",
        scenario(abilities=abilities, enemies=able, cycles=[{"small": crowd}] * 200),
    )
    yield "a code of 1 GB", b"EW1." + base64.b64encode(zlib.compress(bytes(10**9)))


def sheets():
    yield "2,000 rows (accepted)", b"name,w\n" + b"".join(b"e%d,2\n" % number for number in range(2000))
    yield "5 MB of rows", b"name\n" + b"a\n" * (FULL // 2)
    yield "5 MB of commas", b"name" + b"," * FULL + b"x"
    yield "5 MB of line ends", b"name" + b"\n" * FULL + b"x"
    yield "2,000 totals", b"name,w,t\n" + b"".join(b"e%d,2,1\nMax %d,9,9\n" % (n, n) for n in range(1000))
    yield "2,000 rows with no name", b"name,w,t\n" + b"".join(b"e%d,2,1\n,9,9\n" % n for n in range(1000))
    yield "1,000 tables", b"".join(b"name,w\ne%d,2\n" % number for number in range(1000))
    yield (
        "60,000 words",
        b"name\n" + b"".join(b"w%d%s" % (n, b"," if n % 30 else b"\n") for n in range(59_000)),
    )
    yield "workbook of 2,000 rows (accepted)", workbook(2000)
    yield "workbook of 2,001 rows", workbook(2001)
    yield "workbook of 15,000 rows", workbook(15_000)
    yield "workbook of 1 GB", workbook(1, padding=10**9)
    yield "workbook with a far corner", workbook(1, far_corner=True)


def measure(cases, read):
    for name, data in cases:
        start = time.process_time()
        try:
            read(data)
            outcome = "read"
        except BadFile as refusal:
            outcome = refusal.problems[0].code
        print(f"{name:36} {time.process_time() - start:5.2f} s  {outcome}")


if __name__ == "__main__":
    measure(files(), read_shared)
    measure(sheets(), lambda data: read_sheet(data, "enemies", Scenario()))
