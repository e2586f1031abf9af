"""All wording, in English and Korean."""

from scenarios.text.catalogue import LANGUAGES, Language, catalogue, say

__all__ = ["LANGUAGES", "Language", "catalogue", "say"]
