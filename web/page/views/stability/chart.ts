import { dot, gridY, ruleX, ruleY, text } from '@observablehq/plot';
import { range } from 'd3-array';
import { placesWhere } from '../../../engine/base/mapped.ts';
import { formatCount } from '../../../engine/base/text.ts';
import type { Stability } from '../../../engine/stability/resampling.ts';
import type { Chart } from '../../plot/chart.ts';
import { formatPercent, formatRank } from '../../plot/format.ts';
import { briefAmong, LABEL_SIZE, labelRoom } from '../../plot/sample-labels.ts';
import type { Theme } from '../../plot/theme.ts';

/** More intervals than this would merge into a block. */
const MOST_SHOWN = 500;

const BANDS = [
  { least: 0.8, label: '80% or more of resamples', colour: (theme: Theme) => theme.accent },
  { least: 0.5, label: '50% to 80%', colour: (theme: Theme) => theme.series[4] ?? theme.muted },
  { least: 0, label: 'under 50%', colour: (theme: Theme) => theme.faint },
];

export const rankRange = ({ rankLow, rankHigh }: Stability, row: number): string =>
  `${formatRank(Math.round(rankLow[row] ?? Number.NaN))}–${formatRank(Math.round(rankHigh[row] ?? Number.NaN))}`;

/** The rows that the chart shows, strongest first. */
export function shownRows({ rank, top }: Stability): number[] {
  const last = Math.min(top, MOST_SHOWN);
  const rows = placesWhere(rank, (place) => place <= last);
  return rows.sort((a, b) => (rank[a] ?? 0) - (rank[b] ?? 0));
}

export function rankIntervalChart(stability: Stability, rows: number[], nameOf: (row: number) => string): Chart {
  const { method, top, inTop } = stability;
  const of = (column: Float64Array): number[] => rows.map((row) => column[row] ?? Number.NaN);
  const [x, low, median, high] = [
    of(stability.rank),
    of(stability.rankLow),
    of(stability.rankMedian),
    of(stability.rankHigh),
  ];
  const worst = Math.max(2 * top, 10, ...high);
  const ticks = range(Math.floor(Math.log10(worst)) + 1)
    .flatMap((power) => [10 ** power, 3 * 10 ** power])
    .filter((rank) => rank <= worst);
  const edge = `top ${formatCount(top)}`;

  return {
    title: `Rank intervals of ${method.name}`,
    caption: `Each line spans the middle 90% of a feature’s ranks in the resamples, with a dot at the median. A line wholly above the dashed one is a stable feature.`,
    plot: ({ theme, width }) => {
      const colours = rows.map((row) => BANDS.find(({ least }) => (inTop[row] ?? 0) >= least)?.colour(theme));
      const room = (width - 120) / Math.max(1, rows.length);
      // Names would overlap where the lines are close, or share a rank.
      const names = room >= 24 && new Set(x).size === x.length ? rows.map(nameOf) : [];
      return {
        marginBottom: 42 + (names.length > 0 ? labelRoom(names) : 0),
        marginLeft: 62,
        marginRight: 62,
        x: {
          label: 'Rank in the whole study',
          domain: [0.5, Math.min(top, MOST_SHOWN) + 0.5],
          ticks: Math.min(top, 10),
          tickFormat: formatCount,
        },
        y: {
          label: 'Rank in the resamples',
          type: 'log',
          domain: [worst, 1],
          inset: 8,
          ticks,
          tickFormat: formatCount,
        },
        color: { type: 'identity' },
        marks: [
          text(names, {
            x,
            text: briefAmong(names),
            frameAnchor: 'bottom',
            dy: 24,
            rotate: -90,
            textAnchor: 'end',
            lineAnchor: 'middle',
            fontSize: LABEL_SIZE,
          }),
          gridY(ticks, { stroke: theme.line, strokeOpacity: 1 }),
          ruleX(rows, {
            x,
            y1: low,
            y2: high,
            stroke: colours,
            strokeOpacity: 0.55,
            strokeWidth: Math.min(3, room / 2),
          }),
          ruleY([top], { stroke: theme.ink, strokeDasharray: '5 4' }),
          text([top], { y: [top], text: [edge], frameAnchor: 'right', textAnchor: 'start', dx: 6 }),
          dot(rows, { x, y: median, fill: colours, r: Math.max(1.5, Math.min(4, room / 3)) }),
        ],
      };
    },
    legend: (theme) =>
      BANDS.map(({ label, colour }, i) => ({ label: i ? label : `In the ${edge} in ${label}`, colour: colour(theme) })),
    points: {
      x,
      y: median,
      describe(index) {
        const row = rows[index] ?? 0;
        return [
          nameOf(row),
          `Rank ${formatRank(x[index])}; ${rankRange(stability, row)} in the resamples`,
          `In the ${edge} in ${formatPercent(inTop[row], 0)}% of them`,
        ];
      },
    },
  };
}
