import { useMemo } from 'preact/hooks';
import { laneTable } from '../../../engine/prepare/lane-checks.ts';
import type { PreparedDescription } from '../../../engine/prepare/prepared.ts';
import { referenceColumns } from '../../../engine/prepare/references.ts';
import { Button, Checkbox, DataTable, Figure } from '../../kit/index.ts';
import { settings, snapshot, updateSettings } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { laneChart } from './chart.ts';

type Genes = NonNullable<PreparedDescription['references']>;

const setReferences = (ids: string[] | undefined): void =>
  void updateSettings(({ preparation }) => {
    preparation.referenceGenes = ids;
    // Declining normalisation also declines geNorm.
    if (!ids && preparation.normalise === 'none') preparation.normalise = undefined;
  });

function Lanes({ prepared, names }: { prepared: PreparedDescription; names: string[] }) {
  const samples = useMemo(() => Array.from(prepared.samples, (sample) => names[sample] ?? ''), [prepared]);
  const chart = useMemo(() => laneChart(prepared.laneChecks, samples), [samples]);
  return <Figure chart={chart} data={{ title: 'Lane checks', table: () => laneTable(prepared.laneChecks, samples) }} />;
}

function References({ genes }: { genes: Genes }) {
  const toggle = (gene: Genes[number], isUsed: boolean): void =>
    setReferences(genes.filter((other) => (other === gene ? isUsed : other.used)).map(({ id }) => id));
  const columns = referenceColumns.map(([name, value]) => ({ name, value }));
  return (
    <DataTable
      title="Reference genes"
      caption="Each sample is normalised to the ticked genes. A lower M is stabler, and the difference is between the groups, against the other genes."
      rows={genes}
      columns={[
        {
          name: 'Gene',
          value: ({ id }) => id,
          show: (gene) => <Checkbox label={gene.id} value={gene.used} onChange={(isUsed) => toggle(gene, isUsed)} />,
        },
        ...columns,
      ]}
      actions={
        settings.value.preparation.referenceGenes && (
          <Button kind="quiet" onClick={() => setReferences(undefined)}>
            Let geNorm choose
          </Button>
        )
      }
    />
  );
}

function LanesView() {
  const { prepared, study } = snapshot.value ?? {};
  if (!prepared || !study?.dataset) return null;
  return (
    <>
      {prepared.laneChecks.length > 0 && <Lanes prepared={prepared} names={study.dataset.samples} />}
      {prepared.references?.length ? <References genes={prepared.references} /> : null}
    </>
  );
}

export const view: View = {
  place: { step: 'Quality', label: 'Controls', order: 15 },
  needs: 'prepared',
  shown: () => Boolean(snapshot.value?.prepared?.laneChecks.length || snapshot.value?.prepared?.references?.length),
  Component: LanesView,
};
