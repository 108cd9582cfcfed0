// The map of one level: its sketch under its board, and what lies where.

import { Art, loadImages } from "./art.js";
import { find } from "./dom.js";
import type { Area, GameFile, Mark, Name, Point, Sketch, Solution, Survey } from "./jobs.js";
import { Stage } from "./stage.js";

/** As many as a board has. */
const MOST_FLOORS = 100;
const MOST_HIGHLIGHTS = 30_000;
/** A smaller object is taken to be this large, in cells, so that it can be seen and clicked. */
const LEAST_SIDE = 0.6;

export class LevelMap {
  /** The frame of the sketch that it has. */
  frame = "";

  #root: HTMLElement;
  #stage: Stage;
  #sketch?: Sketch;
  #names: Name[] = [];

  /** `onPick` gets the names of all that lies under a click, from the top down. */
  constructor(root: HTMLElement, onPick: (names: Name[]) => void) {
    this.#root = root;
    this.#stage = new Stage(root);
    this.#stage.onPick = (floor, point) => onPick(this.#namesAt(floor, point));
  }

  get isText(): boolean {
    return this.#names[0]?.group === "symbol";
  }

  async showSurvey({ sketch, frame, names }: Survey, files: GameFile[]): Promise<void> {
    this.#names = names;
    this.frame = frame ?? "";
    this.#root.hidden = !frame;
    this.#root.classList.toggle("text", this.isText);
    if (!frame) {
      this.#sketch = undefined;
      this.#note("");
    }
    if (!sketch) return;

    this.#sketch = sketch;
    const [floors, rows, columns] = sketch.shape;
    const used = new Set(sketch.marks.map(([, floor]) => floor));
    const numbers = Array.from({ length: Math.min(floors, MOST_FLOORS) }, (_, floor) => floor);
    const isShown = (floor: number) => sketch.isPartial || used.size === 0 || used.has(floor);
    this.#stage.layOut(numbers.filter(isShown), [columns, rows], areaInUse(sketch));
    this.#stage.showBoard(null, null);

    const images = await loadImages(sketch, files);
    if (this.#sketch !== sketch) return;
    const art = new Art(sketch, names, images);
    this.#stage.showArt((floor) => art.paint(floor));
    if (sketch.isPartial) {
      this.#note("The level is too large to draw all of its own tiles.");
    } else {
      const missing = images.missing.slice(0, 3).join(", ");
      this.#note(missing && `Drop ${missing} too, to see the level's own tiles.`);
    }
  }

  showSolution({ board, walk }: Solution): void {
    this.#stage.showBoard(board ?? null, walk ?? null);
  }

  /** Outlines all that has this name. */
  highlight(name?: Name): void {
    const looks = this.#looksWith(name);
    const marks = this.#sketch?.marks.filter(([look]) => looks.has(look)).slice(0, MOST_HIGHLIGHTS);
    this.#stage.highlight((floor) => marks?.filter((mark) => mark[1] === floor).map(areaOf) ?? []);
  }

  /** Returns the properties that the things with this name have. */
  propertiesOf(name: Name): string[] {
    const indices = [...this.#looksWith(name)].flatMap(
      (it) => this.#sketch?.looks[it]?.names ?? [],
    );
    return [...new Set(indices.flatMap((index) => this.#names[index]?.property ?? []))];
  }

  #looksWith(name?: Name): Set<number> {
    const wanted = this.#names.findIndex(({ selector }) => selector === name?.selector);
    const looks = this.#sketch?.looks ?? [];
    return new Set(looks.flatMap(({ names }, index) => (names.includes(wanted) ? index : [])));
  }

  #namesAt(floor: number, [x, y]: Point): Name[] {
    if (!this.#sketch) return [];
    const { marks, looks, origin } = this.#sketch;
    const isHit = (mark: Mark) => {
      const [left, top, width, height] = areaOf(mark);
      return mark[1] === floor && x >= left && y >= top && x < left + width && y < top + height;
    };
    const hits = marks.filter(isHit).reverse();
    const indices = new Set(hits.flatMap(([look]) => looks[look]?.names ?? []));
    const names = [...indices].flatMap((index) => this.#names[index] ?? []);
    // A legend's `at` names no floor.
    if (!this.isText && floor === 0) {
      const label = `${origin[0] + Math.floor(x)}, ${origin[1] + Math.floor(y)}`;
      const selector = `{ at = [${label}] }`;
      names.push({ group: "cell", label, count: 1, property: null, selector, roles: [] });
    }
    return names;
  }

  #note(text: string): void {
    find("#map-note").textContent = text;
  }
}

function areaOf([, , [left, top, width, height], outline]: Mark): Area {
  const growth = (side: number) => (outline.length > 0 ? Math.max(0, LEAST_SIDE - side) : 0);
  const [across, down] = [growth(width), growth(height)];
  return [left - across / 2, top - down / 2, width + across, height + down];
}

/** Returns the box round the marks, as far as it lies in the level. */
function areaInUse({ marks, isPartial, shape: [, rows, columns] }: Sketch): Area | undefined {
  let [left, top, right, bottom] = [columns, rows, 0, 0];
  for (const [, , [x, y, width, height]] of marks) {
    left = Math.min(left, Math.max(x, 0));
    top = Math.min(top, Math.max(y, 0));
    right = Math.max(right, Math.min(x + width, columns));
    bottom = Math.max(bottom, Math.min(y + height, rows));
  }
  return isPartial || right <= left || bottom <= top
    ? undefined
    : [left, top, right - left, bottom - top];
}
