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
} from "ag-grid-community";
import type { Column, Grid, Row, Runs, Value } from "../src/grid/protocol";
import { definitions, widths } from "./columns";
import { type At, Cursor, texts } from "./cursor";
import { call } from "./host";
import { listenToClipboard, type Sheet, takesKey } from "./keys";
import { drawRow } from "./panels";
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

export class Table implements Sheet {
  readonly cursor: Cursor;
  private readonly api: GridApi<Row>;
  private grid: Grid | undefined;
  private view = "";
  /** Counts the grids and edits, so that rows can tell whether they still belong to the latest. */
  private generation = 0;
  private drawn = -1;
  private isStale = true;
  private loading = 0;
  private afterTyping: (() => void)[] = [];
  private marked: { row: number; runs: Map<number, Runs> } | undefined;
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
          suppressKeyboardEvent: ({ event, editing }) => takesKey(this, event, editing),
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
    this.cursor = new Cursor(this.api, container);
    listenToClipboard(this);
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
    [this.grid, this.view, this.isStale] = [grid, view, false];
    // While rows are being counted, only the views that list what has been found can grow.
    if (isSameView && isSameEdition && (view === "review" || view === "all")) return;
    this.generation++;
    if (isReshaped) this.defineColumns(grid.columns);
    this.api.setColumnsVisible(["size"], view === "review");
    if (!isSameView || grid.phase === "learning") this.container.ariaBusy = "true";
    if (isSameView && this.api.getDisplayedRowCount()) return this.api.refreshInfiniteCache();
    this.api.setGridOption("datasource", { getRows: (block) => void this.load(block) });
    this.api.ensureIndexVisible(0);
  }

  /** Puts the cursor on a transform's question, or else in its top row, once they are drawn. */
  goTo(transform: string): void {
    this.cursor.goal = { transform, orTop: true };
    this.api.clearFocusedCell();
    if (this.isCurrent) this.cursor.place(undefined, this.isLearned);
  }

  moveOn({ column: { transform }, index }: At): void {
    if (this.view !== "review" || !transform) return;
    const toReview = this.grid?.views.find(({ name }) => name === "review")?.count ?? 0;
    this.cursor.goal = { transform, orTop: index < toReview };
  }

  set({ row, key }: Pick<At, "row" | "key">, value: Value | undefined): void {
    const column = this.columns[key];
    if (!column?.transform) return;
    if (value !== undefined) {
      row.cells[key] = { text: value, state: "example", changed: false, note: "" };
      setTimeout(() => this.redraw([row.number]));
    }
    this.outdate();
    const example = {
      transform: column.transform,
      inputs: texts(row, column.inputs),
      outputs: value === undefined ? null : texts(row, column.outputs),
      typed: [column.outputs.indexOf(key)],
    };
    this.page.attempt(call("setExample", example));
  }

  stopTyping(): void {
    this.api.stopEditing();
  }

  private get columns(): Column[] {
    return this.cursor.columns;
  }

  private get isLearned(): boolean {
    return !this.isStale && this.grid?.phase !== "learning";
  }

  private defineColumns(columns: Column[]): void {
    this.stopTyping();
    this.cursor.columns = columns;
    this.fitted.clear();
    const typed = (row: Row, key: number, text: string) => this.set({ row, key }, text);
    const runs = (row: Row, column: number) =>
      row.number === this.marked?.row ? this.marked.runs.get(column) : undefined;
    this.api.setGridOption("columnDefs", definitions(columns, { typed, runs }));
  }

  /** AG Grid drops the answer for a block that it has asked for again since. */
  private async load({ startRow, endRow, successCallback, failCallback }: IGetRowsParams) {
    const generation = this.generation;
    this.loading++;
    try {
      const { rows, total } = await call("rows", this.view, startRow, endRow - startRow);
      // Rows must not move under a cell that is being typed in.
      if (this.cursor.isTyping) await new Promise<void>((go) => this.afterTyping.push(go));
      const before = this.cursor.at;
      successCallback(rows, total);
      if (generation === this.generation) {
        this.api.setRowCount(total, true);
        this.fit(rows);
        this.cursor.place(before, this.isLearned);
        void this.mark();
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

  private entered(): void {
    const { at } = this.cursor;
    if (at?.column.transform) {
      this.page.attend(at.column.transform, at.column.outputs.indexOf(at.key));
    }
    void this.mark();
  }

  /** Marks the pieces of the output under the cursor, and where in the inputs they came from. */
  private async mark(): Promise<void> {
    const { at } = this.cursor;
    const runs = new Map<number, Runs>();
    if (at?.cell.text && at.column.transform) {
      const { inputs } = at.column;
      const trace = await call("trace", at.key, texts(at.row, inputs)).catch(() => undefined);
      if (this.cursor.at?.cell !== at.cell) return;
      if (trace?.output.map(({ text }) => text).join("") === at.cell.text) {
        runs.set(at.key, trace.output);
        trace.inputs.forEach((each, place) => runs.set(inputs[place]!, each));
      }
    }
    const touched = [this.marked?.row, at?.row.number];
    this.marked = at && { row: at.row.number, runs };
    this.redraw(touched);
    drawRow(at, runs);
  }

  private redraw(numbers: (number | undefined)[]): void {
    const rowNodes = this.api.getRenderedNodes().filter((n) => numbers.includes(n.data?.number));
    // A cell that is being typed in is left alone.
    this.api.refreshCells({ rowNodes, force: true });
  }
}
