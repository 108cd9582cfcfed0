// The page for levels. Each change goes to the workspace, and then `refresh` shows all anew.

import { Chooser } from "./chooser.js";
import { commandLine } from "./command.js";
import { copyOnClick, download, find } from "./dom.js";
import { type Dropped, filesOfInput, isImage, sort } from "./drop.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import type { Assignment, Goal, Message, Name, Question } from "./jobs.js";
import type { Solution, Status, Survey, View } from "./jobs.js";
import { LevelMap } from "./map.js";
import { showMessages } from "./messages.js";
import { NameList } from "./names.js";
import { Progress } from "./progress.js";
import { RoleDialog } from "./roles.js";
import { keep, recall } from "./store.js";
import { OWN, Workspace } from "./workspace.js";

/** What stands in place of a verdict: a headline, and a detail. */
const HINTS = {
  noFiles: [
    "Drop a level here.",
    "A text, a Tiled map with its tilesets, an LDtk project, or a game's whole folder.",
  ],
  noLevel: ["None of these files is a level.", "Expected maps of Tiled or LDtk, or .txt files."],
  noLegend: [
    "Now say what is what.",
    "Click a wall, the start and the exit, on the map or in the list, and give each its role.",
  ],
  noVerdict: ["No verdict yet.", ""],
} as const;

const BROKEN_LEGEND =
  "the legend has a fault, so no role was changed; expected it to be mended first";

