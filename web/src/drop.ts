// Takes the files that are dropped or chosen, and sorts out what gaemi has a use for.

import type { GameFile } from "./jobs.js";

/** The library's limit for all files of a level. */
const MOST_BYTES = 1 << 28;

const IMAGE = /\.(png|jpe?g|gif|bmp|webp)$/i;
/** Maps, and what they refer to. The library tells which of these are levels. */
const EDITOR = /\.(tmx|tmj|json|world|ldtkl?|tsx|tsj|tx|tj|xml|tiled-project)$/i;
const TEXT = /\.txt$/i;
const LEGEND = /\.toml$/i;
/** A game's folder has other TOML files too. */
const LEGEND_IN_FOLDER = /\/(gaemi|legend)\.toml$/i;
const SKIPPED_FOLDER = /\/(\.[^/]*|node_modules)\//;

export interface Dropped {
  path: string;
  file: File;
}

export interface Sorted {
  files: GameFile[];
  legend?: { path: string; text: string };
  /** The paths of those that are left out for their size. */
  tooLarge: string[];
}

export function isImage({ path }: GameFile): boolean {
  return IMAGE.test(path);
}

export function filesOfInput({ files }: HTMLInputElement): Dropped[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

export async function filesOfDrop({ items }: DataTransfer): Promise<Dropped[]> {
  // The items are gone after the first `await`.
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesBelow(entry);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function filesBelow(entry: FileSystemEntry): Promise<Dropped[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    // A broken link is no file.
    return new Promise((resolve) => {
      const found = (file: File) => resolve([{ path, file }]);
      (entry as FileSystemFileEntry).file(found, () => resolve([]));
    });
  }
  if (SKIPPED_FOLDER.test(`${path}/`)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const lists = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return lists.flat();
    lists.push(...(await Promise.all(entries.map(filesBelow))));
  }
}

export async function sort(dropped: Dropped[]): Promise<Sorted> {
  const sorted: Sorted = { files: [], tooLarge: [] };
  let room = MOST_BYTES;
  for (const { path, file } of dropped.filter(({ path }) => !SKIPPED_FOLDER.test(path))) {
    const isLoose = !path.includes("/");
    const isLegend = isLoose ? LEGEND.test(path) : LEGEND_IN_FOLDER.test(path);
    if (IMAGE.test(path)) {
      sorted.files.push({ path, content: file, isLevel: false });
    } else if (!(isLoose || isLegend || EDITOR.test(path) || TEXT.test(path))) {
      continue;
    } else if (file.size > room) {
      sorted.tooLarge.push(path);
    } else if (isLegend) {
      sorted.legend ??= { path, text: await file.text() };
    } else {
      room -= file.size;
      // A copy stays readable when the editor saves the file again.
      const content = new Blob([await file.arrayBuffer()]);
      const isLevel = isLoose && (!EDITOR.test(path) || (await isBrokenJson(path, content)));
      sorted.files.push({ path, content, isLevel });
    }
  }
  return sorted;
}

/** Whole JSON may be a tileset. Broken JSON is read as a map, so that its fault is reported. */
async function isBrokenJson(path: string, content: Blob): Promise<boolean> {
  if (!/\.json$/i.test(path)) return false;
  try {
    JSON.parse(await content.text());
    return false;
  } catch {
    return true;
  }
}
