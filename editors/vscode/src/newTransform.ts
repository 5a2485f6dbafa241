/** Starts a transform from a column. `likeso new` reads the table and writes the file. */

import { ProgressLocation, TabInputCustom, TabInputText, Uri, window, workspace } from "vscode";
import { pick } from "./pick";
import { find, run } from "./programs";

/** `clicked` is given by a context menu. */
export async function newTransform(clicked?: Uri): Promise<void> {
  try {
    await start(clicked ?? openFile());
  } catch (error) {
    // A modal message is plain text, where a notification would make links of a table's words.
    void window.showErrorMessage((error as Error).message, { modal: true });
  }
}

function openFile(): Uri | undefined {
  const tab = window.tabGroups.activeTabGroup.activeTab?.input;
  return tab instanceof TabInputText || tab instanceof TabInputCustom ? tab.uri : undefined;
}

async function start(table: Uri | undefined): Promise<void> {
  if (table?.scheme !== "file" || table.path.endsWith(".likeso")) {
    throw new Error("Open a saved table first, such as a CSV file.");
  }
  const likeso = await find("likeso");
  if (!likeso || !(await saved(table))) return;
  const call = (...args: string[]) =>
    window.withProgress({ location: ProgressLocation.Window, title: "Reading the table" }, () =>
      run(likeso, ["new", table.fsPath, ...args]),
    );

  const columns: { name: string; first: string }[] = JSON.parse(await call("--list"));
  const question = "Which column do you want to transform?";
  const column = await pick(question, columns, ({ name, first }) => [name, first]);
  if (!column) return;
  const wanted = await window.showInputBox({
    title: `What should ${JSON.stringify(column.first)} become?`,
    value: column.first,
    ignoreFocusOut: true,
  });
  if (wanted === undefined) return;
  const written = await call(`--column=${column.name}`, `--becomes=${wanted}`);
  await window.showTextDocument(Uri.file(written.trimEnd()), { preview: false });
}

/** likeso reads the file on disk, so edits must be saved first. */
async function saved(table: Uri): Promise<boolean> {
  const open = workspace.textDocuments.find(({ uri }) => uri.toString() === table.toString());
  if (!open?.isDirty) return true;
  const message = "likeso reads the table as it is saved. Save your changes first?";
  return Boolean(await window.showWarningMessage(message, { modal: true }, "Save")) && open.save();
}
