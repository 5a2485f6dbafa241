/** Asks for a new column, and adds its transform to a file. */

import { type TextDocument, type Uri, window } from "vscode";
import { pick, pickSome } from "../pick";
import type { Server } from "../server";
import type { Sheet } from "./protocol";

export interface NewColumn {
  sheet: string | null;
  inputs: string[];
  outputs: string[];
}

export async function askForColumn(sheets: Sheet[]): Promise<NewColumn | undefined> {
  const columnsOf = (sheet: Sheet) => sheet.columns.map(({ name }) => name).join(", ");
  const sheet =
    sheets.length > 1
      ? await pick("Which sheet?", sheets, (each) => [each.name ?? "", columnsOf(each)])
      : sheets[0];
  if (!sheet) return undefined;
  const question = "Which column is the input? Tick several to combine them.";
  const inputs =
    sheet.columns.length > 1
      ? await pickSome(question, sheet.columns, ({ name, first }) => [name, first])
      : sheet.columns;
  if (!inputs[0]) return undefined;
  const typed = await window.showInputBox({
    title: "Name the new column",
    prompt: "To split the input into several columns, put commas between their names.",
    value: inputs[0].output,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return undefined;
  return { sheet: sheet.name, inputs: inputs.map(({ name }) => name), outputs: typed.split(",") };
}

/** Gives the new transform's name. */
export async function addColumn(
  server: Server,
  document: TextDocument,
  table: Uri,
  column: NewColumn,
): Promise<string> {
  const params = { uri: document.uri.toString(), source: table.toString(), ...column };
  let name = "";
  await server.edit(document, async () => {
    const { transform, edit } = await server.request("likeso/addColumn", params);
    name = transform;
    return edit;
  });
  return name;
}
