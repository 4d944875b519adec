"""Defines the query that asks for a journal, which HTTP and MCP share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from domain.core import limits
from domain.journal.writing.narrator import Style
from domain.services.story.chapters import PartRequest
from schemas.requests.fields import Typed


class JournalQuery(BaseModel):
    """Chooses a journal's style, and any part of it."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    style: Typed[Style] = "full"
    """`story` has no dice or bookkeeping."""
    chapter: Annotated[int, Field(ge=0, le=limits.LARGEST_ID)] | None = None
    """This keeps one chapter, counted from 1. Chapter 0 is whatever comes before the first."""
    after: Annotated[int, Field(ge=0, le=limits.LARGEST_ID)] = 0
    """This keeps only passages whose `seq` is higher."""
    before: Annotated[int, Field(ge=1, le=limits.LARGEST_ID)] | None = None
    """This keeps only passages whose `seq` is lower."""
    evening: bool = False
    """`true` keeps what was played since the last pause of four hours or more."""

    def build_part_request(self) -> PartRequest:
        return PartRequest(after=self.after, before=self.before, chapter=self.chapter, evening=self.evening)
