import { useMemo } from 'preact/hooks';
import { mapped } from '../../../engine/base/mapped.ts';
import { featureNamer } from '../../../engine/base/named.ts';
import type { Replication } from '../../../engine/replication/index.ts';
import { agreementTable, overlapTable, pooledTable } from '../../../engine/replication/tables.ts';
import {
  Button,
  boundTo,
  Checkbox,
  DataTable,
  Figure,
  formatFixed,
  formatP,
  numberColumn,
  Select,
  type TableColumn,
  TextField,
} from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { effectsChart, forestChart, overlapChart } from './charts.ts';
import { updateReplication } from './edits.ts';
import { selectedGene, selectGene } from './state.ts';

interface Props {
  replication: Replication;
}

const shownStudy = choice('');
const search = choice('');

export function Forest({ replication, gene }: Props & { gene: number }) {
  return <Figure chart={useMemo(() => forestChart(replication, gene), [replication, gene])} />;
}

export function Agreement({ replication }: Props) {
  const { agreements } = replication;
  const other = Math.max(
    0,
    agreements.findIndex(({ study }) => study === shownStudy.value),
  );
  const effects = useMemo(() => effectsChart(replication, other), [replication, other]);
  const overlap = useMemo(() => overlapChart(agreements, 'genes'), [agreements]);
  const gene = selectedGene(replication);
  const options = agreements.map(({ study }) => ({ value: study, label: study }));
  return (
    <div class="columns">
      <Figure
        chart={effects}
        selected={gene}
        onPick={(picked) => selectGene(replication, picked)}
        data={{ title: 'Agreement', table: () => agreementTable(agreements) }}
        controls={
          options.length > 1 && (
            <Select label="Study" options={options} {...boundTo(shownStudy)} value={options[other]?.value ?? ''} />
          )
        }
      />
      <Figure chart={overlap} data={{ title: 'Overlap', table: () => overlapTable(agreements) }} />
      {gene !== undefined && <Forest replication={replication} gene={gene} />}
    </div>
  );
}

function pooledColumns(replication: Replication): TableColumn<number>[] {
  const { pooled, replicated } = replication;
  const column = (name: string, values: Float64Array, format: (value: number | undefined) => string) =>
    numberColumn(name, (gene: number) => values[gene], format);
  return [
    {
      name: 'Gene',
      value: featureNamer(replication),
      show: (gene) => (
        <Button kind="quiet" onClick={() => selectGene(replication, gene)}>
          {featureNamer(replication)(gene)}
        </Button>
      ),
    },
    column('Studies', pooled.studies, String),
    column('Replicated FDR', replicated.fdr, formatP),
    column('Fixed', pooled.fixed.effect, formatFixed),
    column('Random', pooled.random.effect, formatFixed),
    column('± SE', pooled.random.se, formatFixed),
    column('I², %', pooled.i2, (value) => formatFixed(value, 0)),
  ];
}

export function PooledGenes({ replication }: Props) {
  const wanted = search.value.toLowerCase();
  const rows = useMemo(() => {
    const { order, ids, symbols } = replication;
    const holds = (name: string | undefined): boolean => Boolean(name?.toLowerCase().includes(wanted));
    return mapped(order, Number).filter((gene) => !wanted || holds(ids[gene]) || holds(symbols[gene]));
  }, [replication, wanted]);
  const selected = selectedGene(replication);
  const gene = selected !== undefined && rows.includes(selected) ? selected : rows[0];
  return (
    <div class="columns replication-pooled">
      <DataTable
        title="Pooled genes"
        caption={`The best replicated first, with ${replication.effectName} pooled by fixed and by random effects. I² is the share of its variation that lies between studies.`}
        controls={
          <>
            <TextField label="Find a gene" {...boundTo(search)} />
            <Checkbox
              label="Standardised effects"
              value={replication.isStandardised}
              onChange={(standardise) => updateReplication({ standardise })}
            />
          </>
        }
        rows={rows}
        columns={pooledColumns(replication)}
        saved={() => pooledTable(replication)}
      />
      {gene !== undefined && <Forest replication={replication} gene={gene} />}
    </div>
  );
}
