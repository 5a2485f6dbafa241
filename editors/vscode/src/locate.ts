/** Where the language server may be. Knows nothing of VS Code. */

import * as paths from "node:path";

const SERVER = "likeso-lsp";

export interface Surroundings {
  platform: NodeJS.Platform;
  home: string;
  /** The `PATH` variable. */
  path: string;
  /** The workspace's folders, or none while it is not trusted. */
  trustedFolders: string[];
  /** The `likeso.serverPath` setting. */
  serverPath: string;
}

/** Absolute paths, best first. With a setting, no other installation is considered. */
export function candidates(around: Surroundings): string[] {
  const windows = around.platform === "win32";
  const path = windows ? paths.win32 : paths.posix;
  const runnable = (file: string) => (windows && !path.extname(file) ? `${file}.exe` : file);
  const unquoted = (file: string) => file.trim().replace(/^"(.*)"$/, "$1");

  const onPath = around.path.split(path.delimiter).map(unquoted).filter(path.isAbsolute);
  const named = unquoted(around.serverPath)
    .replace(/^~(?=[\\/])/, () => around.home)
    .replace("${workspaceFolder}", ".");
  if (!named) {
    const environments = around.trustedFolders.flatMap((folder) =>
      [".venv", "venv"].map((name) => path.join(folder, name, windows ? "Scripts" : "bin")),
    );
    return [...environments, ...onPath].map((folder) => runnable(path.join(folder, SERVER)));
  }
  const bases = named === path.basename(named) ? onPath : around.trustedFolders;
  const servers = path.isAbsolute(named) ? [named] : bases.map((base) => path.join(base, named));
  return servers.map(runnable);
}
