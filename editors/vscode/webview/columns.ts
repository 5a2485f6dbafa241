/** The grid's columns, as AG Grid wants them. */

import type { ColDef, ICellRendererParams } from "ag-grid-community";
import type { Column, Row, Runs } from "../src/grid/protocol";
import { CellEditor, drawCell } from "./cells";
import { element, sentence } from "./elements";

type Drawing = ICellRendererParams<Row>;

export interface Hooks {
  runs(row: Row, column: number): Runs | undefined;
  typed(row: Row, column: number, text: string): void;
}

/** A column's id is its index. The row's number, its kind's size and its note stand around them. */
export function definitions(columns: Column[], hooks: Hooks): ColDef<Row>[] {
  return [
    {
      colId: "number",
      headerName: "row",
      valueGetter: ({ data }) => data?.number.toLocaleString("en"),
      cellClass: "number",
      pinned: "left",
      initialWidth: 56,
      suppressNavigable: true,
    },
    {
      colId: "size",
      headerName: "like it",
      valueGetter: ({ data }) => data?.size,
      cellClass: "number",
      pinned: "left",
      initialWidth: 80,
      initialHide: true,
      suppressNavigable: true,
    },
    ...columns.map((column, index) => definition(column, index, hooks)),
    {
      colId: "note",
      headerName: "",
      valueGetter: ({ data }) => data?.note,
      cellRenderer: drawNote,
      initialFlex: 1,
      minWidth: 220,
    },
  ];
}

function definition({ name, transform }: Column, index: number, hooks: Hooks): ColDef<Row> {
  const isOutput = transform !== null;
  return {
    colId: String(index),
    headerName: name,
    headerClass: isOutput ? "output" : "",
    cellClass: isOutput ? "output" : "",
    initialWidth: 160,
    valueGetter: ({ data }) => data?.cells[index],
    valueFormatter: ({ data }) => data?.cells[index]?.text ?? "",
    cellRenderer: ({ data }: Drawing) =>
      drawCell(data?.cells[index], data && hooks.runs(data, index)),
    editable: ({ data }) => isOutput && data !== undefined,
    cellEditor: CellEditor,
    cellEditorParams: { typed: (row: Row, text: string) => hooks.typed(row, index, text) },
  };
}

function drawNote({ data }: Drawing): HTMLElement {
  const note = element("span", data?.asks ? "note asks" : "note", ...sentence(data?.note ?? ""));
  note.title = data?.note ?? "";
  return note;
}

// In pixels, for the editor's font at its usual size. A wider cell is cut, and shown on hover.
const [CHARACTER, PADDING, NARROWEST, WIDEST] = [7.9, 24, 90, 420];

/** Widths that fit some rows. */
export function widths(columns: Column[], rows: Row[]) {
  const fitting = (characters: number) =>
    Math.min(Math.ceil(characters * CHARACTER) + PADDING, WIDEST);
  const own = columns.map(({ name }, index) => {
    const longest = Math.max(
      name.length,
      ...rows.map((row) => row.cells[index]?.text?.length ?? 0),
    );
    return { key: String(index), newWidth: Math.max(fitting(longest), NARROWEST) };
  });
  const digits = Math.max(1000, ...rows.map(({ number }) => number)).toLocaleString("en").length;
  const words = Math.max("like it".length, ...rows.map(({ size }) => size.length));
  return [
    { key: "number", newWidth: fitting(digits) },
    { key: "size", newWidth: fitting(words) },
    ...own,
  ];
}
