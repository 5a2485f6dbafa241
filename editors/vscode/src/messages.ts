/** Messages that hold a user's text. They are modal: a notification would make links of it. */

import { window } from "vscode";

export async function showingErrors(work: Promise<void>): Promise<void> {
  try {
    await work;
  } catch (error) {
    void window.showErrorMessage((error as Error).message, { modal: true });
  }
}

export async function confirmed(question: string, yes: string): Promise<boolean> {
  return (await window.showWarningMessage(question, { modal: true }, yes)) === yes;
}
