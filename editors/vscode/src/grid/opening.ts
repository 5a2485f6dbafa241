/** The ways into a grid: from a `.likeso` file, its lens, or a table. */

import {
  ProgressLocation,
  TabInputCustom,
  TabInputText,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import { confirmed } from "../messages";
import { addColumn, askForColumn } from "./columns";
import type { GridEditor } from "./editor";

/** A menu gives a file, and a lens gives its address and a transform. */
export async function openGrid(grids: GridEditor, given?: Uri | string, transform?: unknown) {
  const file = typeof given === "string" ? Uri.parse(given) : (given ?? activeFile());
  if (!file || !isSource(file)) return fromTable(grids, file, { addsColumn: false });
  await grids.open(file, typeof transform === "string" ? transform : null, ViewColumn.Beside);
}

export function newTransform(grids: GridEditor, given?: Uri): Promise<void> {
  if (!given && grids.active) return grids.active.addColumn();
  return fromTable(grids, given ?? activeFile(), { addsColumn: true });
}

/** likeso reads a table on disk, so edits to it must be saved first. */
export async function isSaved(table: Uri): Promise<boolean> {
  const open = documentOf(table);
  if (!open?.isDirty) return true;
  const question = "likeso reads the table as it is saved. Save your changes first?";
  return (await confirmed(question, "Save")) && open.save();
}

async function fromTable(grids: GridEditor, table: Uri | undefined, { addsColumn = false }) {
  if (table?.scheme !== "file" || isSource(table)) {
    throw new Error("Open a saved table first, such as a CSV file.");
  }
  if (!(await isSaved(table))) return;
  const { file, transform, sheets } = await window.withProgress(
    { location: ProgressLocation.Window, title: "Reading the table" },
    () => grids.server.request("likeso/table", { uri: table.toString() }),
  );
  const source = Uri.parse(file);
  if (transform !== null && !addsColumn) return grids.open(source, transform, ViewColumn.Active);

  const column = await askForColumn(sheets);
  if (!column) return;
  const creation = new WorkspaceEdit();
  creation.createFile(source, { ignoreIfExists: true });
  await workspace.applyEdit(creation);
  const document = await workspace.openTextDocument(source);
  const wasDirty = document.isDirty;
  const added = await addColumn(grids.server, document, table, column);
  // VS Code opens a text editor for a changed file that has no editor yet.
  if (!wasDirty) await document.save();
  await grids.open(source, added, ViewColumn.Active);
}

function activeFile(): Uri | undefined {
  const tab = window.tabGroups.activeTabGroup.activeTab?.input;
  return tab instanceof TabInputText || tab instanceof TabInputCustom ? tab.uri : undefined;
}

function documentOf(file: Uri) {
  return workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
}

function isSource(file: Uri): boolean {
  return file.path.endsWith(".likeso") || documentOf(file)?.languageId === "likeso";
}
