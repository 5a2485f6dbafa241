/** What stands around the rows: the toolbar, the question, the row, the programs and the status. */

import type { Choice, Grid, Question, Runs, Value } from "../src/grid/protocol";
import { drawCell } from "./cells";
import type { At } from "./cursor";
import { button, element, redraw, sentence } from "./elements";

export interface Actions {
  show(view: string): void;
  showTable(table: string): void;
  answer(question: Question, outputs: Value[]): void;
  goToQuestion(question: Question): void;
  setCurrent(value: "none" | "shown"): void;
  choose(choice: Choice): void;
  ask(name: "more" | "addColumn" | "apply"): void;
}

const CONTROL = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";

export function drawToolbar(grid: Grid, shown: string, actions: Actions): void {
  const tabs = grid.views.map(({ name, title, count }) => {
    const badge = element("span", "count", count.toLocaleString("en"));
    const tab = button("view", () => actions.show(name), title, " ", badge);
    tab.name = name;
    tab.ariaPressed = String(name === shown);
    return tab;
  });
  redraw(
    "toolbar",
    grid.tables.length > 1 && tableList(grid, actions),
    ...tabs,
    element("span", "gap"),
    grid.source && button("secondary", () => actions.ask("addColumn"), "Add Column"),
    grid.source && button("primary", () => actions.ask("apply"), "Apply to Table"),
  );
}

function tableList({ tables, table }: Grid, actions: Actions): HTMLElement {
  const list = element(
    "select",
    "",
    ...tables.map((each) => new Option(each, each, each === table)),
  );
  list.ariaLabel = "Table";
  list.addEventListener("change", () => actions.showTable(list.value));
  return list;
}

/** It always takes a line, so that the rows do not jump when a question comes or goes. */
export function drawLead(grid: Grid | undefined, error: string | undefined, actions: Actions) {
  const problems = [...(error ? [error] : []), ...(grid?.problems ?? [])];
  const needed = grid?.choices.find((choice) => choice.needed);
  redraw(
    "lead",
    ...problems.map((problem) => element("p", "problem", ...sentence(problem))),
    needed && replacement(needed, actions),
    grid?.question && question(grid.question, actions),
    grid &&
      !grid.question &&
      !problems.length &&
      element("p", grid.phase, ...sentence(grid.status)),
  );
}

function replacement(choice: Choice, actions: Actions): HTMLElement {
  const replace = button("primary", () => actions.choose(choice), "Replace the Program");
  const rows = button("link", () => actions.show(choice.view), "Show rows");
  const words = `Learned from the examples: ${choice.title}. ${choice.effect}`;
  const offer = element("span", "", ...sentence(words));
  const line = element("p", "question", offer, replace, rows);
  line.title = choice.source;
  return line;
}

function question(asked: Question, actions: Actions): HTMLElement {
  const answers = asked.answers.map(({ title, outputs }) =>
    button("secondary", () => actions.answer(asked, outputs), ...sentence(title)),
  );
  const line = element(
    "p",
    "question",
    element("span", "", ...sentence(asked.text)),
    ...answers,
    button("link", () => actions.goToQuestion(asked), "Type another"),
  );
  // Two questions can look the same where a long text is cut.
  line.dataset.answers = JSON.stringify(asked);
  return line;
}

/** The inputs of the cell under the cursor, whole: in the grid they may be cut or out of view. */
export function drawRow(at: At | undefined, runs: Map<number, Runs>): void {
  const keys = at?.column.transform ? at.column.inputs : at ? [at.key] : [];
  const inputs = keys.map((key) => drawCell(at?.row.cells[key], runs.get(key)));
  const notes = [at?.row.note, !at?.row.note.includes(at.cell.note) && at?.cell.note];
  redraw("row", ...inputs, element("span", "note", ...sentence(notes.filter(Boolean).join(" · "))));
}

export function drawPrograms(grid: Grid, shown: string, actions: Actions): void {
  const { columns, transform, output, program, more } = grid;
  const choices = grid.choices.filter((choice) => !choice.needed);
  redraw(
    "programs",
    element("h2", "", columns.filter((each) => each.transform === transform)[output]?.name),
    element("p", "program", ...sentence(program || "No program yet.")),
    choices.length > 0 && element("h2", "", "Alternatives"),
    ...choices.map((choice) => alternative(choice, shown, actions)),
    more && button("link more", () => actions.ask("more"), "More alternatives"),
  );
}

function alternative(choice: Choice, shown: string, actions: Actions): HTMLElement {
  const rows = button("link", () => actions.show(choice.view), "Show rows");
  rows.ariaPressed = String(choice.view === shown);
  const use = button("link", () => actions.choose(choice), "Use");
  const card = element(
    "div",
    "choice",
    element("p", "", ...sentence(choice.title)),
    element("p", "effect", ...sentence(choice.effect)),
    element("p", "links", rows, use),
  );
  card.title = choice.source;
  return card;
}

export function drawStatus(grid: Grid, actions: Actions): void {
  const key = (name: string) => element("kbd", "", name);
  const isLed = grid.question !== null || grid.problems.length > 0 || grid.phase === "learning";
  redraw(
    "status",
    element("span", "gap", ...sentence(isLed ? grid.status : "")),
    button("link", () => actions.setCurrent("shown"), key(`${CONTROL}Enter`), " cell is right"),
    button("link", () => actions.setCurrent("none"), key(`${CONTROL}Delete`), " no value"),
    element("span", "", key("Delete"), " remove example"),
  );
}
