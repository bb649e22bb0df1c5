import { placesWhere } from '../../../engine/base/mapped.ts';
import {
  HEAT_MAP_DEFAULTS,
  type HeatMap,
  type HeatMapOptions,
  MOST_HEAT_MAP_FEATURES,
} from '../../../engine/quality/heat-map.ts';
import { Await, Button, NoticeBox, Segmented, Select } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { useJob } from '../../state/job.ts';
import { featureName, selectedRow } from '../../state/selection.ts';
import { snapshot } from '../../state/study.ts';
import { showView, type View } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import { KeptLists, keptList, SearchField, Unfound } from '../ranking/lists.tsx';
import { query, useFound } from '../ranking/state.ts';
import { HeatMapFigure } from './figure.tsx';
import type * as service from './service.ts';

const worker = connect<typeof service>('heatmap');
const options = choice(HEAT_MAP_DEFAULTS);

function Choice<Name extends keyof HeatMapOptions>(props: {
  name: Name;
  label: string;
  choices: [HeatMapOptions[Name], string][];
}) {
  const Control = props.choices.length > 2 ? Select : Segmented;
  return (
    <Control
      label={props.label}
      value={options.value[props.name]}
      options={props.choices.map(([value, label]) => ({ value, label }))}
      onChange={(value) => {
        options.value = { ...options.value, [props.name]: value };
      }}
    />
  );
}

const SIZES = [10, 25, 50, 100, 200, MOST_HEAT_MAP_FEATURES];

function Controls({ nuisance }: { nuisance: string | undefined }) {
  const { comparison, prepared } = snapshot.value ?? {};
  const hasOthers = comparison && comparison.a.count + comparison.b.count < (prepared?.samples.length ?? 0);
  return (
    <div class="toolbar">
      <SearchField />
      <KeptLists />
      {!query.value.trim() && (
        <Choice name="features" label="Features" choices={SIZES.map((size) => [size, `Top ${size}`])} />
      )}
      {hasOthers && (
        <Choice
          name="samples"
          label="Show"
          choices={[
            ['compared', 'Compared samples'],
            ['all', 'All samples'],
          ]}
        />
      )}
      {nuisance && (
        <Choice
          name="adjusted"
          label="Values"
          choices={[
            [false, 'Before adjustment'],
            [true, 'After adjustment'],
          ]}
        />
      )}
      <Choice
        name="clusterSamples"
        label="Order samples"
        choices={[
          [true, 'Clustered'],
          [false, 'By group'],
        ]}
      />
      <Choice
        name="scale"
        label="Colour"
        choices={[
          [true, 'z-score'],
          [false, 'Centred log2'],
        ]}
      />
      <Choice
        name="linkage"
        label="Linkage"
        choices={[
          ['complete', 'Complete'],
          ['average', 'Average'],
          ['ward', 'Ward'],
        ]}
      />
    </div>
  );
}

function Selection({ isDrawn }: { isDrawn: boolean }) {
  const row = selectedRow.value;
  return (
    <div class="actions">
      <p role="status" class={row === undefined ? 'muted' : undefined}>
        {row === undefined
          ? 'Click a row, or use the arrow keys, to select its feature.'
          : `${featureName(row)} is selected${isDrawn ? '' : ', and is not among these'}.`}
      </p>
      {row !== undefined && <Button onClick={() => showView('ranking')}>See it in the ranking</Button>}
    </div>
  );
}

function Shown({ map, isCurrent }: { map: HeatMap; isCurrent: boolean }) {
  return (
    <HeatMapFigure map={map} isCurrent={isCurrent}>
      <Selection isDrawn={isCurrent && map.features.some(({ row }) => row === selectedRow.value)} />
    </HeatMapFigure>
  );
}

function HeatMapView() {
  const wanted = options.value;
  const search = useFound();
  const found = search.value ?? search.previous;
  const name = keptList()?.name ?? 'Your search';
  const rows = found ? placesWhere(found.how, Boolean) : [];
  const list = rows.length > 0 ? { name, rows } : undefined;
  const job = useJob((task) => worker.cluster(task, { ...wanted, list }), [wanted, found, name]);
  return (
    <>
      <Controls nuisance={(job.value ?? job.previous)?.nuisance} />
      {found && <Unfound found={found} />}
      {found && !list && <NoticeBox>Nothing matches the search, so these are the top features.</NoticeBox>}
      <Await job={job}>{(map) => <Shown map={map} isCurrent={map === job.value} />}</Await>
    </>
  );
}

export const view: View = {
  place: { step: 'Genes', label: 'Heat map', order: 10 },
  needs: 'analysis',
  Component: HeatMapView,
  reportInput: () => options.value,
};
