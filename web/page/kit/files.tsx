import type { ComponentProps } from 'preact';
import { useRef } from 'preact/hooks';
import { type InputFile, inputFile } from '../../engine/files/input.ts';
import { Button } from './controls.tsx';

type Props = ComponentProps<typeof Button> & { folder?: boolean; onFiles(files: InputFile[]): void };

export function FileButton({ folder = false, onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget }) => {
          const picked = Array.from(currentTarget.files ?? []);
          currentTarget.value = '';
          if (picked.length > 0) onFiles(picked.map((file) => inputFile(file.webkitRelativePath || file.name, file)));
        }}
      />
    </>
  );
}

async function filesUnder(entry: FileSystemEntry): Promise<InputFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [inputFile(entry.fullPath.slice(1), file)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: InputFile[] = [];
  for (;;) {
    // A folder is listed in batches, and an empty one marks the end.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

async function filesInHandle(handle: FileSystemHandle, path: string): Promise<InputFile[]> {
  if (handle.kind === 'file') return [inputFile(path, await (handle as FileSystemFileHandle).getFile())];
  const found: InputFile[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    found.push(...(await filesInHandle(child, `${path}/${child.name}`)));
  }
  return found;
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

/** Chromium cannot list a folder's entries for a page opened from file://, and Firefox has no handles. */
function filesInFolder(item: DroppedItem, entry: FileSystemEntry): Promise<InputFile[]> {
  return item.getAsFileSystemHandle?.().then((handle) => filesInHandle(handle, handle.name)) ?? filesUnder(entry);
}

/** Every file of a drop, those in folders too. Call it during the event, after which the browser empties the drop. */
export async function droppedFiles({ items }: DataTransfer): Promise<InputFile[]> {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesInFolder(item, entry) : file ? [inputFile(file.name, file)] : [];
  });
  return (await Promise.all(found)).flat();
}
