import type { SimulationRun } from '../../../../engine/classroom/simulation.ts';
import { type Chart, MEAN_EXPRESSION } from '../../../plot/chart.ts';
import { denseScatter } from '../../../plot/dense.ts';

/** The axes are fixed, so that a slider moves the points and not the frame. */
const [LEAST_SD, MOST_SD] = [0.01, 5];

export function noiseChart({ average, variance, truth }: SimulationRun): Chart {
  return {
    title: 'Noise by brightness',
    caption: 'Each point is a feature. Those high up can show a large fold change by chance.',
    legend: (theme) => [
      { label: 'Truly differs', colour: theme.b },
      { label: 'Does not', colour: theme.faint },
    ],
    plot(frame) {
      const sd = variance.map((value) => Math.min(MOST_SD, Math.max(LEAST_SD, Math.sqrt(value))));
      return {
        height: 280,
        x: { label: MEAN_EXPRESSION, domain: [0, 17] },
        y: {
          label: 'SD within groups (log scale)',
          type: 'log',
          domain: [LEAST_SD, MOST_SD],
          ticks: [0.01, 0.1, 1],
          tickFormat: String,
        },
        marks: [
          denseScatter(frame, average, sd, [
            { colour: frame.theme.faint, includes: (row) => !truth[row], radius: 1.2, opacity: 0.4 },
            { colour: frame.theme.b, includes: (row) => truth[row] === 1, radius: 1.8, opacity: 0.85 },
          ]),
        ],
      };
    },
  };
}
