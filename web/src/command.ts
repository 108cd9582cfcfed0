// The line that checks a game's levels in its CI.

import type { Question } from "./jobs.js";

/** `levels` are the paths of all files that are levels. */
export function commandLine(levels: string[], question: Question): string {
  const { legend, legendName, goal, hasDiagonals, isJoined } = question;
  const words = ["gaemi", "level", "check", ...places(isJoined ? question.paths : levels)];
  if (legend.trim()) words.push("--legend", quoted(legendName));
  if (goal !== "exit") words.push("--goal", goal);
  if (hasDiagonals) words.push("--moves", "8");
  if (isJoined) words.push("--join");
  return [...words, "--quiet", "--strict"].join(" ");
}

/** Returns the folder that holds all `paths`, so that new levels are checked too, or else those. */
function places(paths: string[]): string[] {
  const folders = paths[0]?.split("/").slice(0, -1) ?? [];
  while (folders.length > 0 && !paths.every((path) => path.startsWith(`${folders.join("/")}/`))) {
    folders.pop();
  }
  return (folders.length > 0 ? [folders.join("/")] : paths).map(quoted);
}

/** Returns `path` as one word of a POSIX shell, which is no option. */
function quoted(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
