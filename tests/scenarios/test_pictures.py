"""Reading a picture, keeping it, and passing it on in a zip."""

import io
import struct
import zipfile
import zlib
from contextlib import closing
from hashlib import sha256
from unicodedata import normalize

import pytest
from PIL import Image, ImageCms

from rules.plan.pictures import picture_names, with_pictures_named
from scenarios.editing.paths import with_value
from scenarios.exchange import bundle
from scenarios.exchange.bundle import read_bundle, write_zip
from scenarios.exchange.merge import merge
from scenarios.file import BadFile, write_scenario
from scenarios.handouts.emblems import emblem
from scenarios.handouts.print_sheet import write_print_sheet
from scenarios.reading.pictures import Crop, read_again, read_picture, read_portrait
from scenarios.starter import new_scenario
from scenarios.storage import backup, pictures
from scenarios.storage.database import Database
from scenarios.storage.library import Library
from scenarios.text.catalogue import LANGUAGES
from scenarios.text.problems import describe
from tests.pictures import colour_at, plain, saved
from tests.rules.play import cast, doll, enemy
from tests.samples import DATA, sample
from tests.scenarios.command import everwinter

RED, BLUE = (1, 0, 0), (0, 0, 1)
# Never regenerated: a scenario of version 2, with a red doll, a blue enemy and a green map.
ZIP = DATA / "version-2.zip"
HANA = cast(hana=doll(portrait="하나.png"), drone=enemy())


