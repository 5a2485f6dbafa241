import { type QuickPickItem, window } from "vscode";

/** Lets the user choose one. Their text stays text: VS Code would draw `$(name)` as an icon. */
export async function pick<Choice>(
  placeHolder: string,
  choices: Choice[],
  lines: (choice: Choice) => [string, string?],
): Promise<Choice | undefined> {
  const plain = (text: string) => text.replace(/\$\([\w~-]+\)/g, "\\$&");
  const items = choices.map((choice): QuickPickItem & { choice: Choice } => {
    const [label, detail = ""] = lines(choice);
    return { label: plain(label), detail: plain(detail), choice };
  });
  return (await window.showQuickPick(items, { placeHolder, ignoreFocusOut: true }))?.choice;
}
