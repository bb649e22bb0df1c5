// A chart as a PDF of vectors and text, with its font embedded.
import regular from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?pdf-font';
import bold from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?pdf-font';
import { jsPDF } from 'jspdf';
import { svg2pdf } from 'svg2pdf.js';
import { ProblemError } from '../../engine/base/problem.ts';
import { quoted } from '../../engine/base/text.ts';
import { MM_IN_UNIT } from './export.ts';
import { PDF_CHARACTERS } from './pdf-characters.ts';
import { boxOf } from './svg.ts';

/** It has the measures of Helvetica and Arial, in which the chart was laid out. */
const FAMILY = 'Arimo';

function requirePrintable(svg: SVGSVGElement): void {
  const text = Array.from(svg.querySelectorAll('text'), (label) => label.textContent).join('');
  const stranger = [...text].find((character) => /\S/.test(character) && !PDF_CHARACTERS.test(character));
  if (stranger === undefined) return;
  throw new ProblemError({
    cause: `The PDF's font has no ${quoted(stranger)}.`,
    remedy: 'Save this figure as SVG or PNG, which use the fonts of this computer.',
  });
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
    const size = Number.parseFloat(text.closest('[font-size]')?.getAttribute('font-size') ?? '');
    for (const { name, value } of text.attributes) {
      if (/^d?[xy]$/.test(name) && value.endsWith('em'))
        text.setAttribute(name, String(Number.parseFloat(value) * size));
    }
  }
}

export async function pdfFile(svg: SVGSVGElement): Promise<Blob> {
  svg.querySelector('style')?.remove();
  requirePrintable(svg);
  resolveEms(svg);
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
  await svg2pdf(svg, pdf, { width, height, loadExternalStyleSheets: false });
  return pdf.output('blob');
}
