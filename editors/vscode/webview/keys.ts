/** The keys and the clipboard, as far as they differ from AG Grid's own. */

import type { Value } from "../src/grid/protocol";
import type { At, Cursor } from "./cursor";

export interface Sheet {
  readonly cursor: Cursor;
  /** Makes a cell an example. `undefined` removes its row's example. */
  set(at: Pick<At, "row" | "key">, value: Value | undefined): void;
  /** The cell is about to be answered, so the cursor is to go on to what is asked next. */
  moveOn(at: At): void;
  stopTyping(): void;
}

/** Makes the cell under the cursor an example: with no value, or as it stands. */
export function setCurrent(sheet: Sheet, value: "none" | "shown"): void {
  const { at } = sheet.cursor;
  if (!at || (value === "shown" && at.cell.state === "empty")) return;
  sheet.moveOn(at);
  sheet.set(at, value === "none" ? null : at.cell.text);
}

/** Says whether the key is dealt with, so that AG Grid must leave it alone. */
export function takesKey(sheet: Sheet, event: KeyboardEvent, isTyping: boolean): boolean {
  if (event.type !== "keydown") return false;
  if (event.isComposing) return true;
  const { at } = sheet.cursor;
  sheet.cursor.goal = undefined;
  if (isTyping) {
    if (event.key === "Enter" && at) sheet.moveOn(at);
    // Otherwise the next cell would open for typing too, and hold the new rows back.
    if (event.key === "Tab") sheet.stopTyping();
    return false;
  }
  const hasControl = event.ctrlKey || event.metaKey;
  const isDelete = event.key === "Delete" || event.key === "Backspace";
  if (event.key === "Escape") {
    const first = (part: string) => document.querySelector<HTMLElement>(`${part} button`);
    (first("#lead") ?? first("#toolbar"))?.focus();
  } else if (hasControl && (isDelete || event.key === "Enter")) {
    setCurrent(sheet, isDelete ? "none" : "shown");
  } else if (isDelete) {
    if (at?.cell.state === "example" || at?.cell.state === "unmet") sheet.set(at, undefined);
  } else {
    return false;
  }
  event.preventDefault();
  event.stopPropagation();
  return true;
}

export function listenToClipboard(sheet: Sheet): void {
  const { cursor } = sheet;
  const current = () => (cursor.hasKeyboard && !cursor.isTyping ? cursor.at : undefined);
  document.addEventListener("copy", (event) => {
    const at = current();
    if (!at) return;
    event.clipboardData?.setData("text/plain", at.cell.text ?? "");
    event.preventDefault();
  });
  document.addEventListener("paste", (event) => {
    const at = current();
    // A spreadsheet ends what it copies with a line break.
    const text = event.clipboardData?.getData("text/plain").replace(/\r?\n$/, "");
    if (at && text) sheet.set(at, text);
  });
}
