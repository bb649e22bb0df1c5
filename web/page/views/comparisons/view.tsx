import { formatCount } from '../../../engine/base/text.ts';
import type { Compared } from '../../../engine/comparisons/summary.ts';
import type { HeatMap } from '../../../engine/quality/heat-map.ts';
import { changeComparison } from '../../comparison/edits.ts';
import { Await, Button, DataTable, Figure, SaveAs, Select, TABLE_FORMATS } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { featureName, selectedRow, selectRow } from '../../state/selection.ts';
import { display, snapshot } from '../../state/study.ts';
import { showView, type View } from '../../state/views.ts';
import { HeatMapFigure } from '../heatmap/figure.tsx';
import { changesChart } from './changes-chart.ts';
import { chosenAxes } from './choices.ts';
import { Overlap } from './overlap.tsx';
import { choices, choose, worker } from './state.ts';

async function open(shown: string): Promise<void> {
  if (await changeComparison({ shown })) showView('ranking');
}

function Summary({ all }: { all: Compared[] }) {
  const { fdr, fold } = display.value;
  const count = (name: string, side: 'higher' | 'lower') => ({
    name,
    value: (each: Compared) => each[side].length,
    show: (each: Compared) => formatCount(each[side].length),
  });
  return (
    <DataTable
      title="Features that differ"
      caption={`At FDR ≤ ${fdr}${fold > 1 ? ` and ≥ ${fold}-fold` : ''}, within each comparison. Choose one to see its genes.`}
      rows={all}
      columns={[
        {
          name: 'Comparison',
          value: ({ name }) => name,
          show: ({ name }) => <Button onClick={() => open(name)}>{name}</Button>,
        },
        count('Up', 'higher'),
        count('Down', 'lower'),
        { name: 'Up means', value: ({ up }) => up },
      ]}
    >
      <div class="actions">
        <span class="caption">Every gene of every comparison, as one long table or a workbook with a sheet each:</span>
        <SaveAs title="All comparisons" formats={TABLE_FORMATS} make={worker.everyTable} />
      </div>
    </DataTable>
  );
}

function Changes({ all }: { all: Compared[] }) {
  const axes = chosenAxes(all, choices.value);
  const job = useJob(
    async (task) => {
      const [across, up] = await Promise.all(
        axes.map(async (each) => ({ ...each, ...(await worker.changes(task, each.name)) })),
      );
      return across && up && changesChart(across, up, featureName);
    },
    [all, ...axes],
  );
  const options = all.map(({ name }) => ({ value: name, label: name }));
  const controls = (
    <>
      <Select label="Across" value={axes[0]?.name} options={options} onChange={(across) => choose({ across })} />
      <Select
        label="Up"
        value={axes[1]?.name}
        options={options.filter(({ value }) => value !== axes[0]?.name)}
        onChange={(up) => choose({ up })}
      />
    </>
  );
  return (
    <Await job={job}>
      {(chart) => chart && <Figure chart={chart} controls={controls} selected={selectedRow.value} onPick={selectRow} />}
    </Await>
  );
}

function MarkerFigure({ map }: { map: HeatMap }) {
  return (
    <HeatMapFigure map={map} saved="Marker values">
      <div class="toolbar">
        <Select
          label="From each comparison"
          value={choices.value.markers}
          options={[3, 5, 10, 20, 50].map((value) => ({ value, label: `Top ${value}` }))}
          onChange={(markers) => choose({ markers })}
        />
      </div>
    </HeatMapFigure>
  );
}

function Markers() {
  const { markers } = choices.value;
  const job = useJob((task) => worker.markers(task, markers), [markers]);
  return <Await job={job}>{(map) => <MarkerFigure map={map} />}</Await>;
}

function ComparisonsView() {
  const job = useJob(worker.summary, []);
  return (
    <Await job={job}>
      {(all) => (
        <>
          <Summary all={all} />
          {all === job.value && all.length > 1 && (
            <>
              <div class="columns">
                <Overlap all={all} />
                <Changes all={all} />
              </div>
              <Markers />
            </>
          )}
        </>
      )}
    </Await>
  );
}

export const view: View = {
  place: { step: 'Genes', label: 'All comparisons', order: 5 },
  needs: 'analysis',
  Component: ComparisonsView,
  shown: () => (snapshot.value?.comparison?.questions.length ?? 0) > 1,
  reportInput: () => choices.value,
};
