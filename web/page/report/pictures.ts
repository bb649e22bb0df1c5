import { XMLSerializer } from 'slimdom';
import { withoutControls } from '../../engine/base/text.ts';
import type { Chart } from '../plot/chart.ts';
import { type Look, standalone } from '../plot/standalone.ts';

export interface Picture {
  title: string;
  caption: string;
  url: string;
}

/** Figures are drawn at about the size that they are shown, so that their text stays legible. */
const WIDTHS = { alone: 720, abreast: 440 };

export function drawn(charts: Chart[], look: Look): Picture[] {
  return charts.map((chart) => {
    const svg = standalone(chart, look, charts.length > 1 ? WIDTHS.abreast : WIDTHS.alone);
    const text = new XMLSerializer().serializeToString(svg as never);
    return { ...chart, url: `data:image/svg+xml,${encodeURIComponent(withoutControls(text))}` };
  });
}
