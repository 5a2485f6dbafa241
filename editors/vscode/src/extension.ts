/** Registers the commands and the grid, and starts the language server. */

import { commands, type ExtensionContext, window, workspace } from "vscode";
import { GridEditor } from "./grid/editor";
import { newTransform, openGrid } from "./grid/opening";
import { showingErrors } from "./messages";
import { Server } from "./server";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("likeso", { log: true });
  const own = (server = new Server(log));
  const grids = new GridEditor(context.extensionUri, own);
  context.subscriptions.push(
    log,
    grids.register(),
    commands.registerCommand("likeso.new", (table) => showingErrors(newTransform(grids, table))),
    commands.registerCommand("likeso.grid", (file, transform) =>
      showingErrors(openGrid(grids, file, transform)),
    ),
    commands.registerCommand("likeso.addColumn", () => grids.active?.addColumn()),
    commands.registerCommand("likeso.applyToTable", () => grids.active?.apply()),
    commands.registerCommand("likeso.source", () => grids.active?.showSource()),
    commands.registerCommand("likeso.restart", () => own.restart()),
    workspace.onDidGrantWorkspaceTrust(() => own.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("likeso.serverPath")) void own.restart();
    }),
  );
  void own.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
