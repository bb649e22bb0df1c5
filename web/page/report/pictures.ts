import { XMLSerializer } from 'slimdom';
import type { Task } from '../../engine/base/task.ts';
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

export async function drawn(charts: Chart[], look: Look, task: Task): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const chart of charts) {
    const svg = await standalone(chart, look, charts.length > 1 ? WIDTHS.abreast : WIDTHS.alone, task);
    const text = new XMLSerializer().serializeToString(svg as never);
    pictures.push({ ...chart, url: `data:image/svg+xml,${encodeURIComponent(withoutControls(text))}` });
  }
  return pictures;
}
