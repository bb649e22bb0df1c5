import pixelWidth from 'string-pixel-width';
import { checkpoint, type Task } from '../../engine/base/task.ts';

/** Fonts that drawing programs and journals also have. */
export const FONT = 'Helvetica, Arial, sans-serif';
export const FONT_SIZE = 12;

let host: unknown = globalThis.document;

/** A worker and Node have no document of their own. */
export function drawInto(document: unknown): void {
  host = document;
}

export const hostDocument = (): Document => host as Document;

export function svgElement(
  name: string,
  attributes: Record<string, string | number | undefined>,
  ...children: (Node | string)[]
): SVGElement {
  const element = hostDocument().createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...children);
  return element;
}

const unwritten = new WeakMap<Element, () => string>();

/** For a file only: a path that is one of so many, and so long, that `writePaths` must write them a few at a time. */
export function longPath(attributes: Record<string, string | undefined>, outline: () => string): SVGElement {
  const path = svgElement('path', attributes);
  unwritten.set(path, outline);
  return path;
}

export async function writePaths(svg: SVGElement, task: Task): Promise<void> {
  for (const path of Array.from(svg.getElementsByTagName('path'))) {
    const outline = unwritten.get(path);
    if (!outline) continue;
    path.setAttribute('d', outline());
    await checkpoint(task, 'Drawing the figure', 0);
  }
}

export function canvasContext(
  width: number,
  height: number,
  options?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', options);
  if (!context) throw new Error('The browser gave no canvas');
  return context;
}

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}…—]/gu;

/** From the font's metrics, so that a figure is laid out alike on every screen and with none. */
export const textWidth = (text: string, size = FONT_SIZE, bold = false): number =>
  pixelWidth(text.replace(WIDE, '@'), { font: 'arial', size, bold });

export function boxOf(svg: SVGElement): { x: number; y: number; width: number; height: number } {
  const [x = 0, y = 0, width = 0, height = 0] = svg.getAttribute('viewBox')?.split(/[ ,]/).map(Number) ?? [];
  return { x, y, width, height };
}

/** Breaks text between words, or within one that is too long, into lines no wider than `width`. */
export function wrapped(text: string, width: number, size = FONT_SIZE, bold = false): string[] {
  const fits = (line: string): boolean => textWidth(line.trimEnd(), size, bold) <= width;
  const pieces = text.split(/(?<=[\s_/-])/).flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines: string[] = [];
  for (const piece of pieces) {
    const longer = `${lines.at(-1)}${piece}`;
    if (lines.length > 0 && fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}
