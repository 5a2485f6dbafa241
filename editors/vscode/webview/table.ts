/** The rows, on AG Grid. It holds only those near the screen, and asks the server for the rest. */

import {
  CellStyleModule,
  ColumnApiModule,
  createGrid,
  CustomEditorModule,
  type GridApi,
  type IGetRowsParams,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  type SuppressKeyboardEventParams,
} from "ag-grid-community";
import type { Cell, Column, Grid, Row, Runs, Value } from "../src/grid/protocol";
import { definitions, widths } from "./columns";
import { call } from "./host";
import { theme } from "./theme";

const BLOCK_ROWS = 100;
// Each of these blocks is fetched again after an edit. A tall screen touches two.
const BLOCKS_KEPT = 3;
const ROW_HEIGHT = 26;
// Dragging the scroll bar passes over many blocks that nobody will read.
const SCROLL_MILLISECONDS = 30;

export interface Page {
  /** The cursor has entered an output's column. */
  attend(transform: string, output: number): void;
  attempt(work: Promise<unknown>): void;
}

export class Table {
  private readonly api: GridApi<Row>;
  private grid: Grid | undefined;
  private columns: Column[] = [];
  private view = "";
  /** Counts the grids and edits, so that rows can tell whether they still belong to the latest. */
  private generation = 0;
  private drawn = -1;
  private isStale = true;
  private loading = 0;
  private afterTyping: (() => void)[] = [];
  private marked: { row: number; runs: Map<number, Runs> } | undefined;
  /** The cursor goes to this transform's question, unless the user moves it first. */
  private awaited: string | undefined;
  /** The width that each column's texts need; no limit once the user has set it. */
  private readonly fitted = new Map<string, number>();

  constructor(
    private readonly container: HTMLElement,
    nonce: string | undefined,
    private readonly page: Page,
  ) {
    const modules = [
      ...[InfiniteRowModelModule, CustomEditorModule, CellStyleModule],
      ...[ColumnApiModule, RenderApiModule, RowApiModule, ScrollApiModule],
    ];
    this.api = createGrid<Row>(
      container,
      {
        theme,
        styleNonce: nonce,
        rowModelType: "infinite",
        cacheBlockSize: BLOCK_ROWS,
        maxBlocksInCache: BLOCKS_KEPT,
        maxConcurrentDatasourceRequests: BLOCKS_KEPT,
        blockLoadDebounceMillis: SCROLL_MILLISECONDS,
        rowHeight: ROW_HEIGHT,
        headerHeight: ROW_HEIGHT + 2,
        defaultColDef: {
          sortable: false,
          suppressMovable: true,
          suppressKeyboardEvent: (params) => this.takesKey(params),
        },
        readOnlyEdit: true,
        enterNavigatesVertically: true,
        enterNavigatesVerticallyAfterEdit: true,
        stopEditingWhenCellsLoseFocus: true,
        suppressHeaderFocus: true,
        animateRows: false,
        overlayNoRowsTemplate: "No such rows.",
        onCellFocused: () => this.entered(),
        onCellEditingStopped: () => this.afterTyping.splice(0).forEach((go) => go()),
        onColumnResized: ({ column, source }) => {
          if (column && source === "uiColumnResized") this.fitted.set(column.getColId(), Infinity);
        },
      },
      { modules },
    );
    container.addEventListener("mousedown", () => (this.awaited = undefined));
    document.addEventListener("copy", (event) => this.copy(event));
    document.addEventListener("paste", (event) => this.paste(event));
  }

  /** Dims the outputs until rows of a later grid are drawn. */
  outdate(): void {
    this.generation++;
    this.isStale = true;
    this.container.ariaBusy = "true";
  }

  show(grid: Grid, view: string): void {
    const shape = (of?: Grid) => JSON.stringify([of?.table, of?.columns]);
    const isReshaped = shape(grid) !== shape(this.grid);
    const isSameView = !isReshaped && view === this.view;
    const isSameEdition = !this.isStale && grid.edition === this.grid?.edition;
    [this.grid, this.columns, this.view, this.isStale] = [grid, grid.columns, view, false];
    // While rows are being counted, only the views that list what has been found can grow.
    if (isSameView && isSameEdition && (view === "review" || view === "all")) return;
    this.generation++;
    if (isReshaped) this.defineColumns();
    if (!isSameView || grid.phase === "learning") this.container.ariaBusy = "true";
    if (isSameView && this.api.getDisplayedRowCount()) return this.api.refreshInfiniteCache();
    this.api.setGridOption("datasource", { getRows: (block) => void this.load(block) });
    this.api.ensureIndexVisible(0);
  }

