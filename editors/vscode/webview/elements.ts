/** Builds elements. A string always becomes a text node, so that no cell can become markup. */

type Child = Node | string | false | null | undefined;

// Line breaks, tabs, and spaces that are doubled or at an end.
const ODD_SPACE = /(\r\n|[\r\n\t]| {2,}|^ | $)/;
// The same for a part of a text, whose ends are not the text's.
export const ODD_INNER_SPACE = /(\r\n|[\r\n\t]| {2,})/;
// A backtick inside a value stays, since it has no space or mark beside it.
const QUOTED = /(?<=^|[\s(])`(.+?)`(?=$|[\s.,:;?)])/;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...present(children));
  return made;
}

export function button(className: string, action: () => unknown, ...children: Child[]) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/** Replaces what a part of the page holds, unless it looks the same: a button keeps its focus. */
export function redraw(id: string, ...children: Child[]): void {
  const part = document.getElementById(id)!;
  const next = part.cloneNode() as HTMLElement;
  next.append(...present(children));
  if (next.isEqualNode(part)) return;
  const controls = () => [...part.querySelectorAll<HTMLElement>("button, select")];
  const focused = controls().findIndex((each) => each === document.activeElement);
  part.replaceChildren(...next.childNodes);
  controls()[focused]?.focus();
}

/** A message of the server, with what it has put between backticks set as code. */
export function sentence(text: string): (Node | string)[] {
  return text.split(QUOTED).map((part, i) => (i % 2 ? element("code", "", part) : part));
}

/** A cell's text, with white space that would go unseen marked. */
export function visible(text: string, odd = ODD_SPACE): (Node | string)[] {
  return text.split(odd).map((part, i) => {
    if (i % 2 === 0) return part;
    const signs = part
      .replace(/\r\n?|\n/, "↵")
      .replace("\t", "→")
      .replaceAll(" ", "·");
    return element("span", "space", signs);
  });
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}