def halves(size=(60, 40)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    return image


def claiming(width, height):
    """A small PNG whose header says that it is this large."""
    data, header = saved(halves()), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def refusal(read, data):
    with pytest.raises(BadFile) as refused:
        read(data)
    [problem] = refused.value.problems
    assert len({describe(language, problem) for language in LANGUAGES}) == 2
    return problem.code


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_photograph_is_turned_upright_and_loses_all_but_its_pixels(form):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "My address"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for read in (read_picture, read_again):
        picture = read(saved(halves(), form, exif=exif, icc_profile=profile) + b"<script>")
        assert (picture.width, picture.height) == (40, 60)
        assert (colour_at(picture.data, down=0.1), colour_at(picture.data, down=0.9)) == (RED, BLUE)
        assert not any(mark in picture.data for mark in (b"My address", b"<script>", b"ICCP", b"EXIF"))


def test_every_kind_of_pixel_keeps_its_look():
    for mode, form in (("P", "PNG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")):
        assert colour_at(read_picture(saved(halves().convert(mode), form)).data, across=0.9) == BLUE
    assert colour_at(read_picture(saved(Image.new("I;16", (8, 8), 9_000))).data) == (0, 0, 0)
    clear = read_picture(saved(Image.new("LA", (8, 8), (9, 0))))
    assert Image.open(io.BytesIO(clear.data)).getpixel((4, 4))[3] == 0 and read_again(clear.data) == clear
    assert read_picture(saved(halves((8192, 20)))).width == 4096


def test_a_portrait_is_a_square_that_can_be_moved():
    wide = saved(halves((1200, 500)))
    left, right = read_portrait(wide, Crop(across=0)), read_portrait(wide, Crop(across=1, zoom=2))
    assert [(one.width, one.height, colour_at(one.data)) for one in (left, right)] == [
        (384, 384, RED),
        (250, 250, BLUE),
    ]


def test_what_cannot_be_used_is_refused_with_its_cause():
    moving = {"save_all": True, "append_images": [halves().rotate(180)]}
    webp = plain("red").data
    causes = {
        "not_picture": [b"", b"%PDF-1.7", saved(halves(), "GIF")],
        "svg": [b'<?xml version="1.0"?><svg onload="x"/>'],
        "animated": [saved(halves(), form, **moving) for form in ("PNG", "WEBP")],
        "damaged": [saved(halves(), form)[:cut] for form in ("PNG", "JPEG", "WEBP") for cut in (20, -30)],
        "pixels": [claiming(9_000, 9_000), claiming(60_000, 60_000)],
        "vast": [webp[:26] + struct.pack("<HH", 16_000, 16_000) + webp[30:]],
    }
    for cause, files in causes.items():
        assert {refusal(read_picture, data) for data in files} == {f"pictures.{cause}"}


def test_a_zip_opens_with_the_names_and_the_bytes_that_it_was_written_with():
    opened = read_bundle(ZIP.read_bytes())
    assert opened.missing() == [] and opened.scenario.party == sample("version-2").party
    assert [colour_at(opened.pictures[name].data) for name in picture_names(opened.scenario)] == [
        RED,
        BLUE,
        (0, 1, 0),
    ]
    assert all(sha256(one.data).hexdigest() == name for name, one in opened.pictures.items())
    assert read_bundle(write_zip(opened.scenario, opened.pictures.get)) == opened


def test_a_zip_made_by_hand_opens():
    files = {
        "__MACOSX/night/._mine.json": b"junk",
        "night/.DS_Store": b"junk",
        "night/mine.JSON": write_scenario(HANA),
        normalize("NFD", "night\\art/../하나.png"): saved(halves()),
    }
    opened = read_bundle(zipped(files))
    assert (
        list(opened.pictures) == [opened.scenario.party[0].portrait] == [read_picture(saved(halves())).name]
    )


def test_a_zip_cannot_put_other_pixels_under_a_known_name():
    red, blue = plain("red"), plain("blue")
    scenario = with_pictures_named(HANA, {"하나.png": red.name})
    opened = read_bundle(zipped({"a.json": write_scenario(scenario), f"{red.name}.webp": blue.data}))
    assert (opened.scenario.party[0].portrait, opened.pictures) == (blue.name, {blue.name: blue})


@pytest.mark.parametrize(("beside", "code"), [({}, "missing"), ({"하나.png": b"<svg/>"}, "svg")])
def test_it_opens_without_a_picture_and_says_whose_and_why(beside, code):
    opened = read_bundle(zipped({"scenario.json": write_scenario(HANA), **beside}))
    [problem] = opened.missing()
    assert (opened.scenario, problem.code) == (HANA, f"pictures.{code}")
    assert "“hana” › Portrait" in describe("en", problem, HANA)


def test_the_zips_reader_is_bounded(monkeypatch):
    file = {"scenario.json": write_scenario(HANA)}
    many = cast(**{f"d{at}": doll(portrait=str(at)) for at in range(14)})
    lying = bytearray(zipped({"scenario.json": bytes(2**21)}))
    struct.pack_into("<I", lying, lying.rindex(b"PK\x01\x02") + 24, 100)
    monkeypatch.setattr(bundle, "MAX_MEGABYTES", 1)
    causes = [
        ("problem.limit.size", zipped({"scenario.json": bytes(6 * 2**20)})),
        ("pictures.zip.size", zipped({**file, "하나.png": bytes(2**21)})),
        ("pictures.zip.entries", zipped({**file, **dict.fromkeys(map(str, range(5_000)), b"")}, 0)),
        (
            "pictures.zip.pixels",
            zipped({"a.json": write_scenario(many), **{str(at): claiming(8_900, 8_900) for at in range(14)}}),
        ),
        ("pictures.zip.locked", zipped(file, zipfile.ZIP_BZIP2)),
        ("pictures.zip.damaged", bytes(lying)),
        ("pictures.zip.damaged", zipped(file)[:-30]),
        ("pictures.zip.several", zipped({"a.json": b"{}", "b.json": b"{}"})),
        ("pictures.zip.no_scenario", zipped({"inner.zip": zipped(file)})),
        ("pictures.zip.backup", (DATA / "backup-version-2.zip").read_bytes()),
    ]
    assert [refusal(read_bundle, data) for _, data in causes] == [code for code, _ in causes]


def test_the_command_keeps_pictures_in_a_zip_and_says_when_it_leaves_them_out(tmp_path):
    def exported(form, name):
        code, _, said = everwinter("export", ZIP, "--as", form, "-o", tmp_path / name)
        assert code == 0
        return read_bundle((tmp_path / name).read_bytes()), said

    assert exported("json", "all.ZIP")[0] == read_bundle(ZIP.read_bytes())
    assert [colour_at(one.data) for one in exported("players", "theirs.zip")[0].pictures.values()] == [RED]
    assert "3 pictures are left out" in exported("json", "bare.json")[1]
    assert "leaves the pictures out" in exported("code", "code.txt")[1]
    code, _, said = everwinter("export", tmp_path / "bare.json", "--as", "csv")
    assert (code, said.count("did not come with the file")) == (0, 3)


def test_a_portrait_makes_no_clash_and_is_never_lost_in_a_merge():
    def portrait(mine, theirs, wound=1):
        merged = merge(
            cast(drone=enemy(portrait=mine)),
            cast(drone=enemy(portrait=theirs, wound=wound)),
            otherwise="theirs",
        )
        return len(merged.clashes), *(one.portrait for one in merged.scenario.enemies)

    assert [portrait("a", "b"), portrait(None, "b"), portrait("a", None)] == [(0, "a"), (0, "b"), (0, "a")]
    assert [portrait("a", "b", wound=2), portrait("a", None, wound=2)] == [(1, "b"), (1, "a")]


def test_a_picture_is_kept_once_and_for_as_long_as_any_revision_names_it(data_dir, monkeypatch):
    with closing(Database(data_dir)) as database:
        library = Library(database)
        old, new, unused = (library.pictures.add(plain(colour)) for colour in ("red", "blue", "lime"))
        id = library.add(with_pictures_named(HANA, {"하나.png": old}))
        library.edit(id, lambda now: with_value(now, ("party", 0, "portrait"), new))
        library.delete(id)
        backup.restore(database, backup.make_backup(database), replace=False)
        library.pictures.sweep()
        assert backup.contents(database).rows["pictures"] == 3
        monkeypatch.setattr(pictures, "_SPARED_SECONDS", -1)
        library.pictures.sweep()
        assert library.pictures.held([old, new, unused]) == {old, new}


def test_print_holds_its_pictures_and_the_players_sheet_only_the_dolls():
    opened = read_bundle(ZIP.read_bytes())
    sheet = write_print_sheet("en", opened.scenario, [], pictures=opened.pictures.get)
    assert sheet.count(b"data:image/webp;base64") == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_enemies_all_look_different_without_colour(language):
    enemies = new_scenario(language, "").enemies
    assert len({emblem(False, one.name).path for one in enemies}) == len(enemies) > 5
