/** Lists to choose from. A user's text stays text: VS Code would draw `$(name)` as an icon. */

import { type QuickPickItem, window } from "vscode";

type Lines<Choice> = (choice: Choice) => [string, string?];
type Item<Choice> = QuickPickItem & { choice: Choice };

export async function pick<Choice>(
  placeHolder: string,
  choices: Choice[],
  lines: Lines<Choice>,
): Promise<Choice | undefined> {
  const options = { placeHolder, ignoreFocusOut: true };
  return (await window.showQuickPick(items(choices, lines), options))?.choice;
}

/** Those that are ticked, or else the one under the cursor. None if the user gives up. */
export function pickSome<Choice>(
  placeholder: string,
  choices: Choice[],
  lines: Lines<Choice>,
): Promise<Choice[]> {
  const list = window.createQuickPick<Item<Choice>>();
  Object.assign(list, { placeholder, canSelectMany: true, ignoreFocusOut: true });
  list.items = items(choices, lines);
  list.activeItems = list.items.slice(0, 1);
  return new Promise<Choice[]>((resolve) => {
    list.onDidAccept(() => {
      const matching = list.items.filter(({ label }) =>
        label.toLowerCase().includes(list.value.toLowerCase()),
      );
      const picked = [list.selectedItems, list.activeItems, matching.slice(0, 1)].find(
        (some) => some.length,
      );
      if (picked) resolve(picked.map(({ choice }) => choice));
    });
    list.onDidHide(() => resolve([]));
    list.show();
  }).finally(() => list.dispose());
}

function items<Choice>(choices: Choice[], lines: Lines<Choice>): Item<Choice>[] {
  const plain = (text: string) => text.replace(/\$\([\w~-]+\)/g, "\\$&");
  return choices.map((choice) => {
    const [label, detail = ""] = lines(choice);
    return { label: plain(label), detail: plain(detail), choice };
  });
}
