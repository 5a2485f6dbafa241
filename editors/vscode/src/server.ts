/** Keeps one language server running, and sends it requests. */

import {
  type CancellationToken,
  EventEmitter,
  type LogOutputChannel,
  type TextDocument,
  workspace,
} from "vscode";
import {
  ErrorCodes,
  LanguageClient,
  ResponseError,
  ShowMessageRequest,
  State,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import { findServer } from "./find";
import type { Requests } from "./grid/protocol";
import { pick } from "./pick";

const { PendingResponseRejected } = ErrorCodes;
const NOT_RUNNING = 'The likeso server is not running. "likeso: Restart Server" starts it.';

export class Server {
  private client: LanguageClient | undefined;
  /** Starts and stops wait for one another, so that two servers never run at once. */
  private pending = Promise.resolve();
  private readonly started = new EventEmitter<void>();
  readonly onDidStart = this.started.event;

  constructor(private readonly log: LogOutputChannel) {}

  restart(): Promise<void> {
    return (this.pending = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.pending = this.pending.then(async () => {
      await this.client?.dispose().catch(() => {}); // One that never started has nothing to stop.
      this.client = undefined;
    }));
  }

  async running(): Promise<LanguageClient> {
    await this.pending;
    if (this.client) return this.client;
    throw new Error(NOT_RUNNING);
  }

  /** Rejects with the server's own message. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
    token?: CancellationToken,
  ): Promise<Requests[Method]["result"]> {
    const client = await this.running();
    try {
      return await (token
        ? client.sendRequest(method, params, token)
        : client.sendRequest(method, params));
    } catch (error) {
      const isLost = error instanceof ResponseError && error.code === PendingResponseRejected;
      throw isLost ? new Error(NOT_RUNNING) : error;
    }
  }

  /** Makes the edit that a request gives. If the document changes meanwhile, it asks again. */
  async edit(document: TextDocument, ask: () => Promise<WorkspaceEdit>): Promise<void> {
    const client = await this.running();
    const version = document.version;
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(await ask());
    if (document.version !== version) return this.edit(document, ask);
    if (!(await workspace.applyEdit(edit))) throw new Error("The file could not be edited.");
  }

  private async start(): Promise<void> {
    const command = await findServer();
    if (!command) return;
    const client = new LanguageClient(
      "likeso",
      "likeso",
      { command },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "likeso" })),
        synchronize: { configurationSection: "likeso" },
        outputChannel: this.log,
      },
    );
    this.client = client;
    // "More alternatives" asks this. A notification would squeeze each program onto a button.
    client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) => {
      return (await pick(message, actions, ({ title }) => inTwoLines(title))) ?? null;
    });
    // The client also starts a server again by itself, after a crash.
    client.onDidChangeState(({ newState }) => newState === State.Running && this.started.fire());
    await client.start().catch(() => {}); // The client has shown the failure, and logged its cause.
  }
}

/** What a program does, and how its result differs. */
function inTwoLines(title: string): [string, string?] {
  const [, does = title, differs] = /^(.*?): (on .*)$/.exec(title) ?? [];
  return [does, differs];
}
