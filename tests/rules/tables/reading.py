from api.table_files.reading import read_file
from domain.core.errors import malformed


def read_tables(content, media_type, charset=None):
    """Those of a file that must be sound throughout."""
    found = read_file(content, media_type, charset)
    if found.faults:
        raise found.faults[0]
    if not found.tables:
        raise malformed("", "No table.")
    return found.tables
