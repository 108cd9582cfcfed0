// What the page asks of the library, and what it gets back. crates/gaemi-web is the other side.

/** A floor, a row and a column. */
export type Cell = [number, number, number];
/** Left, top, width and height. */
export type Area = [number, number, number, number];
export type Point = [number, number];

export type Goal = "exit" | "treasure" | "keys";
export type View = "check" | "route";
export type Problem = "escape" | "keys" | "ant";
export type Status = "safe" | "soft-lock" | "unwinnable" | "budget" | "error";

/** Which level is meant, and under which rules. */
export interface Question {
  /** One file, or all that are joined. */
  paths: string[];
  /** Among the levels of that file. */
  index: number;
  legend: string;
  legendName: string;
  isJoined: boolean;
  goal: Goal;
  hasDiagonals: boolean;
}

export interface Message {
  isError: boolean;
  text: string;
  file?: string;
  line?: number | null;
  /** The line of the file: what comes before the fault, the fault, and the rest. */
  excerpt?: [string, string, string] | null;
}

export interface Role {
  /** The keys that lead to it in a legend, such as `locks`, `red` and `door`. */
  path: string[];
  /** `kind` or `opens`, and the property that it names. */
  grouping: [string, string] | null;
}

/** Something by which a legend can pick tiles, objects or symbols. */
export interface Name {
  group: "symbol" | "class" | "name" | "value" | "property" | "tile" | "layer" | "cell";
  label: string;
  count: number;
  /** The name of the property, if it is one. */
  property: string | null;
  /** In TOML. */
  selector: string;
  roles: Role[];
}

export interface Look {
  /** Indices of the survey's names, the most telling first. */
  names: number[];
  picture: { image: string; area: Area } | null;
  /** The matrix that flips and turns the picture. */
  turn: [number, number, number, number];
}

export type Mark = [look: number, floor: number, area: Area, outline: Point[]];

/** A level as its editor shows it. */
export interface Sketch {
  shape: Cell;
  /** The editor's x and y of the top left cell. */
  origin: Point;
  looks: Look[];
  /** From the back to the front. */
  marks: Mark[];
  isPartial: boolean;
}

export interface Survey {
  /** All that are levels, and those that were chosen. */
  files: string[];
  paths: string[];
  /** The names of the levels in those. */
  levels: (string | null)[];
  names: Name[];
  /** The flags that are set for each lock and link, such as `spent`. */
  locks?: Record<string, string[]>;
  links?: Record<string, string[]>;
  /** The sketch is left out if its frame is the one that the page knows. */
  frame?: string;
  sketch?: Sketch;
  error?: Message;
}

/** A picture by gaemi-draw, floor by floor. */
export interface Board {
  floors: { number: number; name: string; size: Point; svg: string }[];
  legend: [svg: string, meaning: string][];
  omissions: string[];
}

export interface Walk {
  title: string;
  cells: Cell[];
  events: [step: number, text: string][];
}

export interface Verdict {
  status: Status;
  headline: string;
  detail: string | null;
  isAllInReach: boolean;
  report: string;
}

export interface Solution {
  messages: Message[];
  verdict?: Verdict;
  board?: Board | null;
  walk?: Walk | null;
}

export interface Output {
  messages: Message[];
  /** One for each case. */
  lines: string[];
  title?: string;
  board?: Board | null;
  walk?: Walk | null;
  /** An SVG document, in place of a board. */
  drawing?: string;
  /** The route in words, for a drawing. */
  points?: string;
}

/** A click: `selector` is to have this `role`. It loses its others, unless it has that one already. */
export interface Assignment {
  selector: string;
  role: Role | null;
  /** Those of the role's lock or link. */
  flags: Record<string, boolean>;
}

/** The request and the answer of each job. */
export interface Jobs {
  survey: [{ question: Question; knownFrame: string }, Survey];
  solve: [{ question: Question; view: View }, Solution];
  statuses: [{ question: Question }, Status[]];
  assign: [Assignment & { legend: string }, string | null];
  problem: [{ problem: Problem; input: string; case: number }, Output];
  tooLarge: [{ path: string }, Message];
}

export interface GameFile {
  path: string;
  content: Blob;
  /** Whether it is read as a level, whatever its ending. */
  isLevel: boolean;
}

/** What a worker is sent: first its files, and then requests as JSON. */
export type Order = { module: WebAssembly.Module; files: GameFile[] } | string;
export type Reply = { answer: unknown } | { failure: string };
