import { barX, gridX, gridY, line, text } from '@observablehq/plot';
import type { MethodAgreement } from '../../../engine/affy/agreement.ts';
import type { ArrayQuality } from '../../../engine/affy/quality.ts';
import type { Chart } from '../../plot/chart.ts';
import { formatFixed } from '../../plot/format.ts';
import { textWidth } from '../../plot/svg.ts';
import type { Theme } from '../../plot/theme.ts';

const BAR_HEIGHT = 23;

export function agreementChart(methods: MethodAgreement[], column: number, length: number, between: string): Chart {
  const bars = methods.map(({ id, name, common }) => ({ id, name, count: common[column] ?? 0 }));
  bars.sort((a, b) => b.count - a.count);
  return {
    title: `Shared top ${length}`,
    caption: `The longer its bar, the less a method’s list depends on the choice between ${between}. Steady is not the same as right: w ignores the groups.`,
    plot: ({ theme }) => ({
      height: 56 + BAR_HEIGHT * bars.length,
      marginLeft: 16 + Math.max(...bars.map(({ name }) => textWidth(name))),
      marginRight: 32,
      x: { label: 'Probe sets in every list', domain: [0, length] },
      y: { label: null, domain: bars.map(({ name }) => name), padding: 0.3, tickSize: 0 },
      marks: [
        gridX({ stroke: theme.line, strokeOpacity: 1 }),
        barX(bars, { x: 'count', y: 'name', fill: ({ id }) => theme.method(id) }),
        text(bars, { x: 'count', y: 'name', text: 'count', textAnchor: 'start', dx: 4 }),
      ],
    }),
  };
}

/** `labels` are the arrays' groups, of which `compared` are drawn in colour. */
export function degradationChart(
  arrays: ArrayQuality[],
  labels: readonly (string | undefined)[],
  compared: { a: string; b: string } | undefined,
): Chart {
  const points = arrays.flatMap(({ sample, degradation }, array) =>
    Array.from(degradation.profile, (rise, i) => ({ array, sample, slope: degradation.slope, position: i + 1, rise })),
  );
  const legend = (theme: Theme) =>
    (['a', 'b'] as const).flatMap((side) =>
      compared ? { label: compared[side], colour: theme[side], shape: 'line' as const } : [],
    );
  return {
    title: 'RNA degradation',
    caption: 'RNA decays from its 5′ end, so the steeper an array rises, the more degraded its sample.',
    legend,
    points: {
      x: points.map(({ position }) => position),
      y: points.map(({ rise }) => rise),
      describe: (i) => [points[i]?.sample ?? '', `3′/5′ slope ${formatFixed(points[i]?.slope)}`],
    },
    plot: ({ theme }) => {
      const colours = new Map<string | undefined, string>(legend(theme).map(({ label, colour }) => [label, colour]));
      const stroke = ({ array }: { array: number }) => colours.get(labels[array]) ?? theme.faint;
      return {
        x: {
          label: 'Probe position, from 5′ to 3′',
          tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : ''),
        },
        y: { label: 'Mean log2 intensity, less that at position 1', nice: true },
        marks: [
          gridY({ stroke: theme.line, strokeOpacity: 1 }),
          line(points, { x: 'position', y: 'rise', z: 'array', stroke, strokeOpacity: 0.8 }),
        ],
      };
    },
  };
}
