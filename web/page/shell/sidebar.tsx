import type { IconName } from '../kit/icon.tsx';
import { Button, Icon } from '../kit/index.ts';
import { snapshot } from '../state/study.ts';
import { isDark } from '../state/theme.ts';
import { currentView, type Step, showView, type View, views } from '../state/views.ts';
import { History } from './history.tsx';
import { labelOf, viewsOf, WINGS } from './navigation.ts';

const isOpen = ([, { needs }]: [string, View]): boolean => needs === 'nothing' || Boolean(snapshot.value);

/** A step lists its labelled views while it is the current one. */
function StepLink({ name, icon }: { name: Step; icon: IconName }) {
  const offered = viewsOf(name);
  if (offered.length === 0) return null;
  const isCurrent = views.get(currentView.value)?.place?.step === name;
  const hasList = offered.some(([, { place }]) => place?.label);
  const [first] = offered.find(isOpen) ?? [];
  return (
    <li>
      <button
        type="button"
        aria-current={isCurrent ? (hasList ? 'step' : 'page') : undefined}
        disabled={!first}
        onClick={() => first && showView(first)}
      >
        <Icon name={icon} />
        {name}
      </button>
      {hasList && (
        <ul aria-label={name} hidden={!isCurrent}>
          {offered.map(([id, view]) => (
            <li key={id}>
              <button
                type="button"
                aria-current={currentView.value === id ? 'page' : undefined}
                disabled={!isOpen([id, view])}
                onClick={() => showView(id)}
              >
                {labelOf(view)}
              </button>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

export function Sidebar() {
  return (
    <header class="sidebar">
      <button type="button" class="brand" aria-label="foldrank: first screen" onClick={() => showView('start')}>
        <Icon name="ranking" />
        foldrank
      </button>
      <History />
      <nav aria-label="Views">
        {WINGS.map(({ name, steps }) => (
          <div key={name}>
            <p aria-hidden="true">{name}</p>
            <ul aria-label={name}>
              {steps.map((step) => (
                <StepLink key={step.name} {...step} />
              ))}
            </ul>
          </div>
        ))}
      </nav>
      <div class="sidebar-foot">
        <p>
          <Icon name="lock" /> Your data stays on this computer
        </p>
        <Button kind="quiet" icon="info" onClick={() => showView('about')}>
          About
        </Button>
        <Button
          kind="quiet"
          icon={isDark.value ? 'sun' : 'moon'}
          aria-label={isDark.value ? 'Use light colours' : 'Use dark colours'}
          onClick={() => {
            isDark.value = !isDark.value;
          }}
        />
      </div>
    </header>
  );
}
