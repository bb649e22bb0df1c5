import { useState } from 'preact/hooks';
import { SET_TESTS } from '../../../engine/analysis/set-settings.ts';
import { collectionsOffered, LISTS } from '../../../engine/sets/collections.ts';
import { SET_TEST_INFO } from '../../../engine/sets/test-table.ts';
import { Button, Disclosure, FileButton, NumberField, Select } from '../../kit/index.ts';
import { addFiles } from '../../state/drop.ts';
import { analysis, display, settings, snapshot, updateDisplay, updateSettings } from '../../state/study.ts';
import { updateSets } from './state.ts';

export const setFiles = () => snapshot.value?.study.files.filter(({ use }) => use === 'sets') ?? [];

function PastedList({ onClose }: { onClose(): void }) {
  function keep(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const name = String(form.get('name')).trim() || `List ${display.value.lists.length + 1}`;
    const genes = String(form.get('genes'))
      .split(/[\s,;"]+/)
      .filter(Boolean);
    void updateSettings((draft) => {
      draft.display.lists = [...draft.display.lists.filter((list) => list.name !== name), { name, genes }];
      draft.sets.collection = LISTS.id;
    });
    onClose();
  }
  return (
    <form class="toolbar" onSubmit={keep}>
      <label class="field pasted-genes">
        <span>Genes: symbols or ids</span>
        <textarea name="genes" rows={3} required spellcheck={false} />
      </label>
      <label class="field">
        <span>Name of the list</span>
        <input name="name" type="text" autocomplete="off" />
      </label>
      <Button type="submit" kind="primary">
        Test it
      </Button>
      <Button kind="quiet" onClick={onClose}>
        Cancel
      </Button>
    </form>
  );
}

const sizes = (usual: string, counts: number[], own: number | undefined) => [
  { value: undefined, label: usual },
  ...[...new Set([...counts, own ?? []].flat())]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: String(value) })),
];

function TestOptions() {
  const { test, geneCorrelation, ranking, permutations, listSize, minSize, maxSize } = settings.value.sets;
  const methods = analysis.value?.methods.filter(({ obstacle }) => !obstacle) ?? [];
  return (
    <div class="toolbar">
      <Select
        label="Test"
        value={test}
        options={SET_TESTS.map((value) => ({ value, label: SET_TEST_INFO[value].name }))}
        onChange={(test) => updateSets({ test })}
      />
      {test === 'camera' && (
        <Select<typeof geneCorrelation>
          label="Correlation in a set"
          value={geneCorrelation}
          options={[...new Set([0.01, geneCorrelation, 'estimate' as const])].map((value) => ({
            value,
            label: value === 'estimate' ? 'Estimated' : String(value),
          }))}
          onChange={(geneCorrelation) => updateSets({ geneCorrelation })}
        />
      )}
      {test === 'ora' && (
        <Select
          label="Genes in the list"
          value={listSize}
          options={sizes('Those that differ', [50, 100, 250, 500, 1000], listSize)}
          onChange={(listSize) => updateSets({ listSize })}
        />
      )}
      {(test === 'gsea' || (test === 'ora' && listSize)) && (
        <Select
          label="Ranked by"
          value={ranking ?? analysis.value?.test ?? ''}
          options={methods.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(ranking) => updateSets({ ranking })}
        />
      )}
      {test === 'gsea' && (
        <NumberField
          label="Random sets"
          value={permutations}
          min={100}
          max={1e7}
          step={1}
          onChange={(permutations) => updateSets({ permutations })}
        />
      )}
      <Select
        label="Fewest genes in a set"
        value={minSize}
        options={sizes('As suits', [2, 3, 5, 10, 15, 25], minSize)}
        onChange={(minSize) => updateSets({ minSize })}
      />
      <Select
        label="Most genes in a set"
        value={maxSize}
        options={sizes('As suits', [100, 200, 500, 1000, 5000], maxSize)}
        onChange={(maxSize) => updateSets({ maxSize })}
      />
    </div>
  );
}

export function Controls() {
  const [isPasting, setPasting] = useState(false);
  const offered = collectionsOffered(setFiles(), display.value.lists.length > 0);
  return (
    <>
      <div class="toolbar">
        <Select
          label="Gene sets"
          value={settings.value.sets.collection ?? offered[0]?.id}
          options={offered.map(({ id, title }) => ({ value: id, label: title }))}
          onChange={(collection) => updateSets({ collection })}
        />
        <NumberField
          label="FDR at most"
          value={display.value.fdr}
          min={1e-300}
          max={1}
          onChange={(fdr) => updateDisplay({ fdr })}
        />
        <FileButton
          kind="quiet"
          icon="plus"
          onFiles={async (files) => {
            await updateSets({ collection: undefined });
            await addFiles(files.map((file) => ({ ...file, role: 'sets' })));
          }}
        >
          Add a GMT file
        </FileButton>
        <Button kind="quiet" icon="plus" aria-expanded={isPasting} onClick={() => setPasting(!isPasting)}>
          Paste a list
        </Button>
      </div>
      {isPasting && <PastedList onClose={() => setPasting(false)} />}
      <Disclosure summary="Other tests">
        <TestOptions />
      </Disclosure>
    </>
  );
}
