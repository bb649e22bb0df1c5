// A chart as a PDF of vectors and text, with its font embedded.
import regular from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?pdf-font';
import bold from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?pdf-font';
import { jsPDF } from 'jspdf';
import type { Task } from '../../engine/base/task.ts';
import { withoutControls } from '../../engine/base/text.ts';
import { MM_IN_UNIT } from './export.ts';
import { PDF_CHARACTERS } from './pdf-characters.ts';
import { drawInParts } from './pdf-parts.ts';
import { boxOf, canvasContext, FONT, svgElement } from './svg.ts';

/** It has the measures of Helvetica and Arial, in which the chart was laid out. */
const FAMILY = 'Arimo';

const inherited = (element: Element, name: string): string => element.closest(`[${name}]`)?.getAttribute(name) ?? '';

/** Pixels to a unit of the drawing: about 900 dots an inch. */
const LABEL_SCALE = 8;

/** A label in a script that the font lacks is drawn with this computer's fonts, and goes in as an image. */
function pictureStrangeLabels(svg: SVGSVGElement): void {
  for (const label of svg.querySelectorAll('text')) {
    const text = withoutControls(label.textContent);
    if ([...text].every((character) => /\s/.test(character) || PDF_CHARACTERS.test(character))) continue;
    const size = Number.parseFloat(inherited(label, 'font-size'));
    const font = `${inherited(label, 'font-weight')} ${size * LABEL_SCALE}px ${FONT}`;
    const pixels = Math.ceil(Object.assign(canvasContext(1, 1), { font }).measureText(text).width) + 1;
    const context = Object.assign(canvasContext(pixels, Math.ceil(1.4 * size * LABEL_SCALE)), {
      font,
      fillStyle: inherited(label, 'color'),
    });
    context.fillText(text, 0, size * LABEL_SCALE);
    const [width, height] = [pixels / LABEL_SCALE, context.canvas.height / LABEL_SCALE];
    const at = (axis: string): number => Number(label.getAttribute(axis)) + Number(label.getAttribute(`d${axis}`));
    const before = { start: 0, end: width }[inherited(label, 'text-anchor')] ?? width / 2;
    const image = svgElement('image', {
      x: at('x') - before,
      y: at('y') - size,
      width,
      height,
      href: context.canvas.toDataURL(),
    });
    label.replaceWith(svgElement('g', { transform: label.getAttribute('transform') ?? undefined }, image));
  }
}

/** The converter knows no `paint-order`, and would draw a label's halo over its letters. */
function layHalosBeneath(svg: SVGSVGElement): void {
  for (const haloed of svg.querySelectorAll('[paint-order]')) {
    const halo = haloed.cloneNode(true) as Element;
    // It also takes the width of a letter's outline to be in the page's units.
    halo.setAttribute('stroke-width', String(Number(haloed.getAttribute('stroke-width')) * MM_IN_UNIT));
    haloed.before(halo);
    haloed.setAttribute('stroke', 'none');
  }
}

/** The converter takes an em to be 16 units wherever the size of the type is inherited. */
function resolveEms(svg: SVGSVGElement): void {
  for (const text of svg.querySelectorAll('text, tspan')) {
    const size = Number.parseFloat(inherited(text, 'font-size'));
    for (const { name, value } of text.attributes) {
      if (/^d?[xy]$/.test(name) && value.endsWith('em'))
        text.setAttribute(name, String(Number.parseFloat(value) * size));
    }
  }
}

export async function pdfFile(svg: SVGSVGElement, task: Task): Promise<Blob> {
  svg.querySelector('style')?.remove();
  resolveEms(svg);
  pictureStrangeLabels(svg);
  layHalosBeneath(svg);
  svg.setAttribute('font-family', FAMILY);
  const [width, height] = [boxOf(svg).width * MM_IN_UNIT, boxOf(svg).height * MM_IN_UNIT];
  const orientation = width > height ? 'landscape' : 'portrait';
  const pdf = new jsPDF({
    unit: 'mm',
    format: [width, height],
    orientation,
    compress: true,
    putOnlyUsedFonts: true,
    floatPrecision: 4,
  });
  for (const [style, font] of Object.entries({ normal: regular, bold })) {
    pdf.addFileToVFS(`${style}.ttf`, font);
    pdf.addFont(`${style}.ttf`, FAMILY, style);
  }
  await drawInParts(svg, pdf, task);
  return pdf.output('blob');
}
