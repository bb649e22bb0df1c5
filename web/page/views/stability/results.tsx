import { useMemo } from 'preact/hooks';
import type { Share } from '#core';
import { capitalised, formatCount, listed } from '../../../engine/base/text.ts';
import type { Influence } from '../../../engine/stability/influence.ts';
import type { Stability } from '../../../engine/stability/resampling.ts';
import { featureStabilityTable, influenceTable, reproducibilityTable } from '../../../engine/stability/tables.ts';
import { DataTable, Figure, formatFixed, formatPercent, METHOD_COLUMN, numberColumn } from '../../kit/index.ts';
import { featureName, selectedRow, selectRow } from '../../state/selection.ts';
import { analysis, snapshot } from '../../state/study.ts';
import { rankIntervalChart, shownRows } from './chart.ts';

export function RankIntervals({ stability }: { stability: Stability }) {
  const rows = useMemo(() => shownRows(stability), [stability]);
  const chart = useMemo(() => rankIntervalChart(stability, rows, featureName), [stability]);
  const selected = rows.indexOf(selectedRow.value ?? -1);
  const table = () => featureStabilityTable(analysis.value ?? { ids: [] }, stability);
  return (
    <Figure
      chart={chart}
      selected={selected < 0 ? undefined : selected}
      onPick={(i) => selectRow(rows[i] ?? 0)}
      data={{ title: 'Feature stability', table }}
    />
  );
}

function ShareCell({ share: { mean, low, high } }: { share: Share }) {
  if (Number.isNaN(mean)) return <>NA</>;
  return (
    <>
      {formatPercent(mean, 0)}{' '}
      <span class="muted">
        ({formatPercent(low, 0)}–{formatPercent(high, 0)})
      </span>
    </>
  );
}

export function Reproducibility({ stability }: { stability: Stability }) {
  type Row = Stability['method'];
  const share = (name: string, of: (row: Row) => Share) => ({
    name,
    value: (row: Row) => of(row).mean,
    show: (row: Row) => <ShareCell share={of(row)} />,
  });
  return (
    <DataTable<Row>
      title="Reproducibility by method"
      caption={`The share of the top ${formatCount(stability.top)} in common: mean and middle 90%. A method can be reproducible and still wrong.`}
      rows={stability.methods}
      saved={() => reproducibilityTable(stability)}
      columns={[
        METHOD_COLUMN,
        ...(stability.halves ? [share('Half with half (%)', (row) => row.halfToHalf)] : []),
        share('Resample with whole (%)', (row) => row.retained),
      ]}
    />
  );
}

export function Influences({ influences, top }: { influences: Influence[]; top: number }) {
  if (influences.every(({ replaced }) => Number.isNaN(replaced))) return null;
  const unit = influences.some(({ samples }) => samples.length > 1)
    ? snapshot.value?.comparison?.subject
      ? 'subject'
      : 'pair'
    : 'sample';
  return (
    <DataTable<Influence>
      title={`Influence of each ${unit}`}
      caption={`What leaving out one ${unit} does to the top ${formatCount(top)}. Look at any that stands well clear of the rest.`}
      rows={influences}
      saved={() => influenceTable(influences)}
      columns={[
        { name: `${capitalised(unit)} left out`, value: (row) => row.name },
        ...(unit !== 'sample' ? [{ name: 'Samples', value: (row: Influence) => listed(row.samples) }] : []),
        { name: 'Features replaced', value: (row) => row.replaced },
        numberColumn('Typical rank shift (×)', (row) => row.rankShift, formatFixed),
      ]}
    />
  );
}
