"""A scenario with its pictures: one zip that holds the usual file, and beside it a folder of them."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from rules.plan.pictures import picture_names, pictures_in, with_pictures_named
from rules.plan.plans import Scenario
from rules.plan.problems import Problem
from scenarios.exchange.code import read_shared
from scenarios.file import read_scenario, write_scenario
from scenarios.reading import pictures
from scenarios.reading.bad_file import BadFile, check_size
from scenarios.reading.pictures import Picture

MAX_MEGABYTES = 200  # packed or unpacked
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ENTRIES = 5_000
MAX_MEGAPIXELS = 1_000
_SCENARIO = "scenario.json"
_ENTRY_MARK = b"PK\x01\x02"
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True, slots=True)
class Bundle:
    """`refused` says why each picture that came along could not be used."""

    scenario: Scenario
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    refused: Mapping[str, Problem] = field(default_factory=dict)

    def missing(self, held: Collection[str] = ()) -> list[Problem]:
        """Each place that names a picture which is neither in it nor `held`."""
        lacking = Problem("pictures.missing")
        return [
            Problem(why.code, path, why.values)
            for path, name in pictures_in(self.scenario)
            if name not in self.pictures and name not in held
            for why in [self.refused.get(name, lacking)]
        ]


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def write_zip(scenario: Scenario, find: Callable[[str], Picture | None]) -> bytes:
    """With those of its own pictures that `find` has. The same contents give the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_entry(_SCENARIO), write_scenario(scenario), zipfile.ZIP_DEFLATED)
        for name in picture_names(scenario):
            if picture := find(name):
                archive.writestr(_entry(f"pictures/{name}.webp"), picture.data)
    return file.getvalue()


def _entry(name: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    return entry


def read_bundle(data: bytes) -> Bundle:
    """A zip, a scenario file or a code. Nothing is unpacked to disk. Raises `BadFile`.

    A picture is found by its file's name, in any folder, and then goes by the hash of what is kept of it.
    So a zip cannot put other pixels under a name that the library knows.
    """
    if not is_zip(data):
        return Bundle(read_shared(data))
    _limit("size", len(data) / 2**20, MAX_MEGABYTES)
    _limit("entries", data.count(_ENTRY_MARK), MAX_ENTRIES)  # before `zipfile` would list them all
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _files(archive)
            scenario = read_scenario(_unpacked(archive, _scenario_among(files), check_size))
            by_name = {key: entry for path, entry in reversed(files) for key in (path.stem, path.name)}
            wanted = {name: by_name[name] for name in picture_names(scenario) if name in by_name}
            _limit("size", sum(entry.file_size for entry in wanted.values()) / 2**20, MAX_MEGABYTES)
            found = {name: _unpacked(archive, entry) for name, entry in wanted.items()}
    except _BROKEN as error:
        raise BadFile.because("pictures.zip.damaged") from error
    return _checked(scenario, found)


def _limit(what: str, amount: float, most: int) -> None:
    if amount > most:
        raise BadFile.because(f"pictures.zip.{what}", most=most)


def _files(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """The outermost first, without what macOS adds. It also takes Hangul apart."""
    paths = (
        (PurePosixPath(unicodedata.normalize("NFC", entry.filename).replace("\\", "/")), entry)
        for entry in archive.infolist()
        if not entry.filename.endswith("/")
    )
    files = (each for each in paths if not each[0].name.startswith("._") and "__MACOSX" not in each[0].parts)
    return sorted(files, key=lambda each: len(each[0].parts))


def _scenario_among(files: list[tuple[PurePosixPath, zipfile.ZipInfo]]) -> zipfile.ZipInfo:
    documents = [(path, entry) for path, entry in files if path.suffix.lower() == ".json"]
    documents = [each for each in documents if each[0].name == _SCENARIO] or documents
    if len(documents) > 1:
        raise BadFile.because("pictures.zip.several", count=len(documents))
    if not documents:
        is_backup = any(path.suffix == ".sqlite3" for path, _ in files)
        raise BadFile.because("pictures.zip.backup" if is_backup else "pictures.zip.no_scenario")
    return documents[0][1]


def _unpacked(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, check: Callable[[int], None] | None = None
) -> bytes:
    """No more than it says that it holds. Only deflating can be stopped there."""
    if check:
        check(entry.file_size)
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile.because("pictures.zip.locked")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _checked(scenario: Scenario, found: Mapping[str, bytes]) -> Bundle:
    kept: dict[str, Picture] = {}
    refused: dict[str, Problem] = {}
    pixels = 0
    for name, data in found.items():
        try:
            width, height = pictures.size_of(data)
            pixels += width * height
        except BadFile as refusal:
            refused[name] = refusal.problems[0]
    _limit("pixels", pixels / 10**6, MAX_MEGAPIXELS)
    for name in found.keys() - refused:
        try:
            kept[name] = pictures.read_again(found[name])
        except BadFile as refusal:
            refused[name] = refusal.problems[0]
    names = {name: picture.name for name, picture in kept.items()}
    return Bundle(with_pictures_named(scenario, names), {names[old]: kept[old] for old in kept}, refused)
