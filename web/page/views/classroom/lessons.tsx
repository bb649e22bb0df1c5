import { useMemo } from 'preact/hooks';
import { LEAK_LESSON } from '../../../engine/classroom/leak.ts';
import { LESSONS, type Lesson, type Trial } from '../../../engine/classroom/lessons.ts';
import type { TrialResult } from '../../../engine/classroom/trial.ts';
import { describeSimulation, parseSimulation } from '../../../engine/simulate/settings.ts';
import { Await, Button, Card, EmptyState, Figure, Mark } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { mayDiscard } from '../../state/study.ts';
import { EXAMPLES, filesOf, openExample } from '../start/examples.ts';
import { LeakOutcome } from './leak.tsx';
import { Accuracy, rocOf, ShareLink } from './parts.tsx';
import { place, showSimulation, worker } from './state.ts';

type AnyLesson = Lesson | typeof LEAK_LESSON;

const ALL: AnyLesson[] = [...LESSONS, LEAK_LESSON];
const { goldenSpike } = EXAMPLES;

const exampleFor = ({ data }: Trial) => (data === 'goldenSpike' ? filesOf(goldenSpike) : []);

function go(lesson: AnyLesson, trial?: number): void {
  place.value = { lesson: lesson.id, ...(trial !== undefined && { trial }) };
}

function Source({ trial: { data, methods } }: { trial: Trial }) {
  const simulation = data === 'goldenSpike' ? undefined : parseSimulation(data);
  return (
    <div class="lesson-source">
      <p class="caption">
        {simulation ? `Simulated: ${describeSimulation(simulation)}.` : `Real arrays: ${goldenSpike.credit}.`}
      </p>
      {simulation ? (
        <Button onClick={() => showSimulation(simulation, methods)}>Vary it in the simulator</Button>
      ) : (
        <Button onClick={() => mayDiscard() && openExample(goldenSpike)}>Open as the study</Button>
      )}
    </div>
  );
}

function Evidence({ trial, result: { methods, finding } }: { trial: Trial; result: TrialResult }) {
  const mark = trial.data === 'goldenSpike' ? goldenSpike.title : 'simulated';
  const chart = useMemo(() => rocOf(methods, trial.measure === 'spa01'), [methods]);
  const verdict = trial.verdict === 'holds' ? 'The claim holds here.' : 'The claim meets its limit.';
  return (
    <Mark value={mark}>
      <p class={`finding ${finding ? trial.verdict : ''}`}>
        {finding ? [<b key="verdict">{verdict} </b>, finding] : 'These figures do not settle the question.'}
      </p>
      <div class="lesson-evidence">
        <Figure chart={chart} />
        <div class="stack">
          <Accuracy methods={methods} />
          <Source trial={trial} />
        </div>
      </div>
    </Mark>
  );
}

function Outcome({ lesson, index }: { lesson: Lesson; index: number }) {
  const trial = lesson.trials[index] as Trial;
  const job = useJob(
    async (task) => ({ trial, result: await worker.trial(task, lesson.id, index, exampleFor(trial)) }),
    [trial],
    { follows: 'nothing' },
  );
  return <Await job={job}>{(outcome) => <Evidence {...outcome} />}</Await>;
}

function Steps({ lesson, current }: { lesson: AnyLesson; current: number | undefined }) {
  const next = current === undefined ? 0 : current + 1;
  return (
    <Card title={lesson.title} caption={`A claim of ${lesson.source}`}>
      <p class="claim">{lesson.claim}</p>
      <ol class="trials">
        {lesson.trials.map(({ title, question }, index) => (
          <li key={title} aria-current={index === current ? 'step' : undefined}>
            <h3>{title}</h3>
            <p>{question}</p>
            <Button kind={index === next ? 'primary' : 'plain'} onClick={() => go(lesson, index)}>
              Run step {index + 1}
            </Button>
          </li>
        ))}
      </ol>
      {next === lesson.trials.length && (
        <p>
          <b>What to take away.</b> {lesson.moral}
        </p>
      )}
      <ShareLink link={{ lesson: lesson.id, trial: current }} to="this lesson" />
    </Card>
  );
}

export function Lessons() {
  const lesson = ALL.find(({ id }) => id === place.value.lesson) ?? LESSONS[0];
  const { trial } = place.value;
  return (
    <>
      <nav class="lesson-list" aria-label="Lessons">
        {ALL.map((other, index) => (
          <button key={other.id} type="button" aria-current={other === lesson} onClick={() => go(other)}>
            <small>Lesson {index + 1}</small> {other.title}
          </button>
        ))}
      </nav>
      <div class="lesson">
        <Steps lesson={lesson} current={trial} />
        <div aria-live="polite">
          {trial === undefined ? (
            <EmptyState icon="roc" title="Guess first, then run step 1">
              Every figure is computed when you ask for it. Any study that you have open stays as it is.
            </EmptyState>
          ) : lesson === LEAK_LESSON ? (
            <LeakOutcome index={trial} />
          ) : (
            <Outcome lesson={lesson as Lesson} index={trial} />
          )}
        </div>
      </div>
    </>
  );
}
