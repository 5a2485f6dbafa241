/** Finds and runs likeso's programs, or says how to install them. */

import { execFile } from "node:child_process";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { commands, window, workspace } from "vscode";
import { candidates, type Program } from "./locate";

/** The program's path. Where there is none, the user is told what to do. */
export async function find(program: Program): Promise<string | undefined> {
  const serverPath = workspace.getConfiguration("likeso").get("serverPath", "");
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  for (const path of candidates(program, {
    platform: process.platform,
    home: homedir(),
    path: process.env.PATH ?? "",
    trustedFolders: folders.map((folder) => folder.uri.fsPath),
    serverPath,
  })) {
    const status = await stat(path).catch(() => undefined);
    if (status?.isFile()) return path;
  }
  void explainMissing(program, serverPath !== "");
  return undefined;
}

async function explainMissing(program: Program, named: boolean): Promise<void> {
  const advice = named
    ? "where likeso.serverPath points. Correct that setting, or clear it."
    : `on PATH${workspace.isTrusted ? " or in the workspace's .venv" : ""}. ` +
      'Run "pipx install ." in a clone of likeso, or "pipx install git+URL" with its address. ' +
      "If it is installed elsewhere, set likeso.serverPath." +
      (workspace.isTrusted ? "" : " A workspace's .venv is used only once you trust it.");
  const [retry, settings] = ["Try Again", "Open Settings"];
  const message = `${program} was not found ${advice}`;
  const choice = await window.showErrorMessage(message, retry, settings);
  if (choice === retry) {
    await commands.executeCommand(program === "likeso" ? "likeso.new" : "likeso.restart");
  } else if (choice === settings) {
    await commands.executeCommand("workbench.action.openSettings", "likeso.serverPath");
  }
}

/** Its standard output. Rejects with the program's own message. No shell is involved. */
export function run(path: string, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
    const options = { env, maxBuffer: Infinity, windowsHide: true };
    execFile(path, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr.trim() || error.message)) : resolve(stdout),
    );
  });
}
