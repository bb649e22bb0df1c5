// The controls for a question of time to event.
import { withoutUnknowns } from '../../engine/model/follow-up/events.ts';
import { levelsOf } from '../../engine/model/levels.ts';
import { MOST_LEVELS } from '../../engine/model/offers.ts';
import { Checkbox, Select } from '../kit/index.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { changeComparison, withName } from './edits.ts';

export function FollowUpControls({ study: { sheet }, comparison }: Snapshot) {
  const { survival } = comparison ?? {};
  const {
    time = survival?.time,
    event = survival?.event,
    strata,
    eventValue = survival?.eventValues ?? [],
  } = settings.value.comparison;
  const levelsIn = (name: string | undefined) =>
    sheet.flatMap((column) => (column.name === name ? levelsOf(withoutUnknowns(column).values) : []));
  const among = (none: string, isFew: boolean) => [
    { value: undefined, label: none },
    ...sheet
      .filter(({ name }) => !isFew || levelsIn(name).length <= MOST_LEVELS)
      .map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <>
      <Select
        label="Time"
        value={time ?? undefined}
        options={among('Choose…', false)}
        onChange={(name) => name && changeComparison({ time: name, event })}
      />
      <Select
        label="Event"
        value={event}
        options={among('Choose…', true)}
        onChange={(name) => name && changeComparison({ time, event: name, eventValue: undefined })}
      />
      {event !== undefined && (
        <fieldset>
          <legend>It happened where it says</legend>
          {levelsIn(event).map(({ name }) => (
            <Checkbox
              key={name}
              label={name}
              value={eventValue.includes(name)}
              onChange={(wanted) => changeComparison({ time, event, eventValue: withName(eventValue, name, wanted) })}
            />
          ))}
        </fieldset>
      )}
      <Select
        label="Strata"
        value={strata}
        options={among('None', true)}
        onChange={(name) => changeComparison({ strata: name })}
      />
    </>
  );
}
