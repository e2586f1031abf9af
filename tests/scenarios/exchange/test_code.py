import base64
import textwrap
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios.exchange.code import read_code, read_shared, write_code
from scenarios.file import BadFile
from tests.samples import DATA, sample
from tests.scenarios.refusals import assert_worded, codes, problems_of

# Never regenerate this file: it stands for every code that lies in somebody's chat.
CODE = (DATA / "version-1.code.txt").read_text().strip()


def test_a_version_1_code_opens():
    assert read_code(CODE) == sample("version-1")


def test_a_usual_scenario_fits_one_chat_message(reference):
    code = write_code(reference)
    assert len(code) < 2000
    assert read_code(code) == reference


@pytest.mark.parametrize(
    "pasted",
    [
        "\r\n".join(textwrap.wrap(CODE, 3)),
        "\n".join(f"> {line}\u200b" for line in textwrap.wrap(CODE, 70)),
        f"오늘 시나리오예요: ```{CODE}``` 재밌게 하세요",
        f"Here: {CODE} have fun",
    ],
    ids=["wrapped", "quoted", "fenced", "among words"],
)
def test_a_code_survives_a_chat(pasted):
    assert read_code(pasted) == read_shared(pasted.encode("utf-16")) == sample("version-1")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("hello", "code.missing"),
        (CODE[:-9], "code.damaged"),
        (CODE[:300] + CODE[301:], "code.damaged"),
        (CODE.replace("EW1.", "EW2."), "newer"),
        ("EW1." + base64.b64encode(zlib.compress(b" " * 20_000_000)).decode(), "limit.size"),
    ],
    ids=["none", "cut", "changed", "newer", "bomb"],
)
def test_a_bad_code_is_explained(text, code):
    assert codes(problems_of(read_code, text)) == [code]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, len(CODE)), st.text(max_size=5))
def test_a_changed_code_is_never_misread(at, noise):
    try:
        assert read_code(CODE[:at] + noise + CODE[at + 1 :]) == sample("version-1")
    except BadFile as refusal:
        assert_worded(refusal.problems)
