/** Apply to Table: asks where to, shows the progress, and says what is still in doubt. */

import { randomUUID } from "node:crypto";
import * as path from "node:path";
import { commands, ProgressLocation, type TextDocument, Uri, window } from "vscode";
import { WorkDoneProgress } from "vscode-languageclient/node";
import { confirmed } from "../messages";
import type { Server } from "../server";
import { isSaved } from "./opening";
import type { Applied, Grid, Place } from "./protocol";

export async function applyToTable(
  server: Server,
  document: TextDocument,
  place: Place,
  source: NonNullable<Grid["source"]>,
): Promise<void> {
  const table = Uri.parse(source.uri);
  if (!(await isSaved(table))) return;
  const name = await window.showInputBox({
    title: "Write the finished table to",
    prompt: "A path from the table's folder. Its extension chooses the format.",
    value: source.target,
    ignoreFocusOut: true,
  });
  if (!name?.trim()) return;
  const target = Uri.file(path.resolve(path.dirname(table.fsPath), name.trim()));
  if (!(await isSaved(target))) return;

  const keys: string[] = [];
  let applied = await write(server, place, target, keys);
  while (applied?.confirm) {
    if (!(await confirmed(applied.confirm.question, "Replace"))) return;
    keys.push(applied.confirm.key);
    applied = await write(server, place, target, keys);
  }
  if (!applied) return;
  await server.edit(document, () => server.request("likeso/writePrograms", place));
  await document.save();

  const show = applied.doubts.length ? window.showWarningMessage : window.showInformationMessage;
  const options = { modal: true, detail: applied.doubts.join("\n") };
  if (await show(applied.message, options, "Open")) {
    await commands.executeCommand("vscode.open", target);
  }
}

/** Gives nothing if the user cancels it. */
async function write(server: Server, place: Place, target: Uri, keys: string[]) {
  const client = await server.running();
  const workDoneToken = randomUUID();
  const params = { ...place, target: target.toString(), confirmed: keys, workDoneToken };
  return window.withProgress<Applied | undefined>(
    { location: ProgressLocation.Notification, title: "Writing the table", cancellable: true },
    async (progress, token) => {
      let shown = 0;
      const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (news) => {
        if (news.kind !== "report" || news.percentage === undefined) return;
        progress.report({ increment: news.percentage - shown, message: `${news.percentage}%` });
        shown = news.percentage;
      });
      try {
        return await server.request("likeso/apply", params, token);
      } catch (error) {
        if (token.isCancellationRequested) return undefined;
        throw error;
      } finally {
        listener.dispose();
      }
    },
  );
}
