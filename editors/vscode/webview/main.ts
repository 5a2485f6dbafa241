/** The grid's page. It draws what the server says, and remembers only which view is shown. */

import type { Grid } from "../src/grid/protocol";
import "./grid.css";
import { call, listen } from "./host";
import { setCurrent } from "./keys";
import { type Actions, drawLead, drawPrograms, drawStatus, drawToolbar } from "./panels";
import { Table } from "./table";

let grid: Grid | undefined;
/** While the file is learned again the last lead stays, dimmed, so that the rows do not jump. */
let led: Grid | undefined;
let view = "review";
/** Why the user's last action failed, and why the server gives no grid. */
let refusal: string | undefined;
let outage: string | undefined;

const table = new Table(document.getElementById("table")!, document.currentScript?.nonce, {
  attend(transform, output) {
    if (!grid || (transform === grid.transform && output === grid.output)) return;
    attempt(call("watch", { table: grid.table, transform, output }));
  },
  attempt,
});

const actions: Actions = {
  show(name) {
    view = name;
    draw();
  },
  showTable: (name) => attempt(call("watch", { table: name, transform: null, output: 0 })),
  answer({ transform, inputs }, outputs) {
    attempt(call("setExample", { transform, inputs, outputs, typed: [...outputs.keys()] }));
  },
  goToQuestion({ transform }) {
    actions.show("review");
    table.goTo(transform);
  },
  setCurrent: (value) => setCurrent(table, value),
  choose: (choice) => attempt(call("choose", choice.view)),
  ask: (name) => attempt(call(name)),
};

function attempt(work: Promise<unknown>): void {
  refusal = undefined;
  work.catch((error: Error) => {
    refusal = error.message;
    drawLead(led, refusal, actions);
  });
}

function draw(): void {
  drawLead(led, outage ?? refusal, actions);
  if (!grid || outage) return;
  const views = [...grid.views.map(({ name }) => name), ...grid.choices.map((each) => each.view)];
  if (!views.includes(view)) view = "review";
  drawToolbar(grid, view, actions);
  drawPrograms(grid, view, actions);
  drawStatus(grid, actions);
  table.show(grid, view);
}

listen((news) => {
  if (news.kind === "focus") return table.goTo(news.transform);
  document.body.dataset.phase = news.kind === "grid" ? news.grid.phase : "stale";
  if (news.kind === "stale") {
    outage = news.error;
    table.outdate();
    if (outage) draw();
    return;
  }
  const isFirst = grid === undefined;
  [grid, outage] = [news.grid, undefined];
  if (grid.phase !== "learning" || !led?.question) led = grid;
  draw();
  if (isFirst && grid.transform !== null) table.goTo(grid.transform);
});

attempt(call("watch"));
