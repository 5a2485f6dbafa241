/** The cell that has the keyboard, and where it goes when the rows change. */

import type { GridApi } from "ag-grid-community";
import type { Cell, Column, Row, Value } from "../src/grid/protocol";

export interface At {
  index: number;
  row: Row;
  /** The column's index, and what is known of it. */
  key: number;
  column: Column;
  cell: Cell;
}

/** A transform's question. With none, the cursor goes to the top row or stays with its own. */
interface Goal {
  transform: string;
  orTop: boolean;
}

export class Cursor {
  columns: Column[] = [];
  /** The user drops it by moving the cursor first. */
  goal: Goal | undefined;

  constructor(
    private readonly api: GridApi<Row>,
    private readonly container: HTMLElement,
  ) {
    for (const name of ["mousedown", "wheel"]) {
      container.addEventListener(name, () => (this.goal = undefined), { passive: true });
    }
  }

  /** Nothing outside the inputs and outputs, or on a row that has not come yet. */
  get at(): At | undefined {
    const focused = this.api.getFocusedCell();
    if (!focused) return undefined;
    const [index, key] = [focused.rowIndex, Number(focused.column.getColId())];
    const [row, column] = [this.api.getDisplayedRowAtIndex(index)?.data, this.columns[key]];
    const cell = row?.cells[key];
    return row && column && cell && { index, row, key, column, cell };
  }

  get isTyping(): boolean {
    return this.container.querySelector("textarea") !== null;
  }

  get hasKeyboard(): boolean {
    return document.hasFocus() && this.container.contains(document.activeElement);
  }

  /** After new rows have come. `before` is where it was, and `isFinal` that they are learned. */
  place(before: At | undefined, isFinal: boolean): void {
    const { goal } = this;
    const key = this.columns.findIndex(({ transform }) => transform === goal?.transform);
    const isUnplaced = !this.api.getFocusedCell();
    if (goal && key >= 0 && (isFinal || isUnplaced)) {
      if (isFinal) this.goal = undefined;
      const question = this.indexOf(({ asks }) => asks === goal.transform);
      const index = question ?? (goal.orTop ? 0 : undefined);
      if (index !== undefined && (isUnplaced || this.hasKeyboard)) return this.move(index, key);
    }
    const index = this.indexOf(({ number }) => number === before?.row.number);
    if (before && index !== undefined && index !== before.index && this.hasKeyboard) {
      this.move(index, before.key);
    }
  }

  private move(index: number, key: number): void {
    if (index >= this.api.getDisplayedRowCount()) return;
    this.api.ensureIndexVisible(index);
    this.api.ensureColumnVisible(String(key));
    this.api.setFocusedCell(index, String(key));
  }

  private indexOf(test: (row: Row) => boolean): number | undefined {
    let found: number | undefined;
    this.api.forEachNode(({ data, rowIndex }) => {
      if (data && test(data)) found ??= rowIndex ?? undefined;
    });
    return found;
  }
}

export function texts(row: Row, columns: number[]): Value[] {
  return columns.map((column) => row.cells[column]?.text ?? null);
}
