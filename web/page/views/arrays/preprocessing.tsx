import { counted } from '../../../engine/base/text.ts';
import { PREPROCESSING } from '../../../engine/plan/reading.ts';
import { PREPROCESSINGS, type Preprocessing } from '../../../engine/read/affy/preprocessings.ts';
import { Card, SaveAs, Segmented, TABLE_FORMATS } from '../../kit/index.ts';
import { settings, snapshot, updateSettings } from '../../state/study.ts';
import type { Result } from './service.ts';
import { worker } from './worker.ts';

function Download({ title, result }: { title: string; result: Result }) {
  return (
    <span>
      {title}
      <SaveAs title={title} formats={TABLE_FORMATS} make={(task, format) => worker.resultFile(task, result, format)} />
    </span>
  );
}

export function PreprocessingCard({ hasMismatchProbes }: { hasMismatchProbes: boolean }) {
  const dataset = snapshot.value?.study.dataset;
  if (!snapshot.value || !dataset) return null;
  const { name, steps } = PREPROCESSINGS[snapshot.value.settings.reading.preprocess];
  const excluded = snapshot.value.settings.preparation.excluded.length;
  const options = PREPROCESSING.map((value) => ({
    value,
    label: PREPROCESSINGS[value].name,
    disabled: value === 'mas5' && !hasMismatchProbes,
  }));
  const choose = (preprocess: Preprocessing) =>
    updateSettings((draft) => {
      draft.reading.preprocess = preprocess;
    });
  return (
    <Card
      title="Preprocessing"
      caption={`${counted(dataset.samples.length - excluded, `${dataset.chipType} array`)}${excluded > 0 ? ` (and ${excluded} excluded)` : ''}, with ${counted(dataset.ids.length, 'probe set')}. Every other view follows this choice.`}
    >
      <Segmented
        label="Preprocessing"
        hideLabel
        value={settings.value.reading.preprocess}
        options={options}
        onChange={choose}
      />
      <p class="muted">
        {name} uses {steps}.
        {!hasMismatchProbes && ' This chip has no mismatch probes, which MAS5 and detection calls need.'}
      </p>
      <div class="array-downloads">
        <Download title={`${name} matrix (${dataset.scale})`} result="matrix" />
        {hasMismatchProbes && <Download title="Detection calls" result="calls" />}
        {hasMismatchProbes && <Download title="Detection p-values" result="p" />}
      </div>
    </Card>
  );
}
