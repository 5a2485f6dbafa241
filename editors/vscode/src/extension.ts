/** Keeps one language server running, and registers the commands. */

import { commands, type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { LanguageClient, ShowMessageRequest } from "vscode-languageclient/node";
import { newTransform } from "./newTransform";
import { pick } from "./pick";
import { find } from "./programs";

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
    { command },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "likeso" })),
      synchronize: { configurationSection: "likeso" },
      outputChannel,
    },
  );
  // "More alternatives" asks this. A notification would squeeze each program onto a button.
  client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) => {
    return (await pick(message, actions, ({ title }) => inTwoLines(title))) ?? null;
  });
  await client.start().catch(() => {}); // The client has shown the failure, and logged its cause.
}

/** What a program does, and how its result differs. */
function inTwoLines(title: string): [string, string?] {
  const [, does = title, differs] = /^(.*?): (on .*)$/.exec(title) ?? [];
  return [does, differs];
}

async function stop(): Promise<void> {
  await client?.dispose().catch(() => {}); // One that never started has nothing to stop.
  client = undefined;
}