  /** Puts the cursor on a transform's question, or with none in its first row, once it is drawn. */
  goTo(transform: string): void {
    this.awaited = transform;
    this.api.clearFocusedCell();
    if (this.isCurrent) this.placeCursor(undefined);
  }

  /** Makes the cell under the cursor an example: with no value, or as it stands. */
  setCurrent(value: "none" | "shown"): void {
    const { row, column = 0, cell } = this.cursor();
    if (row && cell && (value === "none" || cell.state !== "empty")) {
      this.set(row, column, value === "none" ? null : cell.text);
    }
  }

  private defineColumns(): void {
    this.api.stopEditing();
    this.fitted.clear();
    const typed = (row: Row, column: number, text: string) => this.set(row, column, text);
    const runs = (row: Row, column: number) =>
      row.number === this.marked?.row ? this.marked.runs.get(column) : undefined;
    this.api.setGridOption("columnDefs", definitions(this.columns, { typed, runs }));
  }

  /** AG Grid drops the answer for a block that it has asked for again since. */
  private async load({ startRow, endRow, successCallback, failCallback }: IGetRowsParams) {
    const generation = this.generation;
    this.loading++;
    try {
      const { rows, total } = await call("rows", this.view, startRow, endRow - startRow);
      // Rows must not move under a cell that is being typed in.
      if (this.isTyping) await new Promise<void>((go) => this.afterTyping.push(go));
      const followed = this.cursor().row;
      successCallback(rows, total);
      if (generation === this.generation) {
        this.api.setRowCount(total, true);
        this.fit(rows);
        this.placeCursor(followed);
        this.drawn = generation;
      }
    } catch (error) {
      failCallback();
      this.outdate();
      this.page.attempt(Promise.reject(error));
    }
    if (--this.loading === 0 && this.isCurrent) this.container.ariaBusy = "false";
  }

  private get isCurrent(): boolean {
    return !this.isStale && this.drawn === this.generation;
  }

  /** A column only grows, so that the others stay where they are. */
  private fit(rows: Row[]): void {
    const wider = widths(this.columns, rows).filter(
      ({ key, newWidth }) => newWidth > (this.fitted.get(key) ?? 0),
    );
    for (const { key, newWidth } of wider) this.fitted.set(key, newWidth);
    this.api.setColumnWidths(wider);
  }

  /** The cursor stays with its row when the review is put in a new order. */
  private placeCursor(followed: Row | undefined): void {
    const { index, column } = this.cursor();
    const isLearned = !this.isStale && this.grid?.phase !== "learning";
    const first = this.columns.findIndex(({ transform }) => transform === this.awaited);
    let [row, key] = [this.indexOf(({ number }) => number === followed?.number), column];
    if (first >= 0 && (isLearned || index === undefined)) {
      const question = this.indexOf(({ asks }) => asks === this.awaited);
      if (question !== undefined || index === undefined) [row, key] = [question ?? 0, first];
      if (isLearned) this.awaited = undefined;
    }
    const isElsewhere = document.activeElement?.matches("select") || !document.hasFocus();
    if (row === undefined || key === undefined || (row === index && key === column)) {
      this.mark();
    } else if (!isElsewhere || index === undefined) {
      this.api.ensureIndexVisible(row);
      this.api.ensureColumnVisible(String(key));
      this.api.setFocusedCell(row, String(key));
    }
  }

  private indexOf(test: (row: Row) => boolean): number | undefined {
    let found: number | undefined;
    this.api.forEachNode(({ data, rowIndex }) => {
      if (data && test(data)) found ??= rowIndex ?? undefined;
    });
    return found;
  }

