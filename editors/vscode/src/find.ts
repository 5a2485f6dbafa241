/** Finds the language server, or says what to do about it. */

import { execFile } from "node:child_process";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { commands, window, workspace } from "vscode";
import { candidates } from "./locate";

// The server prints its version before it loads any library, so this is ample on a busy machine.
const VERSION_MILLISECONDS = 20_000;

/** The server's path. Where there is none, the user is told what to do. */
export async function findServer(): Promise<string | undefined> {
  const serverPath = workspace.getConfiguration("likeso").get("serverPath", "");
  const path = await firstFile(serverPath);
  if (path && (!serverPath || (await isServer(path)))) return path;
  void explain(serverPath ? wrongSetting(path !== undefined) : notInstalled());
  return undefined;
}

async function firstFile(serverPath: string): Promise<string | undefined> {
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  for (const path of candidates({
    platform: process.platform,
    home: homedir(),
    path: process.env.PATH ?? "",
    trustedFolders: folders.map((folder) => folder.uri.fsPath),
    serverPath,
  })) {
    const status = await stat(path).catch(() => undefined);
    if (status?.isFile()) return path;
  }
  return undefined;
}

/** Another program, such as Python, would take the first request for input and never answer. */
function isServer(path: string): Promise<boolean> {
  return new Promise<boolean>((resolve) => {
    const options = { timeout: VERSION_MILLISECONDS, killSignal: 9, windowsHide: true };
    const child = execFile(path, ["--version"], options, (_, printed) =>
      resolve(/^likeso-lsp /m.test(printed)),
    );
    child.stdin?.end();
  }).catch(() => false); // Windows refuses at once what it cannot run.
}

function wrongSetting(exists: boolean): string {
  const fault = exists
    ? "likeso.serverPath names a program that does not answer as likeso-lsp."
    : "likeso-lsp was not found where likeso.serverPath points.";
  return `${fault} Set it to the path of likeso-lsp, which is installed beside likeso, or clear it.`;
}

function notInstalled(): string {
  return (
    `likeso-lsp was not found on PATH${workspace.isTrusted ? " or in the workspace's .venv" : ""}. ` +
    'Run "pipx install ." in a clone of likeso, or "pipx install git+URL" with its address. ' +
    "If it is installed elsewhere, set likeso.serverPath." +
    (workspace.isTrusted ? "" : " A workspace's .venv is used only once you trust it.")
  );
}

async function explain(message: string): Promise<void> {
  const [retry, settings] = ["Try Again", "Open Settings"];
  const choice = await window.showErrorMessage(message, retry, settings);
  if (choice === retry) {
    await commands.executeCommand("likeso.restart");
  } else if (choice === settings) {
    await commands.executeCommand("workbench.action.openSettings", "likeso.serverPath");
  }
}
