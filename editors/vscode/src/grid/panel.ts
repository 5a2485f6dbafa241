/** One open grid. It passes the page's calls to the server, and the server's news to the page. */

import {
  CancellationTokenSource,
  Disposable,
  type TextDocument,
  Uri,
  ViewColumn,
  type Webview,
  window,
  workspace,
} from "vscode";
import type { WorkspaceEdit } from "vscode-languageclient";
import { showingErrors } from "../messages";
import type { Server } from "../server";
import { applyToTable } from "./applying";
import { addColumn, askForColumn } from "./columns";
import type { Attention, Call, Calls, Example, Grid, Place, ToPage, Value } from "./protocol";

export class GridPanel implements Calls {
  private place: Place;
  private grid: Grid | undefined;
  private watching: CancellationTokenSource | undefined;
  /** Edits wait for one another, so that each is made on the text that the last one left. */
  private editing = Promise.resolve();
  private readonly listeners: Disposable;

  constructor(
    readonly document: TextDocument,
    private readonly webview: Webview,
    private readonly server: Server,
    transform: string | null,
  ) {
    this.place = { uri: document.uri.toString(), table: null, transform, output: 0 };
    this.listeners = Disposable.from(
      webview.onDidReceiveMessage((call: Call) => this.answer(call)),
      server.onDidStart(() => this.outdate()),
      workspace.onDidChangeTextDocument((change) => {
        if (change.document === document && change.contentChanges.length) this.outdate();
      }),
    );
  }

  dispose(): void {
    this.watching?.cancel();
    this.listeners.dispose();
  }

  focus(transform: string): void {
    this.place = { ...this.place, table: null, transform, output: 0 };
    this.tell({ kind: "focus", transform });
    void this.follow();
  }

  async showSource(): Promise<void> {
    await window.showTextDocument(this.document, ViewColumn.Beside);
  }

  async watch(attention?: Attention): Promise<void> {
    this.place = { ...this.place, ...attention };
    void this.follow();
  }

  rows(view: string, start: number, count: number) {
    return this.server.request("likeso/rows", { ...this.place, view, start, count });
  }

  trace(column: number, inputs: Value[]) {
    return this.server.request("likeso/trace", { ...this.place, column, inputs });
  }

  setExample(example: Example): Promise<void> {
    const params = { uri: this.place.uri, examples: [example] };
    return this.edit(() => this.server.request("likeso/setExamples", params));
  }

  choose(view: string): Promise<void> {
    return this.edit(() => this.server.request("likeso/choose", { ...this.place, view }));
  }

  async more(): Promise<void> {
    await this.server.request("likeso/more", this.place);
  }

  addColumn(): Promise<void> {
    return this.withTable(async ({ uri, sheet }) => {
      const { sheets } = await this.server.request("likeso/table", { uri });
      const own = sheets.filter(({ name }) => sheet === null || name === sheet);
      const column = await askForColumn(own);
      if (column) this.focus(await addColumn(this.server, this.document, Uri.parse(uri), column));
    });
  }

  apply(): Promise<void> {
    return this.withTable(async (source) => {
      await this.editing;
      await applyToTable(this.server, this.document, this.place, source);
    });
  }

  private async withTable(work: (source: NonNullable<Grid["source"]>) => Promise<void>) {
    const source = this.grid?.source;
    const advice = 'This grid has no table. Name one above the transform: @data "table.csv"';
    await showingErrors(source ? work(source) : Promise.reject(new Error(advice)));
  }

  private edit(ask: () => Promise<WorkspaceEdit>): Promise<void> {
    const done = this.editing.then(() => this.server.edit(this.document, ask));
    // The page has drawn the edit already, so it must be redrawn even if the file is unchanged.
    this.editing = done.catch(() => {}).then(() => this.outdate());
    return done;
  }

  private async answer({ id, name, args }: Call): Promise<void> {
    try {
      const result: unknown = await Reflect.apply(this[name], this, args);
      this.tell({ kind: "reply", id, result });
    } catch (error) {
      this.tell({ kind: "reply", id, error: (error as Error).message });
    }
  }

  private outdate(): void {
    this.tell({ kind: "stale" });
    void this.follow();
  }

  /** The server answers once it has something new. Any request also sends it the latest text. */
  private async follow(): Promise<void> {
    this.watching?.cancel();
    const { token } = (this.watching = new CancellationTokenSource());
    try {
      for (let seen = null; ;) {
        const grid: Grid = await this.server.request("likeso/grid", { ...this.place, seen }, token);
        if (token.isCancellationRequested) return;
        this.grid = grid;
        const { table, transform, output } = grid;
        this.place = { ...this.place, table, transform, output };
        if (grid.version === this.document.version) this.tell({ kind: "grid", grid });
        seen = grid.stamp;
      }
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.tell({ kind: "stale", error: (error as Error).message });
    }
  }

  private tell(message: ToPage): void {
    void this.webview.postMessage(message);
  }
}