export class Levels {
  #engine = new Engine();
  #survey?: Survey;
  #lastDrop = Promise.resolve();
  #progress = new Progress(find("#level-progress"), find("#level-results"));
  #chooser = new Chooser((changes) => this.#change(changes));
  #map = new LevelMap(find("#map"), (names) => this.#openRoles(names));
  #roles = new RoleDialog(this.#map, (assignment) => this.#assign(assignment));
  #names = new NameList(
    find("#names"),
    (name) => this.#openRoles([name]),
    (name) => find<HTMLDialogElement>("#roles").open || this.#map.highlight(name),
  );
  #editor = new Editor(
    find("#legend"),
    (legend, isFirstKey) =>
      isFirstKey ? this.workspace.setLegend(legend) : this.workspace.change({ legend }),
    () => this.#refresh(),
  );
  #controls = {
    example: find<HTMLSelectElement>("#example"),
    goal: find<HTMLSelectElement>("#goal"),
    diagonals: find<HTMLInputElement>("#diagonals"),
    join: find<HTMLInputElement>("#join"),
    save: find<HTMLButtonElement>("#save"),
    undo: find<HTMLButtonElement>("#undo"),
  };

  static async start(): Promise<Levels> {
    return new Levels(await Workspace.open((await recall<string>("workspace")) ?? "keep"));
  }

  private constructor(private workspace: Workspace) {
    this.#connectFiles();
    this.#connectRules();
    this.#connectLegend();
    this.#enter(workspace);
  }

  take(dropped: Dropped[]): Promise<void> {
    // A small drop must not overtake a large one that is still being read.
    const add = () => this.#add(dropped);
    return (this.#lastDrop = this.#lastDrop.then(add, add));
  }

  /** Adds files to the user's own. Only its own legend goes to an example. */
  async #add(dropped: Dropped[]): Promise<void> {
    const { files, legend, tooLarge } = await sort(dropped);
    let workspace = this.workspace;
    const isOwn = files.length > 0 || (legend && legend.path !== workspace.question.legendName);
    if (isOwn && workspace.name !== OWN) workspace = await Workspace.open(OWN);
    if (files.some((file) => file.isLevel)) workspace.change({ isJoined: false });
    if (files.length > 0) {
      // The first of these that is a level is shown. Beside maps, a text is more likely a licence.
      const paths = workspace.add(files).sort();
      const texts = paths.filter((path) => path.endsWith(".txt"));
      const others = paths.filter((path) => !path.endsWith(".txt"));
      const shown = workspace.question.paths;
      const isUpdate = shown.some((path) => paths.includes(path));
      if (!isUpdate) workspace.change({ paths: [...others, ...texts, ...shown], index: 0 });
    }
    if (legend) workspace.takeLegend(legend.path, legend.text);

    const refusals: Message[] = [];
    for (const path of tooLarge) refusals.push(await this.#engine.ask("tooLarge", { path }));
    if (files.length === 0 && !legend && tooLarge.length === 0) {
      const text = "the folder has no levels; expected maps of Tiled or LDtk, or .txt files";
      refusals.push({ isError: true, text });
    }
    this.#enter(workspace, refusals);
  }

  #connectFiles(): void {
    for (const input of document.querySelectorAll<HTMLInputElement>("#levels [type=file]")) {
      input.onchange = () => {
        const files = filesOfInput(input);
        input.value = "";
        return this.take(files);
      };
    }
    const { example } = this.#controls;
    example.onchange = async () => this.#enter(await Workspace.open(example.value));
    find("#remove").onclick = () => {
      this.workspace.remove(this.workspace.question.paths);
      this.#enter(this.workspace);
    };
    find("#afresh").onclick = () => {
      if (this.workspace.name === OWN && !confirm("Close your files, and clear the legend?"))
        return;
      this.workspace.startAfresh();
      this.#enter(this.workspace);
    };
  }

  #connectRules(): void {
    const { goal, diagonals, join } = this.#controls;
    goal.onchange = () => this.#change({ goal: goal.value as Goal });
    diagonals.onchange = () => this.#change({ hasDiagonals: diagonals.checked });
    join.onchange = () => this.#change({ isJoined: join.checked });
    find("#view").onchange = () => this.#refresh();
  }

  #connectLegend(): void {
    this.#controls.undo.onclick = () => {
      this.#change({ legend: this.workspace.history.pop() ?? this.workspace.question.legend });
    };
    find("#clear").onclick = () => {
      this.workspace.setLegend("");
      this.#refresh();
    };
    this.#controls.save.onclick = () => {
      const { legend, legendName } = this.workspace.question;
      download(legendName.replace(/.*\//, ""), legend);
    };
    copyOnClick(find("#copy-command"), find("#command"));
  }

  #enter(workspace: Workspace, refusals: Message[] = []): void {
    this.workspace = workspace;
    keep("workspace", workspace.name);
    this.#engine.setFiles(workspace.files.filter((file) => !isImage(file)));
    this.#map.frame = "";
    this.#refresh(refusals);
  }

  #change(changes: Partial<Question>): void {
    this.workspace.change(changes);
    this.#refresh();
  }

  #openRoles(choices: Name[]): void {
    if (this.#survey) this.#roles.open(choices, this.#survey);
  }

  #assign(assignment: Assignment): void {
    const workspace = this.workspace;
    this.#progress.run(this.#engine, async () => {
      const request = { ...assignment, legend: workspace.question.legend };
      const legend = await this.#engine.ask("assign", request);
      if (legend !== null) workspace.setLegend(legend);
      this.#refresh(legend === null ? [{ isError: true, text: BROKEN_LEGEND }] : []);
    });
  }

  /** `refusals` are the messages about the change itself. */
  #refresh(refusals: Message[] = []): void {
    showMessages(find("#refusals"), refusals);
    this.#showControls();
    this.#progress.run(this.#engine, async () => {
      const survey = await this.#showSurvey();
      const { question } = this.workspace;
      const hint = this.#hintFor(survey);
      const view = find<HTMLInputElement>("#view :checked").value as View;
      const solution = hint
        ? { messages: survey.error ? [survey.error] : [] }
        : await this.#engine.ask("solve", { question, view });
      this.#showSolution(solution, hint ?? HINTS.noVerdict);

      const isLegendWrong = solution.messages.some((it) => it.isError && this.#isInLegend(it));
      const hasOthers = survey.files.length > 1 || survey.levels.length > 1;
      if (hasOthers && !hint && !isLegendWrong && survey.paths.length === 1) {
        // The next change stops this, and nothing waits for it.
        this.#showStatuses(survey.files, question).catch(() => {});
      }
    });
  }

  #showControls(): void {
    const { name, question, history } = this.workspace;
    const { example, goal, diagonals, join, undo, save } = this.#controls;
    example.value = name;
    goal.value = question.goal;
    diagonals.checked = question.hasDiagonals;
    join.checked = question.isJoined;
    save.disabled = !question.legend.trim();
    // A button that is disabled would lose the focus.
    undo.ariaDisabled = String(history.length === 0);
    this.#editor.text = question.legend;
  }

  async #showSurvey(): Promise<Survey> {
    const { workspace } = this;
    const request = { question: workspace.question, knownFrame: this.#map.frame };
    const survey = (this.#survey = await this.#engine.ask("survey", request));
    workspace.change({ paths: survey.paths });
    this.#chooser.show(survey, workspace.question.index);
    this.#names.show(survey.names);
    this.#map.showSurvey(survey, workspace.files);
    find("#levels").classList.toggle("has-level", survey.files.length > 0);
    find("#remove").hidden = workspace.name !== OWN || survey.paths.length !== 1;
    const canJoin = survey.files.length > 1 && !this.#map.isText;
    find("#join-label").hidden = !canJoin && !workspace.question.isJoined;
    const { line, folder } = commandLine(survey.files, workspace.question);
    find("#command").textContent = line;
    find("#command-folder").textContent = folder ? `the folder ${folder}` : "the levels' folder";
    return survey;
  }

  /** Returns nothing if the level can be solved. */
  #hintFor({ files, error }: Survey): readonly [string, string] | undefined {
    if (files.length === 0) return this.workspace.files.length > 0 ? HINTS.noLevel : HINTS.noFiles;
    if (error) return HINTS.noVerdict;
    const needsLegend = !this.#map.isText && !this.workspace.question.legend.trim();
    return needsLegend ? HINTS.noLegend : undefined;
  }

  #showSolution(solution: Solution, [headline, detail]: readonly [string, string]): void {
    const { verdict, messages } = solution;
    find("#verdict").className = verdict?.status ?? "";
    find("#headline").textContent = verdict?.headline ?? headline;
    find("#detail").textContent = verdict ? verdict.detail : detail;
    const flaw = verdict?.isAllInReach
      ? messages.length > 0 && "There is a warning"
      : "Something is out of reach";
    find("#flaw").textContent =
      verdict?.status === "safe" && flaw ? `${flaw}, so the line for CI fails.` : "";
    find("#report").textContent = verdict?.report ?? "";
    find("#report-section").hidden = find("#view").hidden = !verdict;
    showMessages(find("#level-messages"), messages);
    this.#editor.markFault(messages.find((it) => it.isError && this.#isInLegend(it))?.line);
    this.#map.showSolution(solution);
  }

  #isInLegend({ file }: Message): boolean {
    return file === this.workspace.question.legendName;
  }

  async #showStatuses(files: string[], question: Question): Promise<void> {
    const all: Status[] = [];
    for (const path of files) {
      const request = { question: { ...question, paths: [path] } };
      const statuses = await this.#engine.ask("statuses", request);
      this.#chooser.sign(path, statuses);
      all.push(...statuses);
    }
    this.#chooser.showTally(all);
  }
}
