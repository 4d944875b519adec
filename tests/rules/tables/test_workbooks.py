"""Workbooks are measured before they are opened, and nothing in them is dropped in silence."""

import io
import zipfile

import openpyxl
import pytest

from tests.rules.tables.reading import (
    FILES,
    ODS,
    XLSX,
    InvalidRequest,
    list_doubts,
    list_tables,
    measure_workbook,
    read,
    refusal,
)

TREES = {"A1": 1, "B1": "Ash", "A2": 2, "B2": "Bay"}
ASH_AND_BAY = [[1, 1, "Ash"], [2, 2, "Bay"]]
ODS_FRAME = """<office:document-content xmlns:office="urn:o" xmlns:table="urn:t" xmlns:text="urn:x" xmlns:style="urn:s">
<office:automatic-styles><style:style style:name="hidden" style:family="table">
<style:table-properties table:display="false"/></style:style></office:automatic-styles>
<office:body><office:spreadsheet>{}</office:spreadsheet></office:body></office:document-content>"""


def make_xlsx(hidden=(), **sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for place, value in cells.items():
            sheet[place] = value
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def swap_parts(content, parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, part)
    return saved.getvalue()


def make_raw_xlsx(rows, strings=""):
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return swap_parts(make_xlsx(), {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": f"<sst>{strings}</sst>"})


def make_ods(*sheets):
    return swap_parts((FILES / "more/workbook.ods").read_bytes(), {"content.xml": ODS_FRAME.format("".join(sheets))})


def ods_sheet(*rows, name="Trees", style="shown"):
    return f'<table:table table:name="{name}" table:style-name="{style}">{"".join(rows)}</table:table>'


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text="", times=1, more=""):
    opening = f'<table:table-cell table:number-columns-repeated="{times}"{more}'
    return (
        f'{opening} office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else opening + "/>"
    )


ODS_TREES = ods_row(ods_cell("Ash")) + ods_row(ods_cell("Bay"))
TOO_LARGE = {
    "a far cell": make_xlsx(Far={"A1": "x", "Z1048576": "y"}),
    "a far row": make_raw_xlsx('<row r="1048576"><c><v>1</v></c><c><v>2</v></c></row>'),
    "several large sheets": make_xlsx(One={"J60000": "x"}, Two={"J60000": "x"}),
    "a shared text": make_raw_xlsx('<row><c t="s"><v>0</v></c></row>' * 1000, f"<si><t>{'x' * 200_000}</t></si>"),
    "repeated empty rows": make_ods(
        ods_sheet(ods_row(ods_cell(), times=1048575), ods_row(ods_cell(times=25), ods_cell("x")))
    ),
    "repeated cells": make_ods(ods_sheet(ods_row(ods_cell("x", times=16384), times=1000))),
    "a repeated text": make_ods(ods_sheet(ods_row(ods_cell("x" * 10_000, times=500), times=500))),
    "repeated spaces": make_ods(ods_sheet(ods_row(ods_cell('<text:s text:c="2000000000"/>')))),
    "33 MiB": make_ods(" " * 33 * 2**20),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_small_file_that_would_swell_is_refused_before_it_is_opened(kind):
    with pytest.raises(InvalidRequest, match="too large"):
        measure_workbook(TOO_LARGE[kind])


def test_empty_cells_to_the_end_of_the_sheet_take_no_room():
    styled = ods_row(ods_cell(times=16384), times=1048574)
    assert list_tables(read(make_ods(ods_sheet(ODS_TREES, styled)), ODS)) == [("Trees", "d2", ASH_AND_BAY)]
    rows = '<row><c t="str"><v>Ash</v></c></row><row><c t="str"><v>Bay</v></c></row><row><c r="Z1048576" s="0"/></row>'
    assert list_tables(read(make_raw_xlsx(rows), XLSX)) == [("Sheet", "d2", ASH_AND_BAY)]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(make_xlsx(Trees=TREES)[:-40], id="cut short"),
        pytest.param(make_raw_xlsx("<a>" * 200 + "</a>" * 200), id="deep"),
        pytest.param(make_raw_xlsx("<row><row></row></row>"), id="nested rows"),
        pytest.param(make_raw_xlsx('<row><c r="nowhere"><v>1</v></c></row>'), id="no address"),
        pytest.param(make_raw_xlsx('<row><c t="s"><v>7</v></c></row>'), id="no such text"),
        pytest.param(swap_parts(make_xlsx(), {"a.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), id="entities"),
    ],
)
def test_what_no_spreadsheet_writes_is_refused(content):
    assert "not an .xlsx" in refusal(content, XLSX)


def test_each_sheet_is_a_table_and_a_price_list_among_them_is_in_doubt():
    gaps = {"A1": 1, "B1": "x", "A2": 3, "B2": "y"}
    upload = read(make_xlsx(Trees=TREES, Gaps=gaps, Fares={"A1": "Who", "B1": "Fare", "A2": "Mule", "B2": 9}), XLSX)
    assert list_tables(upload) == [("Trees", "d2", ASH_AND_BAY)]
    assert [each.reason[:31] for each in upload.found.skipped] == ["In the sheet “Gaps”: On line 2,"]
    assert list(list_doubts(upload)) == ["Fares"]


@pytest.mark.parametrize(
    ("media_type", "content"),
    [
        (XLSX, make_xlsx(hidden=["Plot"], Trees=TREES, Plot={"A1": "The butler"})),
        (ODS, make_ods(ods_sheet(ODS_TREES), ods_sheet(ods_row(ods_cell("The butler")), name="Plot", style="hidden"))),
    ],
    ids=["xlsx", "ods"],
)
def test_a_hidden_sheet_is_skipped(media_type, content):
    upload = read(content, media_type)
    assert [table.name for table in upload.tables] == ["Trees"]
    (skipped,) = upload.found.skipped
    assert skipped.reason.startswith("In the sheet “Plot”: The sheet is hidden.")


@pytest.mark.parametrize(
    ("media_type", "content"),
    [
        (XLSX, make_xlsx(Trees={"A1": "Ash", "A2": "Bay", "A3": "#REF!"})),
        (ODS, make_ods(ods_sheet(ODS_TREES, ods_row(ods_cell("#REF!", more=' office:string-value=""'))))),
    ],
    ids=["xlsx", "ods"],
)
def test_a_cells_error_is_skipped(media_type, content):
    upload = read(content, media_type)
    assert list_tables(upload) == [("Trees", "d2", ASH_AND_BAY)]
    assert [(each.line, each.text, "#REF!" in each.reason) for each in upload.found.skipped] == [(3, "#REF!", True)]


def test_a_refusal_names_the_error_or_the_hidden_sheet_behind_it():
    assert "#REF!" in refusal(make_xlsx(Trees=TREES | {"A3": 3, "B3": "#REF!"}), XLSX)
    assert "#REF!" in refusal(make_xlsx(Trees=TREES | {"A3": "#REF!", "B3": "#REF!", "A4": 4, "B4": "Elm"}), XLSX)
    assert "hidden" in refusal(make_xlsx(hidden=["Trees"], Trees=TREES), XLSX)
