// A heat map has a hundred thousand rectangles. Converting and compressing them at once would hold up the page for a
// second, so a drawing goes into its PDF a part at a time.
import { strFromU8, strToU8, zlibSync } from 'fflate';
import type { jsPDF } from 'jspdf';
import { svg2pdf } from 'svg2pdf.js';
import { checkpoint, type Task } from '../../engine/base/task.ts';

/** A part's size is in characters of path data, of which any other shape counts as this many. */
const SHAPE = 300;
const LARGEST_PART = 30_000;
const SHAPES = 'path, text, line, rect, circle, ellipse, polygon, polyline, image, use';

/** What jsPDF gives its plug-ins, and leaves out of its types. */
interface Internals {
  pages: string[][];
  newObject(): number;
  putStream(options: object): void;
  write(text: string): void;
}

/** In the order in which they are painted. */
function partsOf(svg: SVGSVGElement): Element[][] {
  const parts: Element[][] = [];
  let room = 0;
  for (const shape of svg.querySelectorAll(SHAPES)) {
    if (shape.closest('clipPath, defs, marker, [display=none]')) continue;
    const size = SHAPE + (shape.getAttribute('d')?.length ?? 0);
    if (size > room) {
      parts.push([]);
      room = LARGEST_PART;
    }
    room -= size;
    parts.at(-1)?.push(shape);
  }
  return parts;
}

/** Compresses what the page holds from line `start` on, which it then draws as a form of this name. */
function setAside(pdf: jsPDF, start: number, name: string): void {
  const { events, pageSize, scaleFactor } = pdf.internal;
  const { pages, newObject, putStream, write } = pdf.internal as unknown as Internals;
  const lines = pages[1]?.splice(start, Number.POSITIVE_INFINITY, `/${name} Do`) ?? [];
  const data = strFromU8(zlibSync(strToU8(lines.join('\n'), true)), true);
  const box = [0, 0, pageSize.width * scaleFactor, pageSize.height * scaleFactor];
  const entries = { Type: '/XObject', Subtype: '/Form', BBox: `[${box.join(' ')}]` };
  let objectId = 0;
  events.subscribe('putResources', () => {
    objectId = newObject();
    const additionalKeyValues = Object.entries(entries).map(([key, value]) => ({ key, value }));
    putStream({ data, objectId, additionalKeyValues, filters: [], alreadyAppliedFilters: ['/FlateDecode'] });
    write('endobj');
  });
  events.subscribe('putXobjectDict', () => write(`/${name} ${objectId} 0 R`));
}

/** Fills the only page of `pdf`. It leaves the drawing's shapes hidden. */
export async function drawInParts(svg: SVGSVGElement, pdf: jsPDF, task: Task): Promise<void> {
  const { width, height } = pdf.internal.pageSize;
  const page = (pdf.internal as unknown as Internals).pages[1] ?? [];
  const parts = partsOf(svg);
  const show = (shapes: Element[], display: string): void => {
    for (const shape of shapes) shape.setAttribute('display', display);
  };
  show(parts.flat(), 'none');
  for (const [done, part] of parts.entries()) {
    await checkpoint(task, 'Writing the PDF', done / parts.length);
    const start = page.length;
    show(part, 'inline');
    await svg2pdf(svg, pdf, { width, height, loadExternalStyleSheets: false });
    show(part, 'none');
    // Text stays on the page itself, where any program can edit it.
    if (part.every(({ tagName }) => tagName === 'path')) setAside(pdf, start, `Part${done}`);
  }
}
