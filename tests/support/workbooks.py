"""The least that makes an .xlsx file."""

import io
import zipfile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def _links(*targets):
    links = (
        f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{to}"/>'
        for n, (kind, to) in enumerate(targets)
    )
    return f"<Relationships>{''.join(links)}</Relationships>"


def workbook(**sheets):
    """Each sheet has its values by place, such as B3."""
    listed = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    parts = {
        "_rels/.rels": _links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links(*(("worksheet", f"worksheets/{name}.xml") for name in sheets)),
    }
    for name, cells in sheets.items():
        row = "".join(_cell(*cell) for cell in cells.items())
        parts[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet {MAIN}><sheetData><row>{row}</row></sheetData></worksheet>"
        )
    return zipped(parts)
