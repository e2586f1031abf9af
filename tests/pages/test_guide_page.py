"""The guide is a click away from any page, in the viewer's language."""

from tests.pages.driver import open_page, text_of


def test_it_follows_the_language_and_needs_no_scenario():
    assert "**기본 파티(4명) 추가**" in text_of(open_page("guide", language="ko"))
    assert "**Add a ready party of four**" in text_of(open_page("guide"))


def test_the_header_links_to_it():
    assert "GM's guide" in [link.proto.label for link in open_page("rulebook").get("page_link")]
