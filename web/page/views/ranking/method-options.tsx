import { Checkbox, NumberField } from '../../kit/index.ts';
import { settings, updateSettings } from '../../state/study.ts';

export function MethodOptions() {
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
