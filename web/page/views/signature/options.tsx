import {
  MODEL_IDS,
  MODELS,
  type SignatureSettings,
  signatureSchema,
  USUAL_SIZE,
} from '../../../engine/signature/settings.ts';
import { Checkbox, Disclosure, NumberField, Select } from '../../kit/index.ts';
import { analysis, settings, snapshot, updateSettings } from '../../state/study.ts';

const SIZES = [1, 2, 3, 5, 10, 20, 30, 50, 100];
const MOST_COLUMNS = 40;

export const changeSignature = (change: Partial<SignatureSettings>): Promise<boolean> =>
  updateSettings((draft) => {
    draft.signature = signatureSchema.parse({ ...draft.signature, ...change });
  });

function Clinical({ chosen }: { chosen: string[] }) {
  const { study, comparison } = snapshot.value ?? {};
  const outcomes = [comparison?.grouping.column, comparison?.survival?.time, comparison?.survival?.event];
  const names = study?.sheet.map(({ name }) => name).filter((name) => !outcomes.includes(name)) ?? [];
  if (names.length === 0) return null;
  return (
    <fieldset class="toolbar">
      <legend>Does it add to these columns?</legend>
      {[...new Set([...names.slice(0, MOST_COLUMNS), ...chosen])].map((name) => (
        <Checkbox
          key={name}
          label={name}
          value={chosen.includes(name)}
          onChange={(isWanted) =>
            changeSignature({ clinical: isWanted ? [...chosen, name] : chosen.filter((other) => other !== name) })
          }
        />
      ))}
    </fieldset>
  );
}

/** `used` is what the last signature took where the settings leave it open. */
export function Options({ used }: { used: { clinical: string[]; horizon: number | undefined } }) {
  const {
    model,
    select,
    size,
    mix,
    clinical = used.clinical,
    horizon = used.horizon,
  } = signatureSchema.parse({ ...settings.value.signature });
  const isTimed = Boolean(snapshot.value?.comparison?.survival);
  const methods = analysis.value?.methods.filter(({ obstacle }) => !obstacle) ?? [];
  const sizes = [...new Set([...SIZES, size ?? 1])].sort((a, b) => a - b);
  return (
    <Disclosure summary="Change how it is built">
      <section class="card stack">
        <div class="toolbar">
          <Select
            label="Model"
            value={model}
            options={MODEL_IDS.map((id) => ({
              value: id,
              label: MODELS[id].name,
              disabled: isTimed && MODELS[id].needsGroups,
            }))}
            onChange={(model) => changeSignature({ model, penalty: undefined })}
          />
          <Select
            label="Features chosen by"
            value={select}
            options={[
              { value: undefined, label: 'The model' },
              ...methods.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            onChange={(select) => changeSignature({ select })}
          />
          <Select
            label="Size"
            value={size}
            options={[
              { value: undefined, label: `Tuned, up to ${USUAL_SIZE}` },
              ...sizes.map((value) => ({ value, label: String(value) })),
            ]}
            onChange={(size) => changeSignature({ size, penalty: undefined })}
          />
          {model === 'net' && (
            <NumberField
              label="Mix (1 is the lasso)"
              value={mix}
              min={0.01}
              max={1}
              onChange={(mix) => changeSignature({ mix })}
            />
          )}
          {isTimed && horizon !== undefined && (
            <NumberField
              label="Risk by time"
              value={horizon}
              min={1e-6}
              max={1e9}
              onChange={(horizon) => changeSignature({ horizon })}
            />
          )}
        </div>
        <Clinical chosen={clinical} />
        <p class="muted">
          If you try several and keep the best, its estimate is flattered. Say what you tried, and test the winner on
          new patients.
        </p>
      </section>
    </Disclosure>
  );
}
