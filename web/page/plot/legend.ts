// Legends are drawn inside the chart's SVG, so that they leave with it.
import { svgElement, textWidth, wrapped } from './svg.ts';
import { methodDash, type Theme } from './theme.ts';

export type LegendItem =
  /** A heading for the items that follow. */
  | string
  | { label: string; colour: string; shape?: 'dot' | 'square' | 'line'; dash?: string | undefined }
  /** A colour scale, in equal steps from the value `from` to the value `to`. */
  | { label: string; ramp: readonly string[]; from: string; to: string };

export type Legend = readonly LegendItem[];

export const methodLegend = (methods: readonly { id: string; name: string }[], theme: Theme): Legend =>
  methods.map(({ id, name }) => ({ label: name, colour: theme.method(id), shape: 'line', dash: methodDash(id) }));

const ROW_HEIGHT = 19;
const RAMP_WIDTH = 120;

type Piece = { width: number; elements: SVGElement[] };

const text = (content: string): Piece => ({
  width: textWidth(content),
  elements: [svgElement('text', { y: 4, 'text-anchor': 'start' }, content)],
});

function piecesOf(item: LegendItem): Piece[] {
  if (typeof item === 'string') return [text(item)];
  if ('ramp' in item) {
    const step = RAMP_WIDTH / item.ramp.length;
    const elements = item.ramp.map((fill, i) =>
      svgElement('rect', { x: i * step, y: -5, width: step + 0.5, height: 10, fill }),
    );
    return [text(`${item.label}:`), text(item.from), { width: RAMP_WIDTH, elements }, text(item.to)];
  }
  const { colour, shape, dash, label } = item;
  const key =
    shape === 'line'
      ? svgElement('line', { x2: 24, stroke: colour, 'stroke-width': 2, 'stroke-dasharray': dash })
      : svgElement('rect', { y: -4.5, width: 9, height: 9, rx: shape === 'square' ? 1 : 4.5, fill: colour });
  return [{ width: shape === 'line' ? 24 : 9, elements: [key] }, text(label)];
}

/** Text that is wider than a row goes on in the rows below. */
function inLines(item: LegendItem, width: number): Legend {
  if (typeof item === 'string') return wrapped(item, width);
  if ('ramp' in item) return [item];
  const [label = '', ...rest] = wrapped(item.label, width - (item.shape === 'line' ? 29 : 14));
  return [{ ...item, label }, ...rest];
}

/** Sets the items in rows no wider than `width`. */
export function drawLegend(legend: Legend, width: number): { elements: SVGElement[]; height: number } {
  const elements: SVGElement[] = [];
  let [x, y] = [0, ROW_HEIGHT / 2];
  for (const pieces of legend.flatMap((item) => inLines(item, width)).map(piecesOf)) {
    if (x > 0 && pieces.reduce((end, piece) => end + piece.width + 5, x) > width) [x, y] = [0, y + ROW_HEIGHT];
    for (const piece of pieces) {
      elements.push(svgElement('g', { transform: `translate(${x},${y})` }, ...piece.elements));
      x += piece.width + 5;
    }
    if (pieces.length > 1) x += 10;
  }
  return { elements, height: legend.length > 0 ? y + ROW_HEIGHT / 2 : 0 };
}
