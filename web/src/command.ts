// The line that checks a game's levels in its CI.

import type { Question } from "./jobs.js";

/**
 * Returns the line, and the dropped folder in which it is run, if there is one. `levels` are the paths
 * of all files that are levels.
 */
export function commandLine(
  levels: string[],
  question: Question,
): { line: string; folder?: string } {
  const { legend, legendName, goal, hasDiagonals, isJoined } = question;
  const paths = isJoined ? question.paths : levels;
  const [folder, ...below] = commonFolders(paths);
  // A folder stands for its levels, so that new ones are checked too.
  const places = folder ? [below.join("/") || "."] : paths;
  const words = ["gaemi", "level", "check", ...places.map(quoted)];
  const isInFolder = folder && legendName.startsWith(`${folder}/`);
  const legendPath = legendName.replace(isInFolder ? /^.*?\// : /^.*\//, "");
  if (legend.trim()) words.push("--legend", quoted(legendPath));
  if (goal !== "exit") words.push("--goal", goal);
  if (hasDiagonals) words.push("--moves", "8");
  if (isJoined) words.push("--join");
  return { line: [...words, "--quiet", "--strict"].join(" "), folder };
}

/** Returns the folders that all `paths` lie in, from the outermost. */
function commonFolders(paths: string[]): string[] {
  const folders = paths[0]?.split("/").slice(0, -1) ?? [];
  while (folders.length > 0 && !paths.every((path) => path.startsWith(`${folders.join("/")}/`))) {
    folders.pop();
  }
  return folders;
}

/** Returns `path` as one word of a POSIX shell, which is no option. */
function quoted(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
