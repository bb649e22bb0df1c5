import { useMemo } from 'preact/hooks';
import { tableOf } from '../../../engine/base/table.ts';
import { counted, listed } from '../../../engine/base/text.ts';
import type { Region } from '../../../engine/comparisons/overlap.ts';
import type { Compared } from '../../../engine/comparisons/summary.ts';
import { withName } from '../../comparison/edits.ts';
import { Button, Checkbox, CopyButton, Disclosure, Figure, Segmented } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { featureName } from '../../state/selection.ts';
import { analysis } from '../../state/study.ts';
import { showView } from '../../state/views.ts';
import { query } from '../ranking/state.ts';
import { chosenLists, MOST_LISTS, overlapOf } from './choices.ts';
import { regionName } from './overlap-chart.ts';
import { choices, choose } from './state.ts';

/** The name of the region whose features are listed. */
const picked = choice('');

function Features({ region, name }: { region: Region; name: string }) {
  const names = region.rows.map(featureName);
  function showInTable(): void {
    query.value = region.rows.map((row) => `${analysis.value?.ids[row]},`).join(' ');
    showView('ranking');
  }
  return (
    <>
      <p role="status">
        <b>
          {name}: {counted(names.length, 'feature')}.
        </b>{' '}
        {listed(names, 40)}
      </p>
      {names.length > 0 && (
        <div class="actions">
          <Button onClick={showInTable}>Show them in the table</Button>
          <CopyButton text={() => names.join('\n')}>Copy names</CopyButton>
        </div>
      )}
    </>
  );
}

export function Overlap({ all }: { all: Compared[] }) {
  const { direction, lists } = choices.value;
  const chart = useMemo(() => overlapOf(all, choices.value), [all, direction, lists]);
  const names = chosenLists(all, choices.value).map(({ name }) => name);
  const regionNames = chart.regions.map((region) => regionName(region, names));
  const index = regionNames.indexOf(picked.value);
  const region = chart.regions[index];
  const table = () =>
    tableOf(
      chart.regions.flatMap(({ rows }, i) => rows.map((row) => ({ row, region: regionNames[i] }))),
      [
        ['region', ({ region }) => region],
        ['id', ({ row }) => analysis.value?.ids[row]],
        ['name', ({ row }) => featureName(row)],
      ],
    );
  const controls = (
    <Segmented<typeof direction>
      label="Direction"
      value={direction}
      options={[
        { value: 'either', label: 'Either' },
        { value: 'higher', label: 'Up' },
        { value: 'lower', label: 'Down' },
      ]}
      onChange={(direction) => choose({ direction })}
    />
  );
  return (
    <Figure
      chart={chart}
      controls={controls}
      selected={region && index}
      onPick={(chosen) => {
        picked.value = regionNames[chosen] ?? '';
      }}
      data={{ title: 'Features of each region', table }}
    >
      {region ? (
        <Features region={region} name={picked.value} />
      ) : (
        <p class="muted">Click a region, or use the arrow keys, to see its features.</p>
      )}
      {all.length > 2 && (
        <Disclosure summary="Choose the lists">
          <div class="toolbar">
            {all.map(({ name }) => (
              <Checkbox
                key={name}
                label={name}
                value={names.includes(name)}
                disabled={names.includes(name) ? names.length <= 2 : names.length >= MOST_LISTS}
                onChange={(wanted) => choose({ lists: withName(names, name, wanted) })}
              />
            ))}
          </div>
        </Disclosure>
      )}
    </Figure>
  );
}
