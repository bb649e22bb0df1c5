import { type InputFile, inputFile } from '../../../engine/files/input.ts';
import { Button, boundTo, FileButton } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { addFiles } from '../../state/drop.ts';

type List = 'true' | 'false';

const typed = { true: choice(''), false: choice('') };

const replaceList = (role: List, given: InputFile[]): Promise<void> =>
  addFiles(given.map((file) => ({ ...file, role })));

function ListEditor({ list, label, hint }: { list: List; label: string; hint: string }) {
  const { value: text, onChange: setText } = boundTo(typed[list]);
  const pasted = (): InputFile => ({ ...inputFile(`pasted-${list}.txt`, new Blob([text])), pasted: true });
  return (
    <div class="stack">
      <label class="field">
        <span>{label}</span>
        <textarea
          rows={7}
          spellcheck={false}
          placeholder={hint}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <div class="actions">
        <Button
          kind={list === 'true' ? 'primary' : 'plain'}
          disabled={!text.trim()}
          onClick={() => replaceList(list, [pasted()])}
        >
          Use as {list} features
        </Button>
        <FileButton onFiles={(given) => replaceList(list, given)}>Choose a file of {list} features</FileButton>
      </div>
    </div>
  );
}

export function TruthEditor() {
  return (
    <div class="columns">
      <ListEditor list="true" label="True features" hint="Paste ids or symbols, one to a line" />
      <ListEditor
        list="false"
        label="False features (optional)"
        hint="With this list, only the listed features are judged. Without it, every other feature counts as false."
      />
    </div>
  );
}
