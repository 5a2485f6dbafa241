/** The grid as a second editor of a `.likeso` file. VS Code gives it undo, saving and hot exit. */

import { randomUUID } from "node:crypto";
import {
  commands,
  type CustomTextEditorProvider,
  type Disposable,
  type TextDocument,
  Uri,
  type ViewColumn,
  type Webview,
  type WebviewPanel,
  window,
} from "vscode";
import type { Server } from "../server";
import { GridPanel } from "./panel";

const VIEW_TYPE = "likeso.grid";

export class GridEditor implements CustomTextEditorProvider {
  private readonly panels = new Map<WebviewPanel, GridPanel>();
  /** For each file whose grid is opening, the transform to start at. */
  private readonly wanted = new Map<string, string>();

  constructor(
    private readonly extension: Uri,
    readonly server: Server,
  ) {}

  register(): Disposable {
    const webviewOptions = { retainContextWhenHidden: true };
    return window.registerCustomEditorProvider(VIEW_TYPE, this, { webviewOptions });
  }

  get active(): GridPanel | undefined {
    return [...this.panels].find(([panel]) => panel.active)?.[1];
  }

  async open(file: Uri, transform: string | null, viewColumn: ViewColumn): Promise<void> {
    const key = file.toString();
    for (const [panel, grid] of this.panels) {
      if (grid.document.uri.toString() !== key) continue;
      panel.reveal();
      if (transform !== null) grid.focus(transform);
      return;
    }
    if (transform !== null) this.wanted.set(key, transform);
    await commands.executeCommand("vscode.openWith", file, VIEW_TYPE, { viewColumn });
  }

  resolveCustomTextEditor(document: TextDocument, panel: WebviewPanel): void {
    const key = document.uri.toString();
    const grid = new GridPanel(document, panel.webview, this.server, this.wanted.get(key) ?? null);
    this.wanted.delete(key);
    this.panels.set(panel, grid);
    panel.onDidDispose(() => {
      this.panels.delete(panel);
      grid.dispose();
    });
    const bundles = Uri.joinPath(this.extension, "dist");
    panel.webview.options = { enableScripts: true, localResourceRoots: [bundles] };
    panel.webview.html = page(panel.webview, bundles);
  }
}

/** It holds nothing of the user's. Only our script and styles run, and nothing can be fetched. */
function page(webview: Webview, bundles: Uri): string {
  const nonce = randomUUID();
  const address = (name: string) => webview.asWebviewUri(Uri.joinPath(bundles, name));
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <link rel="stylesheet" nonce="${nonce}" href="${address("grid.css")}">
      </head>
      <body>
        <nav id="toolbar" aria-label="Rows to show, and actions"></nav>
        <section id="lead" aria-label="Question" aria-live="polite"><p>Reading…</p></section>
        <main id="table"></main>
        <section id="row" aria-label="The row under the cursor"></section>
        <aside id="programs" aria-label="Program and alternatives"></aside>
        <footer id="status"></footer>
        <script nonce="${nonce}" src="${address("grid.js")}"></script>
      </body>
    </html>`;
}
