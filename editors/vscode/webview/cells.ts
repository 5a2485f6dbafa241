/** How a cell is drawn, and how it is typed in. */

import type { ICellEditorComp, ICellEditorParams } from "ag-grid-community";
import type { Cell, Row, Runs } from "../src/grid/protocol";
import { element, ODD_INNER_SPACE, visible } from "./elements";

// As many as grid.css has colours for.
const PIECE_COLOURS = 5;

/** With `runs` that spell its text, the pieces are marked. */
export function drawCell(cell: Cell | undefined, runs: Runs | undefined): HTMLElement {
  if (!cell) return element("span", "");
  const drawn = element("span", `cell ${cell.state}${cell.changed ? " changed" : ""}`);
  drawn.title = [cell.text, cell.note].filter(Boolean).join("\n\n");
  if (cell.text && runs?.map(({ text }) => text).join("") === cell.text) {
    drawn.append(...runs.map(drawRun));
  } else if (cell.text) {
    drawn.append(...visible(cell.text));
  } else if (cell.state !== "input" && cell.state !== "empty") {
    drawn.append(element("span", "nothing", cell.text === null ? "no value" : "empty text"));
  }
  return drawn;
}

function drawRun({ text, piece }: Runs[number]): Node {
  const parts = visible(text, ODD_INNER_SPACE);
  if (piece === null) return element("span", "", ...parts);
  return element("mark", `piece${piece % PIECE_COLOURS}`, ...parts);
}

export interface Typing {
  /** Called as the editor closes, unless the user has typed nothing or pressed Escape. */
  typed(row: Row, text: string): void;
}

/** A text area, since an input would drop a cell's line breaks. */
export class CellEditor implements ICellEditorComp<Row> {
  private readonly area = element("textarea", "typing");
  private finish = () => {};

  init({ data, value, eventKey, typed }: ICellEditorParams<Row> & Typing): void {
    const firstKey = eventKey && [...eventKey].length === 1 ? eventKey : null;
    let isTyped = firstKey !== null;
    this.area.value = firstKey ?? (value as Cell).text ?? "";
    this.area.wrap = "off";
    this.area.spellcheck = false;
    this.area.ariaLabel = "What this cell should be";
    this.area.addEventListener("input", () => (isTyped = true));
    this.area.addEventListener("keydown", (event) => {
      if (event.key === "Escape") isTyped = false;
      // VS Code would take these keys to undo the file's last edit.
      if ((event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
    });
    this.finish = () => isTyped && typed(data, this.area.value);
  }

  getGui(): HTMLElement {
    return this.area;
  }

  afterGuiAttached(): void {
    this.area.focus();
    this.area.setSelectionRange(this.area.value.length, this.area.value.length);
  }

  getValue(): string {
    return this.area.value;
  }

  destroy(): void {
    this.finish();
  }
}
