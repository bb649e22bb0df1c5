import { useState } from 'preact/hooks';
import type { AnalysisDescription, MethodStatus } from '../../../engine/analysis/analysis.ts';
import { NAMED, TEST_METHOD } from '../../../engine/methods/table.ts';
import { Button, Checkbox, NumberField, Select } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { settings, updateSettings } from '../../state/study.ts';
import type { Sort } from './grid.tsx';
import type { Filters } from './rows.ts';

// How the user is looking at the table. None of it changes a result, so none of it is a setting.
export const query = choice('');
export const filters = choice<Filters>({});
/** Unset for the order of the ranking itself. */
export const sort = choice<Sort | undefined>(undefined);

export function orderBy(method: string): void {
  sort.value = undefined;
  void updateSettings((draft) => {
    draft.order = method;
  });
}

function filterBy(change: Filters): void {
  filters.value = { ...filters.value, ...change };
}

const limits = (values: number[], label: (value: number) => string) => [
  { value: undefined, label: 'Any' },
  ...values.map((value) => ({ value, label: label(value) })),
];

const isOff = (methods: MethodStatus[], id: string): boolean =>
  !methods.some((method) => method.id === id && !method.obstacle);

function MethodOptions() {
  const { robust, treatThreshold, dfc } = settings.value.options;
  const change = (options: object) => updateSettings((draft) => void Object.assign(draft.options, options));
  return (
    <div class="method-options">
      <fieldset class="toolbar">
        <legend>Moderated t and TREAT</legend>
        <NumberField
          label="TREAT’s fold change"
          value={Number((2 ** treatThreshold).toPrecision(6))}
          min={1}
          max={1000}
          onChange={(fold) => change({ treatThreshold: Math.log2(fold) })}
        />
        <Checkbox label="Robust to outlying variances" value={robust} onChange={(robust) => change({ robust })} />
      </fieldset>
      <fieldset class="toolbar">
        <legend>DFC’s selection</legend>
        <NumberField
          label="Significance α"
          value={dfc.alpha}
          min={1e-12}
          max={1}
          onChange={(alpha) => change({ dfc: { ...dfc, alpha } })}
        />
        <NumberField
          label="Miss rate β"
          value={dfc.beta}
          min={1e-12}
          max={0.5}
          onChange={(beta) => change({ dfc: { ...dfc, beta } })}
        />
        <Checkbox
          label="Variance filter"
          value={dfc.varianceFilter}
          onChange={(varianceFilter) => change({ dfc: { ...dfc, varianceFilter } })}
        />
      </fieldset>
    </div>
  );
}

export function Controls({ analysis: { methods, order, symbols } }: { analysis: AnalysisDescription }) {
  const [showOptions, setShowOptions] = useState(false);
  return (
    <>
      <div class="toolbar ranking-controls">
        <label class="field search">
          <span>Search</span>
          <input
            type="search"
            placeholder={symbols ? 'Ids or symbols' : 'One id, or several'}
            spellcheck={false}
            autocomplete="off"
            value={query.value}
            onInput={({ currentTarget }) => {
              query.value = currentTarget.value;
            }}
          />
        </label>
        <Select
          label="Order by"
          value={order}
          options={methods.map(({ id, name, obstacle }) => ({ value: id, label: name, disabled: Boolean(obstacle) }))}
          onChange={orderBy}
        />
        <Select
          label="FDR"
          value={isOff(methods, TEST_METHOD) ? undefined : filters.value.fdr}
          options={limits([0.25, 0.1, 0.05, 0.01, 0.001], (fdr) => `≤ ${fdr}`)}
          disabled={isOff(methods, TEST_METHOD)}
          onChange={(fdr) => filterBy({ fdr })}
        />
        <Select
          label="Fold change"
          value={filters.value.fold}
          options={limits([1.2, 1.5, 2, 3, 4, 8], (fold) => `≥ ${fold}-fold`)}
          onChange={(fold) => filterBy({ fold })}
        />
        <Checkbox
          label="Selected by DFC"
          value={Boolean(filters.value.dfc) && !isOff(methods, NAMED.dfc)}
          disabled={isOff(methods, NAMED.dfc)}
          onChange={(dfc) => filterBy({ dfc })}
        />
        <Button kind="quiet" icon="options" aria-expanded={showOptions} onClick={() => setShowOptions(!showOptions)}>
          Method options
        </Button>
      </div>
      {showOptions && <MethodOptions />}
    </>
  );
}
