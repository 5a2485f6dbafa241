/** The page's only way out: calls to the extension, and its news. */

import type { Call, Calls, ToPage } from "../src/grid/protocol";

declare function acquireVsCodeApi(): { postMessage(call: Call): void };

type News = Exclude<ToPage, { kind: "reply" }>;
type Reply = Extract<ToPage, { kind: "reply" }>;

const extension = acquireVsCodeApi();
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

export function call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>) {
  const id = ++lastId;
  extension.postMessage({ id, name, args });
  return new Promise<Awaited<ReturnType<Calls[Name]>>>((resolve, reject) => {
    waiting.set(id, ({ result, error }) => {
      waiting.delete(id);
      if (error === undefined) resolve(result as Awaited<ReturnType<Calls[Name]>>);
      else reject(new Error(error));
    });
  });
}

export function listen(hear: (news: News) => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    if (data.kind === "reply") waiting.get(data.id)?.(data);
    else hear(data);
  });
}
