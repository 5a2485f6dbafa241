"""Writes a Parquet file from the columns of an old one and some new ones.

An old column is copied as its encoded bytes. Decoding it and encoding it again would change every
type that Arrow reads as another, such as Spark's timestamps and DuckDB's intervals.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, BinaryIO, TypeAlias, TypeVar

from likeso.tables.parquet.footer import MAGIC, SCHEMA, Struct, read_footer, write_footer

# Field numbers from parquet.thrift, by structure. FileMetaData:
_ROW_GROUPS, _METADATA, _COLUMN_ORDERS = 4, 5, 7
# SchemaElement, and KeyValue:
_CHILDREN, _FIELD_ID = 5, 9
_KEY, _VALUE = 1, 2
# RowGroup, and SortingColumn:
_CHUNKS, _GROUP_SIZE, _SORTING, _GROUP_OFFSET, _GROUP_PACKED_SIZE = 1, 2, 4, 5, 6
_SORTED_LEAF = 1
# ColumnChunk, and its ColumnMetaData:
_CHUNK_OFFSET, _DETAILS = 2, 3
_SIZE, _PACKED_SIZE, _DATA_PAGE, _INDEX_PAGE, _DICTIONARY_PAGE = 6, 7, 9, 10, 11
# These point outside a chunk, at what only speeds up a search.
_PAGE_INDEXES = dict.fromkeys([4, 5, 6, 7])
_BLOOM_FILTER = dict.fromkeys([14, 15])

_BLOCK_BYTES = 1 << 20

Item = TypeVar("Item")
NewColumns: TypeAlias = Mapping[int, BinaryIO]
"""A Parquet file of one flat column, by the index that it takes over or adds."""


class Splice:
    """Give it each row group, then `finish`."""

    def __init__(self, source: BinaryIO, out: BinaryIO) -> None:
        self.source, self.out = source, out
        self.footer = read_footer(source)
        self.elements = _by_column(self.footer[SCHEMA])
        self.leaves = _leaves_of(self.elements)
        self.new_footers: dict[int, Struct] = {}
        self.groups: list[Struct] = []
        self.written = out.write(MAGIC)

    def declare(self, new: NewColumns) -> None:
        """Takes the types of new columns, which a file without rows needs too."""
        self.new_footers.update((index, read_footer(file)) for index, file in new.items())

    def add_group(self, number: int, new: NewColumns) -> None:
        """Copies a row group, with the new columns in their places."""
        self.declare(new)
        group, start = self.footer[_ROW_GROUPS][number], self.written
        old_chunks = [(self.source, chunk) for chunk in group[_CHUNKS]]
        new_chunks = {i: (new[i], self.new_footers[i][_ROW_GROUPS][0][_CHUNKS][0]) for i in new}
        chunks = [self._copy(*each) for each in self._mixed_leaves(old_chunks, new_chunks)]
        changes: dict[int, Any] = {
            _CHUNKS: chunks,
            _GROUP_SIZE: sum(chunk[_DETAILS][_SIZE] for chunk in chunks),
            _GROUP_OFFSET: start,
            _GROUP_PACKED_SIZE: self.written - start,
        }
        if not self._stays_sorted(group):
            changes[_SORTING] = None
        self.groups.append(group.replaced(changes))

    def finish(self, metadata: Mapping[bytes, bytes | None]) -> None:
        """Writes the footer. `metadata` has the entries that change."""
        elements = {index: footer[SCHEMA][1] for index, footer in self.new_footers.items()}
        for index, element in elements.items():
            if index < len(self.elements):
                element.copy_field(_FIELD_ID, self.elements[index][0])
        columns = _mixed(self.elements, elements)
        root = self.footer[SCHEMA][0].replaced({_CHILDREN: len(columns)})
        changes = {
            SCHEMA: [root, *chain.from_iterable(columns)],
            _ROW_GROUPS: self.groups,
            _METADATA: _updated(self.footer.get(_METADATA) or [], metadata),
        }
        if old_orders := self.footer.get(_COLUMN_ORDERS):
            orders = {i: footer[_COLUMN_ORDERS][0] for i, footer in self.new_footers.items()}
            changes[_COLUMN_ORDERS] = self._mixed_leaves(old_orders, orders)
        write_footer(self.out, self.footer.replaced(changes))

    def _mixed_leaves(self, old: Sequence[Item], new: Mapping[int, Item]) -> list[Item]:
        by_column = ([old[leaf] for leaf in leaves] for leaves in self.leaves)
        return list(chain.from_iterable(_mixed(by_column, new)))

    def _stays_sorted(self, group: Struct) -> bool:
        """Whether each leaf that the rows are sorted by keeps its values and its number."""
        old: list[int | None] = list(chain.from_iterable(self.leaves))
        now = dict(enumerate(self._mixed_leaves(old, dict.fromkeys(self.new_footers))))
        sorted_by = [column[_SORTED_LEAF] for column in group.get(_SORTING) or []]
        return all(now.get(leaf) == leaf for leaf in sorted_by)

    def _copy(self, file: BinaryIO, chunk: Struct) -> Struct:
        """Appends a chunk's pages, and gives its entry with their new offsets."""
        details = chunk[_DETAILS]
        # An offset of 0 is some writers' way to say that there is no such page.
        pages = [page for page in (_DATA_PAGE, _INDEX_PAGE, _DICTIONARY_PAGE) if details.get(page)]
        start = file.seek(min(details[page] for page in pages))
        moved = {page: details[page] - start + self.written for page in pages}
        offset = self.written if chunk[_CHUNK_OFFSET] else 0
        size = details[_PACKED_SIZE]
        for done in range(0, size, _BLOCK_BYTES):
            self.written += self.out.write(file.read(min(_BLOCK_BYTES, size - done)))
        details = details.replaced({**moved, **_BLOOM_FILTER})
        return chunk.replaced({_CHUNK_OFFSET: offset, _DETAILS: details, **_PAGE_INDEXES})


def _mixed(old: Iterable[Sequence[Item]], new: Mapping[int, Item]) -> list[Sequence[Item]]:
    """What each column has of some kind. A new column is flat, so it has one."""
    columns = dict(enumerate(old)) | {index: [item] for index, item in new.items()}
    return [columns[index] for index in range(len(columns))]


def _by_column(schema: Sequence[Struct]) -> list[list[Struct]]:
    """A schema is a tree, listed depth first. Gives the elements under each child of its root."""
    columns: list[list[Struct]] = []
    awaited = 0
    for element in schema[1:]:
        if not awaited:
            columns.append([])
            awaited = 1
        columns[-1].append(element)
        awaited += (element.get(_CHILDREN) or 0) - 1
    return columns


def _leaves_of(columns: Sequence[Sequence[Struct]]) -> list[range]:
    """The numbers of each column's leaves. A row group has a chunk for each leaf."""
    ranges: list[range] = []
    for elements in columns:
        start = ranges[-1].stop if ranges else 0
        ranges.append(range(start, start + sum(not each.get(_CHILDREN) for each in elements)))
    return ranges


def _updated(entries: Sequence[Struct], changes: Mapping[bytes, bytes | None]) -> list[Struct]:
    return [
        entry.replaced({_VALUE: changes[entry[_KEY]]}) if entry[_KEY] in changes else entry
        for entry in entries
        if changes.get(entry[_KEY], b"") is not None
    ]
