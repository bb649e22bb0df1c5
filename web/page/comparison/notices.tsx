import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { counted } from '../../engine/base/text.ts';
import { Button, Disclosure, NoticeBox, withoutOptions } from '../kit/index.ts';
import { keyOf } from '../state/job.ts';
import { settings } from '../state/study.ts';
import type { Snapshot } from '../worker/messages.ts';
import { accept } from './edits.ts';

const MOST_WARNINGS = 2;

/** Notices that the user has seen enough of, each for one dataset. */
const dismissed = signal<readonly string[]>([]);
const tag = (text: string): string => `${keyOf('dataset')} ${text}`;
const isLive = (text: string): boolean => !dismissed.value.includes(tag(text));

function Dismissible(props: { text: string; level: 'info' | 'warning'; children?: ComponentChildren }) {
  const dismiss = (): void => {
    dismissed.value = [...dismissed.value, tag(props.text)];
  };
  const close = <Button key="close" kind="quiet" icon="close" aria-label="Dismiss this notice" onClick={dismiss} />;
  return (
    isLive(props.text) && (
      <NoticeBox level={props.level} actions={[props.children, close]}>
        {withoutOptions(props.text)}
      </NoticeBox>
    )
  );
}

const noticesOf = ({ study, prepared, analysis }: Snapshot) =>
  [study, prepared, analysis].flatMap((stage) => stage?.notices ?? []);

/** What the user should decide or know before trusting the results. */
export function Advice({ snapshot, onEdit }: { snapshot: Snapshot; onEdit(): void }) {
  const { doubt, proposals = [] } = snapshot.comparison ?? {};
  const warnings = noticesOf(snapshot).filter(({ level, text }) => level === 'warning' && isLive(text));
  return (
    <div class="advice">
      {doubt && (
        <Dismissible level="warning" text={`${doubt.cause} The comparison above is a guess.`}>
          <Button onClick={onEdit}>Choose</Button>
        </Dismissible>
      )}
      {proposals.map((proposal) => (
        <Dismissible key={proposal.column} level={proposal.use ? 'info' : 'warning'} text={proposal.reason}>
          {proposal.use && (
            <Button kind="primary" onClick={() => accept(proposal, settings.value.comparison)}>
              {proposal.use === 'pair' ? 'Pair by' : 'Adjust for'} {proposal.column}
            </Button>
          )}
        </Dismissible>
      ))}
      {warnings.slice(0, MOST_WARNINGS).map(({ text }) => (
        <Dismissible key={text} level="warning" text={text} />
      ))}
    </div>
  );
}

/** Everything that was done to the data or noticed in it, behind one line that gives the first step. */
export function History({ snapshot }: { snapshot: Snapshot }) {
  const notices = noticesOf(snapshot);
  const warnings = notices.filter(({ level }) => level === 'warning').length;
  if (notices.length === 0) return null;
  // For CEL files, the preprocessing comes before any step of preparation.
  const firstStep = snapshot.study.dataset?.chipType ? undefined : snapshot.prepared?.steps[0];
  const counts = [counted(notices.length, 'note'), ...(warnings > 0 ? [counted(warnings, 'warning')] : [])];
  return (
    <div class="history caption">
      <Disclosure
        summary={
          <>
            What was done to the data ({counts.join(', with ')})<span>: {firstStep ?? notices[0]?.text}</span>
          </>
        }
      >
        <ul>
          {notices.map(({ level, text }, i) => (
            <li key={i} class={level}>
              {withoutOptions(text)}
            </li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}
