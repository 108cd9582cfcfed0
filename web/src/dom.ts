// Makes and finds elements. Users' text only ever becomes text nodes.

type Tags = HTMLElementTagNameMap;

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function makeSvg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/** Returns the element of a document that gaemi-draw has written. */
export function parseSvg(text: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  return document.adoptNode(parsed.documentElement) as Element as SVGSVGElement;
}

/** Returns the element that index.html has for `selector`. */
export function find<Kind extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Kind {
  const element = root.querySelector<Kind>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/** Fills `root` with a copy of a template. */
export function fill(root: HTMLElement, template: string): void {
  root.append(find<HTMLTemplateElement>(template).content.cloneNode(true));
}

export function download(name: string, text: string): void {
  const link = make("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Makes `button` copy the text of `source`. Without a clipboard, it selects the text. */
export function copyOnClick(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      getSelection()?.selectAllChildren(source);
    }
  };
}
