/** The server's requests for the grid, as in docs/server.md, and the page's messages. */

import type { WorkspaceEdit } from "vscode-languageclient";

export type Value = string | null;

/** Which table of which file, and which output has the user's attention. */
export interface Place extends Attention {
  uri: string;
}

export interface Attention {
  table: string | null;
  transform: string | null;
  output: number;
}

export interface Grid extends Attention {
  stamp: string;
  edition: string;
  version: number;
  tables: string[];
  source: { uri: string; sheet: string | null; target: string } | null;
  phase: "learning" | "checking" | "open" | "settled";
  status: string;
  problems: string[];
  columns: Column[];
  views: { name: string; title: string; count: number }[];
  question: Question | null;
  program: string;
  choices: Choice[];
  more: boolean;
}

export interface Column {
  name: string;
  /** `null` for an input. */
  transform: string | null;
  /** For an output, the columns of its transform's inputs, and those of all its outputs. */
  inputs: number[];
  outputs: number[];
}

export interface Question {
  transform: string;
  text: string;
  inputs: Value[];
  answers: { title: string; outputs: Value[] }[];
}

export interface Choice {
  /** Names the choice, and the view of the rows that it would change. */
  view: string;
  title: string;
  source: string;
  effect: string;
  /** The written program fails an example, and this is what mends it. */
  needed: boolean;
}

export interface Rows {
  total: number;
  rows: Row[];
}

export interface Row {
  number: number;
  note: string;
  /** The transform whose question this row is. */
  asks: string | null;
  /** In the review, how many rows are of its kind. */
  size: string;
  cells: Cell[];
}

export interface Cell {
  text: Value;
  state: "input" | "empty" | "stale" | "example" | "unmet" | "filled" | "doubtful" | "failed";
  changed: boolean;
  note: string;
}

export interface Example {
  transform: string;
  inputs: Value[];
  /** `null` removes the example. */
  outputs: Value[] | null;
  /** Which outputs the user gave. */
  typed: number[];
}

/** A text in runs. Those with the same piece belong together. */
export type Runs = { text: string; piece: number | null }[];

export interface Trace {
  inputs: Runs[];
  output: Runs;
}

export interface Sheet {
  name: string | null;
  columns: { name: string; first: string; output: string }[];
}

export interface Applied {
  /** Nothing is written until the request comes again with this key among `confirmed`. */
  confirm: { key: string; question: string } | null;
  message: string;
  doubts: string[];
}

interface Request<Params, Result> {
  params: Params;
  result: Result;
}

export interface Requests {
  "likeso/table": Request<{ uri: string }, { file: string; transform: Value; sheets: Sheet[] }>;
  "likeso/grid": Request<Place & { seen: string | null }, Grid>;
  "likeso/rows": Request<Place & { view: string; start: number; count: number }, Rows>;
  "likeso/trace": Request<Place & { column: number; inputs: Value[] }, Trace>;
  "likeso/more": Request<Place, null>;
  "likeso/setExamples": Request<{ uri: string; examples: Example[] }, WorkspaceEdit>;
  "likeso/choose": Request<Place & { view: string }, WorkspaceEdit>;
  "likeso/writePrograms": Request<Place, WorkspaceEdit>;
  "likeso/addColumn": Request<
    { uri: string; source: string; sheet: string | null; inputs: string[]; outputs: string[] },
    { transform: string; edit: WorkspaceEdit }
  >;
  "likeso/apply": Request<
    Place & { target: string; confirmed: string[]; workDoneToken: string },
    Applied
  >;
}

/** What the page may ask of the extension. */
export interface Calls {
  /** Gives the page the grid, now and after each change. */
  watch(attention?: Attention): Promise<void>;
  rows(view: string, start: number, count: number): Promise<Rows>;
  trace(column: number, inputs: Value[]): Promise<Trace>;
  setExample(example: Example): Promise<void>;
  choose(view: string): Promise<void>;
  more(): Promise<void>;
  addColumn(): Promise<void>;
  apply(): Promise<void>;
}

export interface Call {
  id: number;
  name: keyof Calls;
  args: unknown[];
}

export type ToPage =
  | { kind: "reply"; id: number; result?: unknown; error?: string }
  | { kind: "grid"; grid: Grid }
  /** What the page shows is out of date, with the reason if no new grid is on its way. */
  | { kind: "stale"; error?: string }
  /** Put the cursor in this transform's first output, once the grid has it. */
  | { kind: "focus"; transform: string };
