/** Keeps one language server running, and registers the commands. */

import { commands, type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { newTransform } from "./newTransform";
import { environment, find } from "./programs";

let client: LanguageClient | undefined;
let pending = Promise.resolve();

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("likeso", { log: true });
  // Restarts wait for one another, so that two servers never run at once.
  const restart = () => (pending = pending.then(stop).then(() => start(log)));
  context.subscriptions.push(
    log,
    commands.registerCommand("likeso.new", newTransform),
    commands.registerCommand("likeso.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("likeso.serverPath")) void restart();
    }),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return pending.then(stop);
}

async function start(outputChannel: LogOutputChannel): Promise<void> {
  const command = await find("likeso-lsp");
  if (!command) return;
  client = new LanguageClient(
    "likeso",
    "likeso",
    { command, options: { env: environment } },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "likeso" })),
      synchronize: { configurationSection: "likeso" },
      outputChannel,
    },
  );
  await client.start().catch(() => {}); // The client has shown the failure, and logged its cause.
}

async function stop(): Promise<void> {
  await client?.dispose().catch(() => {}); // One that never started has nothing to stop.
  client = undefined;
}
