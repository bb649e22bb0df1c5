import { dot, gridX, gridY, line } from '@observablehq/plot';
import { range } from 'd3-array';
import { counted } from '../../../engine/base/text.ts';
import type { Quality } from '../../../engine/quality/index.ts';
import type { Track } from '../../../engine/quality/tracks.ts';
import type { Chart } from '../../plot/chart.ts';
import { colouring } from '../../plot/colouring.ts';
import { formatPercent } from '../../plot/format.ts';
import { pointLabels } from '../../plot/labels.ts';
import { adjustmentNote, briefAmong, describeSample, flaggedColumns } from '../../plot/sample-labels.ts';

const MOST_NAMED = 12;

function basis({ features: { all, variable }, distributions }: Quality): string {
  const used = variable < all ? `the ${counted(variable, 'most variable feature')}` : `all ${counted(all, 'feature')}`;
  const hasGaps = distributions.some(({ missingShare }) => missingShare > 0);
  return `From ${used}${hasGaps ? ', with a missing value taken as its feature’s mean' : ''}.`;
}

/** `across` and `up` count components from 0. One that the data lack is drawn as zeros. */
export function pcaChart(
  quality: Quality & { isAdjusted?: boolean },
  track: Track | undefined = quality.tracks[0],
  across = 0,
  up = 1,
): Chart {
  const { samples, components } = quality;
  const all = range(samples.length);
  const flagged = flaggedColumns(quality);
  const scores = (index: number) => components[index]?.scores ?? new Float64Array(samples.length);
  const [x, y] = [scores(across), scores(up)];
  const at = { x: (sample: number) => x[sample], y: (sample: number) => y[sample] };
  const places = samples.map((text, sample) => ({ x: x[sample] ?? 0, y: y[sample] ?? 0, text }));
  const named = flagged.length <= MOST_NAMED ? places.filter((_, sample) => flagged.includes(sample)) : [];
  const axis = (index: number) => ({
    label: `PC${index + 1} (${formatPercent(components[index]?.varianceShare ?? 0)}% of variance)`,
    inset: 18,
    ticks: 6,
  });
  const pairs = track?.role === 'pair' ? track.labels : [];
  const radius = samples.length > 400 ? 2 : samples.length > 80 ? 3 : 4.5;
  return {
    title: 'Principal components',
    caption: `Samples that lie close are alike. A ring marks a flagged sample. ${basis(quality)}${quality.isAdjusted ? ' Adjusting keeps the difference between the groups, and can make it look clearer than it is.' : ''}`,
    showsGroups: track?.role === 'group',
    points: { x, y, describe: (sample) => describeSample(quality, sample) },
    legend: (theme) => [
      ...colouring(track, theme).legend,
      ...adjustmentNote(quality.nuisance, Boolean(quality.isAdjusted)),
    ],
    plot({ theme }) {
      const grid = { stroke: theme.line, strokeOpacity: 0.5, ticks: 6 };
      const paired = all.filter((sample) => pairs[sample] !== undefined);
      return {
        x: axis(across),
        y: axis(up),
        color: { type: 'identity' },
        marks: [
          gridX(grid),
          gridY(grid),
          line(paired, { ...at, z: (sample) => pairs[sample], stroke: theme.faint, strokeWidth: 0.75 }),
          dot(all, { ...at, r: radius, fill: colouring(track, theme).colourOf, fillOpacity: 0.85 }),
          dot(flagged, { ...at, r: radius + 3, stroke: theme.ink, strokeWidth: 1 }),
          pointLabels(named, theme, { ring: radius + 3, shorten: briefAmong(samples), avoid: places }),
        ],
      };
    },
  };
}