  private cursor(): { index?: number; row?: Row; column?: number; cell?: Cell } {
    const focused = this.api.getFocusedCell();
    if (!focused) return {};
    const row = this.api.getDisplayedRowAtIndex(focused.rowIndex)?.data;
    const column = Number(focused.column.getColId());
    return { index: focused.rowIndex, row, column, cell: row?.cells[column] };
  }

  private get isTyping(): boolean {
    return this.container.querySelector("textarea") !== null;
  }

  private entered(): void {
    const { column = -1 } = this.cursor();
    const { transform, outputs = [] } = this.columns[column] ?? {};
    if (transform) this.page.attend(transform, outputs.indexOf(column));
    this.mark();
  }

  /** Marks the pieces of the output under the cursor, and where in the inputs they came from. */
  private async mark(): Promise<void> {
    const { row, column = -1, cell } = this.cursor();
    const inputs = this.columns[column]?.inputs ?? [];
    const runs = new Map<number, Runs>();
    if (row && cell?.text && inputs.length) {
      const trace = await call("trace", column, texts(row, inputs)).catch(() => undefined);
      if (this.cursor().cell !== cell) return;
      if (trace?.output.map(({ text }) => text).join("") === cell.text) {
        runs.set(column, trace.output);
        trace.inputs.forEach((each, i) => runs.set(inputs[i]!, each));
      }
    }
    const touched = [this.marked?.row, row?.number];
    this.marked = row && { row: row.number, runs };
    this.redraw(touched);
  }

  private redraw(numbers: (number | undefined)[]): void {
    const rowNodes = this.api.getRenderedNodes().filter((n) => numbers.includes(n.data?.number));
    if (!this.isTyping) this.api.refreshCells({ rowNodes, force: true });
  }

  /** `undefined` removes the row's example. */
  private set(row: Row, column: number, value: Value | undefined): void {
    const { transform, inputs = [], outputs = [] } = this.columns[column] ?? {};
    if (!transform) return;
    if (value !== undefined) {
      row.cells[column] = { text: value, state: "example", changed: false, note: "" };
      setTimeout(() => this.redraw([row.number]));
    }
    this.outdate();
    const example = {
      transform,
      inputs: texts(row, inputs),
      outputs: value === undefined ? null : texts(row, outputs),
      typed: [outputs.indexOf(column)],
    };
    this.page.attempt(call("setExample", example));
  }

  /** Says whether the key is dealt with, so that AG Grid must leave it alone. */
  private takesKey({ event, editing }: SuppressKeyboardEventParams<Row>): boolean {
    if (event.type !== "keydown") return false;
    const { row, column = -1, cell } = this.cursor();
    const hasControl = event.ctrlKey || event.metaKey;
    const isAnswer = event.key === "Enter" && (editing || hasControl);
    const transform = this.columns[column]?.transform ?? undefined;
    this.awaited = isAnswer && this.view === "review" ? transform : undefined;
    if (event.isComposing) return true;
    if (editing) {
      // Otherwise the next cell would open for typing too, and hold the rows back.
      if (event.key === "Tab") this.api.stopEditing();
      return false;
    }
    if (event.key === "Escape") {
      document.querySelector<HTMLElement>("#lead button, #toolbar button")?.focus();
    } else if (event.key === "Enter" && hasControl) {
      this.setCurrent("shown");
    } else if ((event.key === "Delete" || event.key === "Backspace") && hasControl) {
      this.setCurrent("none");
    } else if (event.key === "Delete" || event.key === "Backspace") {
      const isExample = cell?.state === "example" || cell?.state === "unmet";
      if (row && isExample) this.set(row, column, undefined);
    } else {
      return false;
    }
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  private get hasKeyboard(): boolean {
    return this.container.contains(document.activeElement) && !this.isTyping;
  }

  private copy(event: ClipboardEvent): void {
    if (!this.hasKeyboard) return;
    event.clipboardData?.setData("text/plain", this.cursor().cell?.text ?? "");
    event.preventDefault();
  }

  private paste(event: ClipboardEvent): void {
    const { row, column = -1 } = this.cursor();
    // A spreadsheet ends what it copies with a line break.
    const text = event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "");
    if (this.hasKeyboard && row && text) this.set(row, column, text);
  }
}

function texts(row: Row, columns: number[]): Value[] {
  return columns.map((column) => row.cells[column]?.text ?? null);
}
