// A chart is a plain description, so that the screen, an exported file and a report all draw the same one.
import { type PlotOptions, plot, type ScaleOptions } from '@observablehq/plot';
import { drawLegend, type Legend } from './legend.ts';
import { boxOf, FONT, FONT_SIZE, hostDocument, svgElement } from './svg.ts';
import type { Theme } from './theme.ts';

export interface Frame {
  theme: Theme;
  width: number;
  /** Device pixels to a unit of the drawing, for whatever is drawn on a canvas. */
  pixelRatio: number;
  /** Set when the drawing is to stand alone as a file, to what that is made of. For vectors there may be no canvas. */
  exporting: false | 'vectors' | 'pixels';
}

/** Points that the reader can hover over and pick. Both scales must be continuous. */
export interface Points {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** The lines of the tooltip; the first is its heading. */
  describe(index: number): string[];
  /** For points that stand for areas: the one whose area holds this place, on the scales of `x` and `y`. */
  at?(x: number, y: number): number | undefined;
}

export interface Chart {
  title: string;
  /** How to read it, in one line. */
  caption: string;
  /** Give `x.label` and `y.label`. Leave out Plot's own title, caption and legends. */
  plot(frame: Frame): PlotOptions;
  legend?(theme: Theme): Legend;
  points?: Points;
  /** Whether it uses the colours of the study's groups, which the user can then change beside it. */
  showsGroups?: boolean;
}

export type Drawing = SVGSVGElement & Pick<ReturnType<typeof plot>, 'scale'>;

export const MEAN_EXPRESSION = 'Mean expression (log2)';

const AXIS = { labelAnchor: 'center', labelArrow: 'none', tickSize: 4 } as const;

/** Adds room around what is drawn. */
export function grow(svg: SVGSVGElement, { top = 0, bottom = 0, left = 0 }): void {
  const box = boxOf(svg);
  const [width, height] = [box.width + left, box.height + top + bottom];
  svg.setAttribute('viewBox', `${box.x - left} ${box.y - top} ${width} ${height}`);
  svg.setAttribute('width', String(width));
  svg.setAttribute('height', String(height));
}

/** Room on either side of the only value on an axis, which Plot would give as one tick with six decimals. */
function widened(svg: Drawing, axis: 'x' | 'y'): ScaleOptions | undefined {
  const { type, domain = [] } = svg.scale(axis) ?? {};
  const [low, high] = domain;
  return type === 'linear' && Number.isFinite(low) && low === high ? { domain: [low - 1, low + 1] } : undefined;
}

function plotted(options: PlotOptions, { theme, width }: Frame): Drawing {
  return plot({
    width,
    height: Math.round(Math.min(420, Math.max(260, width * 0.62))),
    marginTop: 14,
    marginRight: 16,
    marginBottom: 42,
    marginLeft: 54,
    ...options,
    x: { ...AXIS, ...options.x },
    y: { ...AXIS, ...options.y },
    style: `--plot-background:${theme.surface}`,
    figure: false,
    document: hostDocument(),
  }) as Drawing;
}

export function drawChart(chart: Chart, frame: Frame): Drawing {
  const { theme, width } = frame;
  const options = chart.plot(frame);
  let svg = plotted(options, frame);
  const [x, y] = [widened(svg, 'x'), widened(svg, 'y')];
  if (x || y) svg = plotted({ ...options, x: { ...options.x, ...x }, y: { ...options.y, ...y } }, frame);
  const attributes = { color: theme.ink, 'font-family': FONT, 'font-size': String(FONT_SIZE), role: 'img' };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.setAttribute('aria-label', `${chart.title}. ${chart.caption}`);
  // Plot names its groups with aria-label, which is not allowed on an element without a role.
  for (const group of Array.from(svg.getElementsByTagName('g'))) {
    if (!group.hasAttribute('aria-label')) continue;
    group.setAttribute('data-mark', group.getAttribute('aria-label') ?? '');
    group.removeAttribute('aria-label');
  }

  if (chart.legend) {
    const { elements, height } = drawLegend(chart.legend(theme), width - 24);
    svg.append(svgElement('g', { transform: `translate(12,${boxOf(svg).height + 6})` }, ...elements));
    grow(svg, { bottom: height + 8 });
  }
  return svg;
}
