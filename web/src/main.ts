// Shows the page that the address names, and hands it what is dropped.

import { find } from "./dom.js";
import { type Dropped, filesOfDrop } from "./drop.js";
import { Levels } from "./levels.js";
import { ProblemPage } from "./problems.js";

interface Page {
  take(dropped: Dropped[]): Promise<void>;
}

const PROBLEMS = ["escape", "keys", "ant"] as const;

const started = new Map<string, Promise<Page>>();

function showPage(): Promise<Page> {
  const problem = PROBLEMS.find((name) => location.hash === `#/${name}`);
  const name = problem ?? "levels";
  for (const page of document.querySelectorAll<HTMLElement>("main > section")) {
    page.hidden = page.id !== name;
    find(`nav [href="#/${page.id}"]`).ariaCurrent = page.hidden ? null : "page";
  }
  const page = started.get(name) ?? (problem ? ProblemPage.start(problem) : Levels.start());
  started.set(name, page);
  return page;
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

window.onhashchange = showPage;
window.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  find("#drop-zone").hidden = false;
};
find("#drop-zone").ondragleave = () => (find("#drop-zone").hidden = true);
window.ondrop = async (event) => {
  if (!hasFiles(event) || !event.dataTransfer) return;
  event.preventDefault();
  find("#drop-zone").hidden = true;
  const dropped = await filesOfDrop(event.dataTransfer);
  await (await showPage()).take(dropped);
};
window.onunhandledrejection = ({ reason }) => {
  find("#failure").textContent = `Something has gone wrong: ${reason}`;
};
showPage();
