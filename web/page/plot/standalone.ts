// A chart that stands alone in a file: always dark on white, with its title and legend.
import type { Display } from '../../engine/analysis/display.ts';
import type { Task } from '../../engine/base/task.ts';
import { type Chart, drawChart, type Frame, grow } from './chart.ts';
import { boxOf, svgElement, wrapped, writePaths } from './svg.ts';
import type { Theme } from './theme.ts';

export interface Look {
  theme: Theme;
  titles: Display['titles'];
  /** What kind of data it shows, such as "simulated". No title of the user's hides that. */
  mark?: string | undefined;
}

const MARGIN = 8;
const TITLE_SIZE = 14;
const TITLE_LINE = 18;

export function titleOf(chart: Chart, { titles, mark }: Omit<Look, 'theme'>): string {
  const title = titles.find(({ figure }) => figure === chart.title)?.title ?? chart.title;
  return mark ? `${title} (${mark})`.trim() : title;
}

export async function standalone(
  chart: Chart,
  look: Look,
  width: number,
  task: Task,
  exporting: Frame['exporting'] = 'vectors',
): Promise<SVGSVGElement> {
  const { theme } = look;
  const svg = drawChart(chart, { theme, width: width - MARGIN, pixelRatio: 4, exporting });
  const lines = wrapped(titleOf(chart, look), width - 3 * MARGIN - 4, TITLE_SIZE, true).filter(Boolean);
  grow(svg, { top: lines.length > 0 ? 12 + TITLE_LINE * lines.length : 4, bottom: 6, left: MARGIN });
  const { x, y, height } = boxOf(svg);
  const heading = { x: 12, 'font-size': TITLE_SIZE, 'font-weight': 'bold', 'text-anchor': 'start' };
  svg.prepend(
    svgElement('rect', { x, y, width, height, fill: theme.surface }),
    ...lines.map((line, i) => svgElement('text', { ...heading, y: y + 22 + i * TITLE_LINE }, line)),
  );
  await writePaths(svg, task);
  return svg;
}
